"""One run of discovery: search and test the hits by turns, then follow links, all within one set of limits."""

import time
from collections.abc import Iterable
from dataclasses import asdict, replace

from inkherd.crawl.crawler import Run
from inkherd.crawl.launch import LAST_RUN, launch
from inkherd.crawl.options import Progress
from inkherd.discover.scout import OUTWARD, Scout
from inkherd.discover.searching import Search
from inkherd.store import Collection, revisits, scouting
from inkherd.store.links import Lead, Links

ROUND = "discovery_round"
"""The note of when the present round began. A round lasts, over any number of runs, until nothing is left to try."""
REVISIT = 0.2


class Expedition:
    def __init__(self, collection: Collection, run: Run, scout: Scout) -> None:
        self._collection = collection
        self._run = run
        self._scout = scout
        self._started_at, self._started = time.time(), time.monotonic()
        self._last_old_page = scouting.last_page(collection.database)
        self._done = Progress()

    def must_stop(self) -> bool:
        return self._run.stop.is_set() or self._seconds_left() == 0

    def work(self, search: Search, leads: Iterable[Lead]) -> Progress:
        began = self._collection.note(ROUND) or self._started_at
        self._collection.set_note(ROUND, began)
        self._scout.revisits = self._pages_with_links(began)
        goes_on = self._crawl(leads, OUTWARD) and self._search(search) is not None
        # Not sooner: the first crawl for a new goal lowers every promise in the queue.
        revisits.for_urls(self._collection.database, list(self._scout.revisits), REVISIT)
        # Links lead to new pages, whose words may be new queries.
        while goes_on and self._crawl((), revisits.LEFT_OVER):
            goes_on = bool(self._search(search))
        if self._done.ending == "queue-empty":
            self._collection.set_note(ROUND, None)
        self._collection.set_note(LAST_RUN, {"started_at": self._started_at, **asdict(self._done)})
        self._collection.commit()
        return self._done

    def _search(self, search: Search) -> bool | None:
        """Ask until no engine yields. Says whether there were hits; None if a limit ended the run."""
        found = False
        while self._pages_left() != 0 and (leads := search.next_batch(self._show)) is not None:
            found |= bool(leads)
            goes_on = self._crawl(leads, OUTWARD)
            search.settle()
            if not goes_on:
                return None
        return found if not self.must_stop() or self._crawl((), OUTWARD) else None

    def _crawl(self, leads: Iterable[Lead], least_promise: float) -> bool:
        """Queue the leads, and fetch whatever promises more than this. Says whether the run may go on."""
        scouting.wake_hosts(self._collection.database, least_promise)
        limits = replace(self._run.limits, max_pages=self._pages_left(), max_time=self._seconds_left())
        run = replace(self._run, least_promise=least_promise, limits=limits, on_progress=self._show)
        self._done = self._total(launch(self._collection, run, leads))
        scouting.leave_for_crawl(self._collection.database, revisits.LEFT_OVER)
        return self._done.ending == "queue-empty"

    def _pages_with_links(self, before: float) -> set[str]:
        """Home pages, and other pages that have led to a site, which this round has not yet seen."""
        db, links = self._collection.database, Links(self._collection.database)
        roots = [site.url for site in self._collection.corpus.sites(self._run.goal.languages)]
        homes = [*roots, *(front for root in roots for front in scouting.front_pages(db, root))]
        pages = [*(target for home in homes for target in links.chain_from(home)), *scouting.referrers(db)]
        return set(scouting.visited_before(db, pages, before))

    def _pages_left(self) -> int | None:
        most = self._run.limits.max_pages
        return None if most is None else max(0, most - self._done.fetched)

    def _seconds_left(self) -> float | None:
        most = self._run.limits.max_time
        return None if most is None else max(0.0, most - (time.monotonic() - self._started))

    def _show(self, part: Progress | None = None) -> None:
        self._run.on_progress(self._total(part or Progress()))

    def _total(self, part: Progress) -> Progress:
        return replace(
            part,
            seconds=time.monotonic() - self._started,
            fetched=self._done.fetched + part.fetched,
            kept=self._done.kept + part.kept,
            hosts=scouting.hosts_since(self._collection.database, self._last_old_page),
        )
