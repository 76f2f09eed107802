"""The queue. URLs wait on disk in lanes, one for each host and URL pattern; memory holds only a bounded cache."""

from collections.abc import Iterable
from dataclasses import dataclass

from inkherd import urls
from inkherd.crawl.patterns import pattern_of
from inkherd.crawl.tallies import Tally
from inkherd.store.database import Database
from inkherd.store.hosts import Host, Hosts
from inkherd.store.links import Lead, Level, Links, Queued

MOST_LANES = 200
"""Further patterns of a host share one lane."""
CACHED_LANES = 50_000
CACHED_URLS = 50_000
GOOD_LEAD = 0.3
SEED_PROMISE = 1.0
"""No link promises as much, and a URL that does is never starved."""


@dataclass(slots=True)
class _Lane:
    id: int
    best: float
    tally: Tally


@dataclass(slots=True, eq=False)
class _Lanes:
    """One host's lanes, by pattern."""

    host: int
    tally: Tally
    domain: Tally
    by_pattern: dict[str, _Lane]


@dataclass(frozen=True, slots=True)
class Added:
    """What a page's leads brought that the queue did not have."""

    count: int = 0
    worth: float = 0.0
    """Their priorities in sum, the page's own lane aside: a calendar leads only to more calendar."""


class Frontier:
    def __init__(self, database: Database, *, learns: bool = True, least_promise: float = 0.0) -> None:
        self.links = Links(database)
        self.hosts = Hosts(database)
        self._learns = learns
        self._least_promise = least_promise
        self._lanes: dict[str, _Lanes] = {}
        self._domains: dict[str, Tally] = {}
        self._promised: dict[str, float] = {}
        self._cached_lanes = 0
        self._to_rank: set[_Lanes] = set()
        self._to_save: set[Tally] = set()

    def add(self, leads: Iterable[Lead], *, source: Queued | None = None) -> Added:
        """`source` is the link whose page gave the leads; seeds and search results have none."""
        count, worth, via = 0, 0.0, source.id if source else None
        for lead in leads:
            if self._promised.get(lead.url, 0.0) >= lead.promise:
                continue
            if len(self._promised) > CACHED_URLS or self._cached_lanes > CACHED_LANES:
                self.forget()
            self._promised[lead.url] = lead.promise
            lanes = self._lanes_of(urls.host_of(lead.url))
            lane = self._lane_of(lanes, lead.url)
            if not self.links.add(lead, lanes.host, lane.id, via):
                continue
            count += 1
            lane.best = max(lane.best, lead.promise)
            self._to_rank.add(lanes)
            if source and lane.id == source.lane:
                continue
            worth += lead.promise * lane.tally.factor(lanes.tally.factor())
            if lead.promise >= GOOD_LEAD:
                self._make_room(lanes, lane, source)
        return Added(count, worth)

    def ready(self, now: float, limit: int) -> list[Host]:
        self._rank()
        return self.hosts.ready(now, limit)

    def best(self, host: Host) -> tuple[Queued, float] | None:
        """The host's best URL and its priority. It stays queued until it is settled, so that a kill loses nothing."""
        lanes = self._lanes_of(host.name)
        lane, priority = self._best_lane(lanes)
        link = lane and (self.links.last if lane.tally.restless else self.links.first)(lane.id)
        if lane and not link:
            lane.best = 0.0
        if not link or priority != host.priority:
            self._to_rank.add(lanes)
        return (link, priority) if link else None

    def settle(self, host: Host, link: Queued) -> None:
        """Note that a URL has left the queue, or changed its place in it."""
        lanes = self._lanes_of(host.name)
        for lane in lanes.by_pattern.values():
            if lane.id == link.lane:
                lane.best = self.links.best_promise(lane.id)
        self._to_rank.add(lanes)

    def record(self, host: Host, link: Queued, gain: float = 0.0, *, fruitful: bool = False) -> None:
        """Learn from a visit: its gain towards the goal, and whether it gave a new article in the language."""
        for tally in self._changing(host.name, link.lane):
            tally.record(link.promise, gain, first_visit=link.visited_at is None)
        for url, lane in self.links.mark_way_to(link) if fruitful else ():
            for tally in self._changing(urls.host_of(url), lane):
                tally.bear_fruit()

    def save(self) -> None:
        """Before each commit."""
        self._rank()
        self.links.save_tallies((t.level, t.name, t.gain, t.expected, t.fruitful, t.dry) for t in self._to_save)
        self._to_save.clear()
        if self._cached_lanes > CACHED_LANES:
            self._clear()

    def forget(self) -> None:
        """Empty the cache: when it is full, and before the queue is changed behind its back."""
        self.save()
        self._clear()

    def _clear(self) -> None:
        for cache in (self._lanes, self._domains, self._promised):
            cache.clear()
        self._cached_lanes = 0

    def _changing(self, host: str, lane_id: int) -> list[Tally]:
        """The tallies of a lane, its host and its domain, noted as to be saved."""
        lanes = self._lanes_of(host)
        tallies = [*(lane.tally for lane in lanes.by_pattern.values() if lane.id == lane_id), lanes.tally, lanes.domain]
        self._to_rank.add(lanes)
        self._to_save.update(tallies)
        return tallies

    def _make_room(self, lanes: _Lanes, lane: _Lane, source: Queued | None) -> None:
        """A seed gets a fresh start. A good lead into a lane that has not failed buys one more barren visit."""
        if source and not lane.tally.hopeful:
            return
        for tally in (lane.tally, lanes.tally, lanes.domain):
            if not tally.dry:
                continue
            # A domain can make up hosts, and so untried lanes, without end.
            failed_domain = tally is lanes.domain and not tally.hopeful
            if source and failed_domain and self._lanes_of(urls.host_of(source.url)).domain is tally:
                continue
            tally.dry = tally.dry - 1 if source else 0
            self._to_save.add(tally)

    def _rank(self) -> None:
        for lanes in self._to_rank:
            self.hosts.set_priority(lanes.host, self._best_lane(lanes)[1] or None)
        self._to_rank.clear()

    def _best_lane(self, lanes: _Lanes) -> tuple[_Lane | None, float]:
        found, highest = None, 0.0
        starved, prior = lanes.tally.starved or lanes.domain.starved, lanes.tally.factor()
        in_order = lanes.by_pattern.values()
        for lane in reversed(in_order) if lanes.tally.restless else in_order:
            if lane.best > self._least_promise:
                priority = lane.best * lane.tally.factor(prior) if self._learns else lane.best
                if priority > highest and (lane.best >= SEED_PROMISE or not (starved or lane.tally.starved)):
                    found, highest = lane, priority
        return found, min(highest, 1.0)

    def _lanes_of(self, name: str) -> _Lanes:
        if lanes := self._lanes.get(name):
            return lanes
        host, domain = self.hosts.identify(name)
        if domain not in self._domains:
            self._domains[domain] = self._tally("domain", domain)
        rows = self.links.lanes(host)
        by_pattern = {pattern: _Lane(lane, best, self._tally("lane", lane)) for lane, pattern, best in rows}
        self._lanes[name] = lanes = _Lanes(host, self._tally("host", host), self._domains[domain], by_pattern)
        self._cached_lanes += len(rows) + 3
        return lanes

    def _lane_of(self, lanes: _Lanes, url: str) -> _Lane:
        pattern = pattern_of(url)
        if pattern not in lanes.by_pattern and len(lanes.by_pattern) >= MOST_LANES:
            pattern = "*"
        if pattern not in lanes.by_pattern:
            lane = self.links.add_lane(lanes.host, pattern)
            lanes.by_pattern[pattern] = _Lane(lane, 0.0, Tally("lane", lane))
            self._cached_lanes += 1
        return lanes.by_pattern[pattern]

    def _tally(self, level: Level, name: int | str) -> Tally:
        return Tally(level, name, *(self.links.tally(level, name) or ()))
