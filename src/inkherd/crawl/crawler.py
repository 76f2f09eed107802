"""The crawl's loop: start requests for the best hosts whose turn it is, and deal with each reply."""

import threading
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from inkherd import reasons, urls
from inkherd.analysis import Settings
from inkherd.crawl import politeness
from inkherd.crawl.frontier import Frontier
from inkherd.crawl.harvest import Fetched, Harvest
from inkherd.crawl.options import Ending, Limits, Progress
from inkherd.crawl.outage import OutageWatch
from inkherd.crawl.robots_cache import RobotsCache
from inkherd.crawl.scope import Scope
from inkherd.crawl.steering import Strategy
from inkherd.errors import InkherdError
from inkherd.intake import Goal
from inkherd.intake.analysts import Analysts
from inkherd.net import Fetcher, Network, Request, Response, robots
from inkherd.net.messages import MAX_REDIRECTS
from inkherd.store import Collection
from inkherd.store.hosts import HELD, Host, Rest
from inkherd.store.links import Queued, Visit

AT_ONCE = 64
COMMIT_SECONDS = 0.5
COMMIT_PAGES = 100
RIVAL_SHARE = 0.4
"""On a budget of pages, a URL waits while a host that is soon free has a much better one."""
OUTAGE_PATIENCE = 1800.0
OUTAGE_PAUSE = 5.0


@dataclass(frozen=True, kw_only=True)
class Run:
    """Everything that one run is told."""

    goal: Goal
    settings: Settings
    strategy: Strategy
    scope: Scope | None = None
    least_promise: float = 0.0
    """URLs that promise no more than this stay in the queue."""
    wants: Callable[[Queued], bool] = lambda _: True
    """Asked when a URL's turn has come. One that is refused stays in the queue for a later run."""
    network: Network = field(default_factory=Network)
    limits: Limits = field(default_factory=Limits)
    workers: int | None = None
    stop: threading.Event = field(default_factory=threading.Event)
    on_progress: Callable[[Progress], None] = lambda _: None


class _Ticket(NamedTuple):
    host: Host
    link: Queued
    rules: robots.Robots | None
    """None while robots.txt itself is being fetched."""
    redirects: int = 0


