"""Crawl from seeds into a collection."""

import hashlib
import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from inkherd import userfiles
from inkherd.crawl.crawler import Run
from inkherd.crawl.frontier import SEED_PROMISE
from inkherd.crawl.launch import launch
from inkherd.crawl.options import Limits, Progress
from inkherd.crawl.scope import Scope
from inkherd.crawl.seeds import seed, seeds_in
from inkherd.crawl.steering import STRATEGIES
from inkherd.errors import InkherdError, unknown
from inkherd.intake import AnalysisOptions, Goal, settings_for
from inkherd.net import Network
from inkherd.net.addresses import is_private_url
from inkherd.store import Collection
from inkherd.store.links import Lead, Links

__all__ = ["Limits", "Progress", "crawl"]


def crawl(
    collection: Collection,
    seeds: Iterable[str] = (),
    *,
    seed_files: Iterable[str | os.PathLike[str]] = (),
    languages: Iterable[str] = (),
    topics: Iterable[str] = (),
    strategy: str = "best",
    stay: bool = False,
    refresh: bool = False,
    analysis: AnalysisOptions | None = None,
    network: Network | None = None,
    limits: Limits | None = None,
    workers: int | None = None,
    stop: threading.Event | None = None,
    on_progress: Callable[[Progress], None] = lambda _: None,
) -> Progress:
    """Crawl until the queue is empty, a limit is reached or `stop` is set. The same call again resumes.

    With no seeds, the collection's own sites are the seeds.
    """
    network, files = network or Network(), [Path(file) for file in seed_files]
    typed = [seed(text) for text in ([seeds] if isinstance(seeds, str) else seeds)]
    if typed and not files and not network.allow_private and all(map(is_private_url, typed)):
        raise InkherdError(f"{typed[0]} is a private or loopback address: add --allow-private to crawl it.")
    if strategy not in STRATEGIES:
        raise unknown("strategy", strategy, STRATEGIES)
    settings = settings_for(collection, analysis)
    goal = Goal.of(languages, topics, settings.classifier)
    start: Iterable[str] = chain(typed, _from_files(collection, files, all_of_them=stay))
    if not typed and not files:
        start = [site.url for site in collection.corpus.sites(goal.languages) if site.url.startswith("http")]
        if not start and not collection.note("goal"):
            raise InkherdError("There is nothing to crawl: give a URL or --seeds, or run `inkherd discover` first.")
    scope = None
    if stay:
        start = list(start)
        scope = _scope_of(collection, start)
    run = Run(
        goal=goal,
        settings=settings,
        strategy=STRATEGIES[strategy](goal, settings),
        scope=scope,
        network=network,
        limits=limits or Limits(),
        workers=workers,
        stop=stop or threading.Event(),
        on_progress=on_progress,
    )
    return launch(collection, run, (Lead(url, SEED_PROMISE, found_by="seed") for url in start), refresh=refresh)


def _from_files(collection: Collection, paths: Sequence[Path], *, all_of_them: bool) -> Iterator[str]:
    """A list that is already in the queue is not read again, so that a long one costs a resumed run nothing."""
    queued = collection.note("seed_files", [])
    for path in paths:
        data = userfiles.read_bytes(path)
        digest = hashlib.sha256(data).hexdigest()
        if all_of_them or digest not in queued:
            yield from seeds_in(userfiles.decode(data), str(path))
            collection.set_note("seed_files", queued := sorted({*queued, digest}))


def _scope_of(collection: Collection, seeds: Sequence[str]) -> Scope:
    """The seeds' directories, and what earlier runs found them to redirect to or to lie within."""
    links, scope = Links(collection.database), Scope(seeds)
    for url in seeds:
        for target in links.chain_from(url):
            scope.add(target)
    for site in collection.corpus.sites():
        if scope.lies_above(site.url):
            scope.add(site.url)
    return scope
