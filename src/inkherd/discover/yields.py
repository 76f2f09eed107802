"""What each source gave, for each language and encoding that it was asked in."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from inkherd import urls
from inkherd.discover.sources import Answer
from inkherd.store import scouting
from inkherd.store.database import Database


@dataclass(frozen=True, slots=True)
class Yield:
    source: str
    language: str | None
    encoding: str | None
    """Of the queries; None for a source that takes none from us."""
    requests: int
    """Those that were answered, or saved pages."""
    hits: int
    hidden: int
    """Further hits, whose address the engine hides."""
    hosts: int
    """Those among the hits that proved to have pages in the language."""
    new_hosts: int
    """Those of them that had given no such page before this run."""


@dataclass(slots=True)
class _Count:
    requests: int = 0
    hits: int = 0
    hidden: int = 0
    urls: set[str] = field(default_factory=set)
    hosts: set[str] = field(default_factory=set)


class Unseen(NamedTuple):
    """What a source had not yet shown for an encoding."""

    hosts: set[str]
    hosts_of_pages: set[str]


class Yields:
    def __init__(self, database: Database, tags: Iterable[str]) -> None:
        self._db = database
        self._tags = tuple(tags)
        self._counts: dict[tuple[str, str | None, str | None], _Count] = defaultdict(_Count)
        self.last_old_page = scouting.last_page(database)

    def add(self, source: str, language: str | None, encoding: str | None, answer: Answer) -> Unseen:
        count = self._counts[source, language, encoding]
        count.requests += 1
        count.hits += len(answer.hits)
        count.hidden += answer.hidden
        hosts = {urls.host_of(url).removeprefix("www.") for url in answer.hits if url not in count.urls}
        unseen = Unseen(hosts - count.hosts, hosts)
        count.urls.update(answer.hits)
        count.hosts |= hosts
        return unseen

    def proven(self, hosts: Iterable[str], language: str | None) -> tuple[int, int]:
        """How many of the hosts have pages in the language: new ones, and ones known before this run."""
        firsts = [scouting.first_page(self._db, host, [language] if language else self._tags) for host in hosts]
        new = [first > self.last_old_page for first in firsts if first]
        return sum(new), len(new) - sum(new)

    def __bool__(self) -> bool:
        """Whether any source has answered."""
        return bool(self._counts)

    def __iter__(self) -> Iterator[Yield]:
        for key, count in sorted(self._counts.items(), key=lambda item: str(item[0])):
            new, known = self.proven(count.hosts, key[1])
            yield Yield(*key, count.requests, count.hits, count.hidden, new + known, new)
