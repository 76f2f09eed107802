"""Each origin's robots.txt, kept in the collection for a day and parsed once."""

from inkherd.net import robots
from inkherd.store.hosts import Hosts

CACHED_ORIGINS = 4096
CACHED_CHARACTERS = 2 << 20


class RobotsCache:
    def __init__(self, hosts: Hosts) -> None:
        self._hosts = hosts
        self._parsed: dict[str, tuple[robots.Robots, float]] = {}
        self._characters = 0

    def get(self, origin: str, now: float) -> robots.Robots | None:
        """None if it must be fetched first."""
        if origin not in self._parsed and (stored := self._hosts.robots(origin)):
            self._remember(origin, *stored)
        rules, fetched_at = self._parsed.get(origin, (None, 0.0))
        # A host that asks for a day between requests would otherwise never get past its robots.txt.
        return (
            rules
            if rules and now - fetched_at < robots.FRESH_SECONDS + min(rules.delay, robots.FRESH_SECONDS)
            else None
        )

    def put(self, origin: str, text: str, now: float) -> robots.Robots:
        self._hosts.set_robots(origin, text, now)
        return self._remember(origin, text, now)

    def _remember(self, origin: str, text: str, fetched_at: float) -> robots.Robots:
        if len(self._parsed) >= CACHED_ORIGINS or self._characters > CACHED_CHARACTERS:
            self._parsed.clear()
            self._characters = 0
        self._characters += len(text)
        self._parsed[origin] = (robots.parse(text), fetched_at)
        return self._parsed[origin][0]
