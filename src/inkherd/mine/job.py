"""What a run seeks, and what the readers of its input give."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from threading import Event
from typing import Any, NamedTuple, Protocol

from inkherd.analysis import Settings
from inkherd.intake import Goal
from inkherd.model import Capture
from inkherd.net import Network


@dataclass(frozen=True, kw_only=True)
class Columns:
    """A corpus's columns, if they do not have their usual names. `meta.url` is a field inside another."""

    text: str | None = None
    url: str | None = None


@dataclass(frozen=True, kw_only=True)
class Services:
    """Where the public archives answer, and the seconds to leave between requests, as their keepers ask."""

    crawl_index: str = "https://index.commoncrawl.org"
    crawl_data: str = "https://data.commoncrawl.org"
    wayback: str = "https://web.archive.org"
    crawl_index_pause: float = 1.0
    crawl_data_pause: float = 0.55
    wayback_index_pause: float = 2.5
    wayback_page_pause: float = 0.125


@dataclass(frozen=True)
class Job:
    """It travels to every worker."""

    goal: Goal
    settings: Settings
    columns: Columns
    network: Network
    services: Services
    readers: int = 1
    """How many work at once, and so share a service's limit."""


class Problem(NamedTuple):
    """Something that could not be read, in a sentence that says where. Reading goes on after it."""

    message: str


class Draft(NamedTuple):
    """A capture without its URL and time, which cost more to work out than most pages cost to rule out."""

    body: bytes
    content_type: str
    robots: str
    origin: Callable[[], tuple[str | None, float, str | None]]
    """Gives the URL if there is a usable one, the time, and the server's address."""

    def capture(self) -> Capture | None:
        url, fetched_at, address = self.origin()
        return Capture(url, self.body, fetched_at, self.content_type, self.robots, address) if url else None


Item = Capture | Draft | Problem | str
"""A string is the reason that a record or a file gave no capture."""


class Read(NamedTuple):
    item: Item
    position: Any
    """Where to go on after it, as JSON."""
    share: float = 0.0
    """How much of the piece has been read, if that is known."""


class Piece(Protocol):
    """A part of the input that one worker reads. Its `repr` identifies it between runs."""

    @property
    def name(self) -> str:
        """Its path or URL."""

    @property
    def weight(self) -> int:
        """Roughly its bytes."""

    def read(self, position: Any, job: Job, stop: Event) -> Iterator[Read]:
        """An `InkherdError` means that the rest cannot be read now, and leaves it for another run."""
