"""Answer "why did it stop?" and "why is this URL not in my corpus?"."""

import os
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from inkherd import reasons, urls
from inkherd.errors import InkherdError
from inkherd.model import Selection
from inkherd.net import robots
from inkherd.net.messages import MAX_REDIRECTS
from inkherd.store import Collection, accounts
from inkherd.store.accounts import HostAccount, LinkAccount
from inkherd.store.hosts import Hosts

RECENT_MINUTES = 10
_COURTESIES = {
    "delay": "it rests between requests (--delay, or its own Crawl-delay)",
    "domain": "it shares a limit with the other hosts of its domain",
    "slow": "it answers slowly, so it rests longer",
}


@dataclass(frozen=True)
class Status:
    writing: bool
    """Whether a crawl or another writer is at work now."""
    last_run: Mapping[str, Any] | None
    """Its `started_at` and, unless it was killed or is still going, its `ending` and counts."""
    sites: int
    pages: int
    visited: int
    queued: int
    recently_fetched: int
    recently_kept: int
    outcomes: Mapping[str, int]
    """How many URLs are in the corpus (`document`), and how many are not, for each reason."""
    hosts: Sequence[HostAccount]
    """Those with URLs queued."""


@dataclass(frozen=True)
class Fate:
    url: str
    reason: str
    """`document` if it is in the corpus."""
    explanation: str


def status(collection: Collection) -> Status:
    db = collection.database
    hosts, visits = accounts.hosts_with_work(db), accounts.visits_by_reason(db)
    pages, left_out = collection.pages.count(), Counter(collection.corpus.left_out(Selection()))
    outcomes = left_out + Counter({reason: count for reason, count in visits.items() if reason})
    outcomes += Counter(document=pages - left_out.total())
    return Status(
        collection.has_writer(),
        collection.note("last_run"),
        sum(1 for _ in collection.corpus.sites()),
        pages,
        sum(visits.values()) - visits.get("outside-sites", 0),
        sum(host.queued for host in hosts),
        *accounts.recent_yield(db, RECENT_MINUTES),
        dict(outcomes.most_common()),
        hosts,
    )


def fate_of(collection: Collection, address: str) -> Fate:
    """What became of one URL, typed with or without its scheme and `www.`, or of a local file."""
    db = collection.database
    if address.startswith("file:") or os.path.isfile(address):  # noqa: PTH113 - Path's raises on a long URL.
        url = address if address.startswith("file:") else Path(address).resolve().as_uri()
        if page_id := accounts.page_id(db, url):
            return _of_page(collection, url, page_id)
        return Fate(url, "unknown", "It is not stored: `inkherd inspect` says whether `mine` would keep it.")
    if not (url := urls.from_user(address) or ""):
        raise InkherdError(f'"{address}" is not a web address.')
    twins = [url, *urls.twins(url)]
    if any(urls.covers(root, urls.bare(url)) for root in collection.labels.removed_roots()):
        return _plainly(url, "removed-site")
    for twin in twins:
        if fate := _recorded(collection, twin, MAX_REDIRECTS):
            return fate
    for twin in twins:
        if (rules := Hosts(db).robots(urls.origin_of(twin))) and not robots.parse(rules[0]).allows(twin):
            return _plainly(url, "robots", "It was not fetched, as")
        if host := accounts.host(db, urls.host_of(twin)):
            more = f" Its host has {host.queued:,} URLs queued: {why_waiting(host)}." if host.queued else ""
            return Fate(url, "unknown", f"No link to it has been followed: give it as a seed.{more}")
    return Fate(url, "unknown", "No link to its host has been followed: give it as a seed.")


def why_waiting(host: HostAccount) -> str:
    if host.waits_for in ("starved", "left-for-crawl", "outside-sites"):
        return reasons.explain(host.waits_for)
    seconds = (host.due or 0) - time.time()
    if host.waits_for and (host.failures or (seconds > 0) or host.waits_for not in _COURTESIES):
        when = f"due again in {_duration(seconds)}" if seconds > 0 else "due again now"
        cause = _COURTESIES.get(host.waits_for) or reasons.explain(host.waits_for)
        if host.waits_for.startswith("http-") and not host.robots_read:
            cause = f"{reasons.explain('robots-unavailable')}: {cause}"
        return f"{cause}; {when}"
    return "it only waits for its turn"


def _recorded(collection: Collection, url: str, steps: int) -> Fate | None:
    """A URL that only leads to another shares the fate of that one."""
    if page_id := accounts.page_id(collection.database, url):
        return _of_page(collection, url, page_id)
    if not (link := accounts.link(collection.database, url)):
        return None
    leads_on = steps and link.state == accounts.VISITED and link.targets
    if leads_on and (end := _recorded(collection, link.targets[0], steps - 1)):
        return Fate(url, str(link.reason), f"It leads to {link.targets[0]}. {end.explanation}")
    return _of_link(collection, link)


def _of_page(collection: Collection, url: str, page_id: int) -> Fate:
    document = collection.corpus.document(page_id)
    if not document:
        return _plainly(url, collection.corpus.reason(page_id) or "no-main-text", "It is stored, but")
    if not document.text:
        return _plainly(url, "unknown-legacy", "It is stored, but")
    if document.duplicate_of and (original := collection.corpus.document(document.duplicate_of)):
        return Fate(url, "duplicate", f"It is a near-duplicate of {original.url}: `export --duplicates` gives both.")
    return Fate(url, "document", f"It is in the corpus, as document {document.id} of the site {document.site}.")


def _of_link(collection: Collection, link: LinkAccount) -> Fate:
    if link.state == accounts.HELD_BACK:
        return _plainly(link.url, "outside-sites", "It was not fetched, as")
    if link.state == accounts.QUEUED:
        host = accounts.host(collection.database, urls.host_of(link.url))
        tries = f" after {link.tries} failed {'try' if link.tries == 1 else 'tries'}" if link.tries else ""
        return Fate(link.url, "queued", f"It is queued{tries}. Of its host: {host and why_waiting(host)}.")
    details = ", ".join(
        filter(None, [*link.targets, *(link.topics if link.reason == "other-subject" else [link.language])])
    )
    fate = _plainly(link.url, link.reason or "removed-site")
    return Fate(fate.url, fate.reason, f"{fate.explanation[:-1]} ({details})." if details else fate.explanation)


def _plainly(url: str, reason: str, opening: str = "It was not kept, as") -> Fate:
    return Fate(url, reason, f"{opening} {reasons.explain(reason)}.")


def _duration(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:.0f} h"
