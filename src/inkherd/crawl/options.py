"""What a run may spend, and what it reports."""

import math
from dataclasses import dataclass
from typing import Literal

from inkherd.errors import InkherdError

Ending = Literal["queue-empty", "max-pages", "max-time", "interrupted", "network-down"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Limits:
    delay: float = 1.0
    """The least time between requests to one host, in seconds."""
    max_pages: int | None = None
    """Requests to sites in this run, robots.txt aside."""
    max_time: float | None = None

    def __post_init__(self) -> None:
        for name in ("delay", "max_pages", "max_time"):
            if not 0 <= (getattr(self, name) or 0) < math.inf:
                raise InkherdError(f"--{name.replace('_', '-')} must be a number, 0 or more.")


@dataclass(frozen=True, slots=True)
class Progress:
    """This run so far."""

    seconds: float = 0.0
    fetched: int = 0
    kept: int = 0
    hosts: int = 0
    """Those that gave a page worth keeping."""
    waiting_for_network: bool = False
    ending: Ending | None = None
    postponed: int = 0
    """At the end: hosts that still have URLs queued, and are due again later."""
