"""Turn hits into leads: each URL, and the levels above it."""

from collections.abc import Iterable, Iterator

from inkherd import urls
from inkherd.crawl.patterns import worth_of
from inkherd.store.links import Lead

HIT = 0.9
FURTHER_HIT = 0.14
"""On a host that another hit already stands for."""
LEVEL = 0.06
"""For when the hit is gone or in another language. If it is ours, the crawler moves its levels up the queue."""
DEEPEST_LEVEL = 3


def leads_from(hits: Iterable[str], source: str, promise: float = HIT) -> Iterator[Lead]:
    """Of a hit such as a PDF file, which we do not read, the root is tried instead."""
    hosts: set[str] = set()
    for url in hits:
        first = urls.host_of(url) not in hosts
        hosts.add(urls.host_of(url))
        if first or worth_of(url):
            target = url if worth_of(url) else urls.home_of(url)
            yield Lead(target, promise if first else min(promise, FURTHER_HIT), found_by=source)
        if first:
            levels = [*urls.directories(url)[:DEEPEST_LEVEL], *urls.parent_roots(url)]
            yield from (Lead(level, LEVEL, distance=1, found_by=source) for level in levels)
