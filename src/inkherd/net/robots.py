"""robots.txt as RFC 9309 has it: what a reply means, and what its rules allow."""

import re
from typing import NamedTuple

from protego import Protego

from inkherd.net.messages import AGENT, Request, Response

MAX_BYTES = 512 << 10
FRESH_SECONDS = 24 * 3600
_AGENT_LINE = re.compile(r"\s*+user(?:-|\s*+)agent\b\s*+:?\s*+(\*(?![^\s#])|[a-z_-]*)", re.IGNORECASE)


class Robots(NamedTuple):
    parsed: Protego | None
    delay: float = 0.0
    sitemaps: tuple[str, ...] = ()

    def allows(self, url: str) -> bool:
        return self.parsed is None or self.parsed.can_fetch(url, AGENT)


def request_for(origin: str) -> Request:
    return Request(f"{origin}/robots.txt", max_bytes=MAX_BYTES)


def rules_in(response: Response) -> str | None:
    """The rules that a final reply gives; None if it forbids everything until it can be asked again (2.3.1.4)."""
    if 200 <= response.status < 300 and response.failure in (None, "too-large"):
        body = response.body
        if response.failure:  # Only whole lines: half of an Allow would allow too much.
            body = body[: max(body.rfind(end, 0, MAX_BYTES) for end in b"\r\n") + 1]
        # A broken byte-order mark must not hide the first group.
        return body.decode("utf-8-sig", "replace").lstrip("\N{REPLACEMENT CHARACTER}")
    unavailable = 300 <= response.status < 500 and response.status != 429 and response.failure != "proxy-down"
    return "" if unavailable else None


def parse(rules: str) -> Robots:
    if not rules:
        return Robots(None)
    parsed = Protego.parse("\n".join(map(_by_product_token, rules.splitlines())))
    delay = parsed.crawl_delay(AGENT) or 0.0
    return Robots(parsed, delay if delay > 0 else 0.0, tuple(parsed.sitemaps))


def _by_product_token(line: str) -> str:
    """A group is ours if it names our whole token (2.2.1). Protego would take `ink`, and pass over `inkherd/0.1`.

    All other robots get one name, as Protego copies each rule for each name.
    """
    if not (named := _AGENT_LINE.match(line)):
        return line
    return f"User-agent: {named[1] if named[1].lower() in ('*', AGENT) else 'another'}"
