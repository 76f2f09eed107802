"""Take in a fetched page: store it if it is wanted, queue its links, and learn from it. All three commit together."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from inkherd import urls
from inkherd.crawl.frontier import SEED_PROMISE, Added, Frontier
from inkherd.crawl.patterns import worth_of
from inkherd.crawl.scope import Scope
from inkherd.crawl.steering import Strategy
from inkherd.intake import Goal
from inkherd.model import Capture, Link, Page
from inkherd.net import Response
from inkherd.net.messages import MAX_REDIRECTS
from inkherd.store import Collection, revisits
from inkherd.store.hosts import Host
from inkherd.store.links import Lead, Queued, Visit

CACHED_LINKS = 50_000
LEVEL_PROMISES = (0.6, 0.3, 0.1)
"""For a host's root and the two directories below it, when the site's own root is not known yet."""
PARENT_PROMISE = 0.08
HEAD_START = 1.001
"""A redirect's target goes before its siblings, or a list of links that all redirect would starve their host."""


class Fetched(NamedTuple):
    host: Host
    link: Queued
    response: Response
    capture: Capture
    sitemaps: Sequence[str]


class Harvest:
    def __init__(
        self, collection: Collection, frontier: Frontier, goal: Goal, strategy: Strategy, scope: Scope | None
    ) -> None:
        self._collection = collection
        self._frontier = frontier
        self._goal = goal
        self._strategy = strategy
        self._scope = scope
        self._judged: set[Link] = set()
        self._covered: set[str] = set()
        self.mirrors: set[int] = set()
        self.kept = 0
        self.hosts: set[int] = set()

    def take(self, fetched: Fetched, page: Page) -> None:
        host, link, response, capture, _ = fetched
        reason = self._goal.why_not(page)
        outcome = None if reason else self._collection.pages.put(capture, page)
        if outcome in ("new", "copy"):
            self.kept += 1
            self.hosts.add(host.id)
        if outcome == "copy" and self._stored_twin(link.url):
            self.mirrors.add(host.id)
        ours = page.language in self._goal.languages
        targets = _targets_of(page)
        validators = response.headers.get("etag"), response.headers.get("last-modified")
        visit = Visit(capture.fetched_at, reason, page.kind, page.language, page.topics, targets, *validators)
        self._frontier.links.close(link, host.id, visit)
        if ours and self._scope and self._scope.lies_above(page.url):
            self._widen(page.url)
        added = self._queue_links(fetched, page, targets)
        if link.visited_at:
            self._frontier.links.count_refresh(link, changed=added.count > 0)
        if page.kind == "article":
            # An article on another subject is no gain, but shows that this is no trap.
            fruitful = outcome in ("new", "known") or reason == "other-subject"
            self._frontier.record(host, link, float(outcome == "new"), fruitful=fruitful)
        elif not targets:
            self._frontier.record(host, link, min(1.0, added.worth / 3))
        self._frontier.settle(host, link)

    def is_mirrored(self, host: Host, link: Queued) -> bool:
        """Whether its article is stored under another scheme or `www.`, on a host that was seen to repeat those."""
        return host.id in self.mirrors and not link.visited_at and self._stored_twin(link.url)

    def _stored_twin(self, url: str) -> bool:
        return self._collection.pages.has_article([twin for twin in urls.twins(url) if twin != url])

    def redirect(self, host: Host, link: Queued, location: str, now: float) -> None:
        exact = urls.join(link.detour or link.url, location)
        target = exact and urls.normalise(exact)
        if target == link.url and exact != (link.detour or link.url) and link.tries < 2:
            self._frontier.links.requeue(link._replace(detour=exact, tries=link.tries + 1))
        elif not target or target == link.url or link.redirects >= MAX_REDIRECTS:
            self.close(host, link, Visit(now, "too-many-redirects" if target else "bad-redirect"))
        else:
            self._frontier.links.close(link, host.id, Visit(now, "redirect", targets=[target]))
            self._pass_on(link, [target])
            self._frontier.record(host, link._replace(promise=0.0))
            self._frontier.settle(host, link)

    def close(self, host: Host, link: Queued, visit: Visit) -> None:
        """A URL that gave no page. What an earlier visit stored and recorded stays."""
        if link.visited_at and visit.at:
            self._frontier.links.close_as_before(link, visit.at)
            self._frontier.links.count_refresh(link, changed=False)
        else:
            self._frontier.links.close(link, host.id, visit)
        if visit.at and not link.visited_at:
            self._frontier.record(host, link)
        self._frontier.settle(host, link)

    def _queue_links(self, fetched: Fetched, page: Page, targets: list[str]) -> Added:
        link, ours = fetched.link, page.language in self._goal.languages
        if targets:
            self._pass_on(link, targets)
        links: Sequence[Link] = page.links
        if ours:
            # Articles repeat their site's menus; a list is judged afresh, as it says more of its links.
            if page.kind == "article":
                links = [inner for inner in links if inner not in self._judged]
            if len(self._judged) > CACHED_LINKS:
                self._judged.clear()
                self._covered.clear()
            self._judged.update(links)
        leads = list(self._strategy.leads(page, links, link))
        if ours and (directory := urls.directory_of(page.url)) not in self._covered:
            self._covered.add(directory)
            leads += self._level_leads(fetched.host, page.url)
            sitemaps = map(urls.resolver(page.url), fetched.sitemaps)
            leads += self._strategy.leads(page, [Link(url, "", "listing") for url in sitemaps if url], link)
        host = fetched.host.name
        sourced = (lead if urls.host_of(lead.url) == host else lead._replace(found_by=page.url) for lead in leads)
        return self._frontier.add(sourced, source=link)

    def _level_leads(self, host: Host, url: str) -> Iterator[Lead]:
        """The levels above a page, unless one of them is already known to be in the language."""
        above = [level for level in urls.directories(url) if level != urls.front_of(url)]
        if set(above).isdisjoint(self._frontier.links.fronts(host.id, self._goal.languages)):
            yield from map(Lead, above, LEVEL_PROMISES)
            # The levels above are tested, not explored.
            yield from (Lead(parent, PARENT_PROMISE, distance=1) for parent in urls.parent_roots(url))

    def _pass_on(self, link: Queued, targets: Sequence[str]) -> None:
        """A redirect or a frame stands for its target, which takes its place in the queue and in the scope."""
        if link.redirects >= MAX_REDIRECTS:
            return
        found_by = link.found_by
        promise = min(link.promise * HEAD_START, SEED_PROMISE)
        leads = [Lead(url, promise, link.distance, link.redirects + 1, found_by) for url in targets if worth_of(url)]
        self._frontier.add(leads, source=link)
        if self._scope and found_by == "seed":
            for lead in leads:
                self._widen(lead.url)

    def _widen(self, url: str) -> None:
        if self._scope and self._scope.add(url):
            self._frontier.forget()
            self._frontier.hosts.release_held()
            revisits.release_held(self._collection.database)


def _targets_of(page: Page) -> list[str]:
    """The pages that this one only stands for."""
    if page.kind == "entrance":
        return [link.url for link in page.links if link.kind == "entrance"]
    if page.kind == "index" and not page.language and len(page.links) == 1:
        # A splash page: a picture that says "enter", whose one link goes to the real front page beside it.
        url = page.links[0].url
        return [url] if urls.directory_of(url) == urls.front_of(page.url) else []
    return []