class Crawler:
    def __init__(self, collection: Collection, frontier: Frontier, run: Run) -> None:
        self._collection = collection
        self._frontier = frontier
        self._run = run
        self._harvest = Harvest(collection, frontier, run.goal, run.strategy, run.scope)
        self._robots = RobotsCache(frontier.hosts)
        self._domains = politeness.Domains(run.limits.delay)
        self._watch = OutageWatch(frontier, run.network, run.limits.delay)
        self._busy: dict[int, tuple[Queued, float]] = {}
        """The URL that each busy host is serving, and its priority."""
        self._fetched = 0
        self._started = self._committed_at = time.monotonic()
        self._committed = Progress()
        self._down_since: float | None = None

    def work(self) -> Progress:
        with ExitStack() as resources:
            self._fetcher = resources.enter_context(Fetcher[_Ticket](self._run.network))
            analysts = Analysts[Fetched](self._collection.folder, self._run.settings, workers=self._run.workers)
            self._analysts = resources.enter_context(analysts)
            while not (ending := self._step()):
                overdue = time.monotonic() - self._committed_at > COMMIT_SECONDS
                if overdue or self._fetched - self._committed.fetched >= COMMIT_PAGES:
                    self._commit()
        self._commit()
        return replace(self._committed, ending=ending, postponed=self._frontier.hosts.postponed())

    def _step(self) -> Ending | None:
        limits = self._run.limits
        if self._run.stop.is_set():
            return "interrupted"
        if limits.max_time is not None and time.monotonic() - self._started >= limits.max_time:
            return "max-time"
        moved = not self._watch.alarmed and self._start_requests(time.time())
        if not self._busy:
            return None if moved else self._idle()
        for ticket, response in self._fetcher.finished(0.002 if len(self._analysts) else 0.02):
            self._take_reply(ticket, response, time.time())
        for fetched, page in self._analysts.finished():
            self._harvest.take(fetched, page)
            self._release(fetched.host)
        return None

    def _idle(self) -> Ending | None:
        """Nothing is in flight and nothing can start: wait for a host or for the network, or end."""
        if self._watch.alarmed:
            return self._sit_out_outage() if self._watch.is_down(finishing=False) else None
        if self._budget_spent():
            return "max-pages"
        now = time.time()
        if (due := self._frontier.hosts.next_due(now + politeness.LONG_REST, politeness.MOST_TRIES - 1)) is None:
            return self._sit_out_outage() if self._watch.is_down(finishing=True) else "queue-empty"
        self._run.stop.wait(min(max(due - now, 0.0), COMMIT_SECONDS))
        return None

    def _sit_out_outage(self) -> Ending | None:
        self._down_since = self._down_since or time.monotonic()
        self._commit()
        if not self._watch.answered or time.monotonic() - self._down_since > OUTAGE_PATIENCE:
            return "network-down"
        left = (self._run.limits.max_time or float("inf")) - (time.monotonic() - self._started)
        self._run.stop.wait(max(0.0, min(OUTAGE_PAUSE, left)))
        self._watch.proxy_down = False
        return None

    def outage_error(self) -> InkherdError:
        if self._watch.proxy_down:
            cause = self._run.network.proxy_down()
        else:
            cause = f"No host answers. At {self._watch.last_host}, {reasons.explain(self._watch.last_reason)}"
        return InkherdError(f"{cause}; nothing is lost, and the same command resumes the crawl.")

    def _budget_spent(self) -> bool:
        return self._run.limits.max_pages is not None and self._fetched >= self._run.limits.max_pages

    def _start_requests(self, now: float) -> bool:
        """Says whether the queue moved, be it only by refusing URLs."""
        if len(self._busy) >= AT_ONCE or self._budget_spent():
            return False
        ready = [host for host in self._frontier.ready(now, AT_ONCE) if host.id not in self._busy]
        bar, moved = 0.0, False
        if ready and self._run.limits.max_pages is not None:
            soon = self._frontier.hosts.best_due(now + self._run.limits.delay + 0.1)
            bar = RIVAL_SHARE * max(soon, ready[0].priority, *(priority for _, priority in self._busy.values()))
        for host in ready[: AT_ONCE - len(self._busy)]:
            if host.priority < bar or self._budget_spent():
                break
            moved = True
            self._start(host, now)
        return moved

    def _start(self, host: Host, now: float) -> None:
        scope = self._run.scope
        if scope and not scope.touches(host.name):
            self._frontier.hosts.rest(host.id, Rest(HELD, host.failures, "outside-sites"))
            return
        # A priority that was only a guess is corrected first, and the host waits for its true turn.
        if not (best := self._frontier.best(host)) or best[1] < host.priority / 2:
            return
        link = best[0]
        rules = self._robots.get(urls.origin_of(link.url), now)
        outside = scope and not (scope.holds(link.url) or scope.lies_above(link.url))
        if outside or not self._run.wants(link) or self._collection.labels.is_removed(link.url):
            self._frontier.links.hold(link)
            self._frontier.settle(host, link)
        elif rules and not rules.allows(link.detour or link.url):
            self._harvest.close(host, link, Visit(None, "robots"))
        elif self._harvest.is_mirrored(host, link):
            self._harvest.close(host, link, Visit(None, "mirrored"))
        elif host.id in self._harvest.mirrors and self._is_serving(urls.twins(link.url)):
            return  # Its twin is on its way, and may make it needless.
        elif turn := self._domains.must_wait_until(host.domain, now):
            self._frontier.hosts.rest(host.id, Rest(turn, host.failures, "domain"))
        else:
            self._busy[host.id] = best
            self._domains.enter(host.domain, now)
            self._fetched += rules is not None
            if delay := max(self._run.limits.delay, rules.delay if rules else 0.0):
                # The reply sets the true rest. This one holds for the next run, if this run ends before the reply.
                rest = Rest(now + min(delay, politeness.LONGEST_REST), host.failures, "delay")
                self._frontier.hosts.rest(host.id, rest)
            request = _request_for(link) if rules else robots.request_for(urls.origin_of(link.url))
            self._fetcher.start(request, _Ticket(host, link, rules))

    def _is_serving(self, addresses: Iterable[str]) -> bool:
        return not {link.url for link, _ in self._busy.values()}.isdisjoint(addresses)

    def _take_reply(self, ticket: _Ticket, response: Response, now: float) -> None:
        host, link, rules, _ = ticket
        self._watch.note(host, link, response)
        if response.status and not self._watch.is_silence(response):
            self._down_since = None
        if rules is None:
            self._take_robots(ticket, response, now)
            return
        delay = max(self._run.limits.delay, rules.delay)
        if politeness.may_pass(response) or response.failure in politeness.LASTING_FAILURES:
            self._fail(host, response, delay, now)
            self._retry_or_close(host, link, response, now)
        else:
            self._succeed(host, response, delay, now)
            if response.ok:
                capture = (replace(response, url=link.url) if link.detour else response).capture()
                self._analysts.submit(Fetched(host, link, response, capture, rules.sitemaps), capture)
                return
            if response.location:
                self._harvest.redirect(host, link, response.location, now)
            else:
                self._harvest.close(host, link, Visit(now, response.reason))
        self._release(host)

    def _take_robots(self, ticket: _Ticket, response: Response, now: float) -> None:
        if (target := response.target) and ticket.redirects < MAX_REDIRECTS:
            request = replace(robots.request_for(""), url=target)
            self._fetcher.start(request, ticket._replace(redirects=ticket.redirects + 1))
            return
        if (text := robots.rules_in(response)) is None:
            self._fail(ticket.host, response, self._run.limits.delay, now)
        else:
            rules = self._robots.put(urls.origin_of(ticket.link.url), text, now)
            self._succeed(ticket.host, response, max(self._run.limits.delay, rules.delay), now)
        self._release(ticket.host)

    def _succeed(self, host: Host, response: Response, delay: float, now: float) -> None:
        self._frontier.hosts.rest(host.id, politeness.rest_after_answer(response, delay, now))
        self._frontier.hosts.record_contact(host.id, reachable=True, address=response.address)

    def _fail(self, host: Host, response: Response, delay: float, now: float) -> None:
        rest = politeness.rest_after_failure(response, host.failures, delay, now)
        self._frontier.hosts.rest(host.id, rest)
        if rest.failures >= politeness.MOST_TRIES and (self._watch.is_silence(response) or not response.status):
            self._frontier.hosts.record_contact(host.id, reachable=False)

    def _retry_or_close(self, host: Host, link: Queued, response: Response, now: float) -> None:
        # A URL is not blamed for a host that is down or asks for patience, unless it goes on for days.
        blameless = not response.status or response.status == 429 or self._watch.is_silence(response)
        if link.tries + 1 >= politeness.MOST_TRIES * (3 if blameless else 1):
            self._harvest.close(host, link, Visit(now, response.reason))
        else:
            self._frontier.links.requeue(link._replace(tries=link.tries + 1, promise=link.promise / 2))
            self._frontier.settle(host, link)

    def _release(self, host: Host) -> None:
        del self._busy[host.id]
        self._domains.leave(host.domain)

    def _commit(self) -> None:
        before, self._committed_at = self._committed, time.monotonic()
        seconds, harvest = self._committed_at - self._started, self._harvest
        self._committed = Progress(seconds, self._fetched, harvest.kept, len(harvest.hosts), bool(self._down_since))
        self._frontier.save()
        if (self._fetched, harvest.kept) != (before.fetched, before.kept):
            self._frontier.links.record_progress(
                time.time(), self._fetched - before.fetched, harvest.kept - before.kept
            )
        self._collection.commit()
        self._domains.tidy(time.time())
        self._run.on_progress(self._committed)


def _request_for(link: Queued) -> Request:
    validators = {"If-None-Match": link.etag, "If-Modified-Since": link.last_modified}
    return Request(
        link.detour or link.url, {name: value for name, value in validators.items() if value}, text_only=True
    )
