"""Find sites with no seeds: ask search engines, test the levels of each hit, and follow links between sites."""

import os
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from inkherd import urls, userfiles
from inkherd.crawl import Limits, Progress
from inkherd.crawl.crawler import Run
from inkherd.crawl.seeds import seeds_in
from inkherd.discover import sources
from inkherd.discover.asking import Asker
from inkherd.discover.expedition import ROUND, Expedition
from inkherd.discover.problems import Problems
from inkherd.discover.scout import PAGES_PER_SITE, SEED, Scout
from inkherd.discover.searching import Search
from inkherd.discover.sources.qianfan import Qianfan
from inkherd.discover.sources.searxng import SETTINGS_FILE, Instance
from inkherd.discover.sources.serpapi import SerpApi
from inkherd.discover.yields import Yield
from inkherd.errors import InkherdError
from inkherd.intake import AnalysisOptions, Goal, settings_for
from inkherd.model import Site
from inkherd.net import Network
from inkherd.store import Collection
from inkherd.store.links import Lead

__all__ = ["NO_SOURCE", "Discovery", "Yield", "discover"]

NO_SOURCE = f"""Discovery needs a source of leads. Give one or more of these:
  --wikipedia     Wikipedia's outside links, which need no key.
  --seeds FILE    Sites to start from: `inkherd seeds` prints a list to read and edit.
  --results FILE  A Baidu or 360 result page that you saved: `inkherd seeds --queries` says what to search for.
  --qianfan       Baidu's API, with your key in {sources.qianfan.KEY_VARIABLE}.
  --serpapi       Google and Baidu through SerpApi, with your key in {sources.serpapi.KEY_VARIABLE}.
  --searxng URL   Your own SearXNG, which reaches five engines. This starts one at http://localhost:8888:
    docker run --rm -p 127.0.0.1:8888:8080 -v "{SETTINGS_FILE}:/etc/searxng/settings.yml:ro" searxng/searxng"""


@dataclass(frozen=True, slots=True)
class Discovery:
    progress: Progress
    new_sites: tuple[Site, ...]
    known_sites: int
    """How many the directory had before, in these languages."""
    yields: tuple[Yield, ...]
    problems: tuple[str, ...]
    """A sentence for each source that was blocked, failed or gave no leads."""


def discover(
    collection: Collection,
    *,
    searxng: str | None = None,
    engines: Iterable[str] = (),
    qianfan: bool = False,
    serpapi: bool = False,
    wikipedia: bool = False,
    result_pages: Iterable[str | os.PathLike[str]] = (),
    seed_files: Iterable[str | os.PathLike[str]] = (),
    languages: Iterable[str] = (),
    topics: Iterable[str] = (),
    pages_per_site: int = PAGES_PER_SITE,
    max_queries: int | None = None,
    analysis: AnalysisOptions | None = None,
    network: Network | None = None,
    limits: Limits | None = None,
    workers: int | None = None,
    stop: threading.Event | None = None,
    on_progress: Callable[[Progress], None] = lambda _: None,
    on_problem: Callable[[str], None] = lambda _: None,
) -> Discovery:
    """Find sites until no source or link gives more, a limit is reached or `stop` is set.

    The same call again resumes, or finds what is new. With no source, it follows the links of the sites it knows.
    """
    network, limits, engines = (
        network or Network(),
        limits or Limits(),
        [engines] if isinstance(engines, str) else [*engines],
    )
    if engines and not searxng:
        raise InkherdError("--engines names the engines of a SearXNG instance: add --searxng URL.")
    if pages_per_site < 1 or (max_queries or 0) < 0:
        raise InkherdError("--pages-per-site must be 1 or more, and --max-queries 0 or more.")
    instance, keyed = Instance.at(searxng) if searxng else None, _keyed_engines(qianfan=qianfan, serpapi=serpapi)
    saved = list(map(Path, result_pages))
    seeds = [url for file in map(Path, seed_files) for url in seeds_in(userfiles.read_text(file), str(file))]
    settings = settings_for(collection, analysis)
    goal = Goal.of(languages, topics, settings.classifier)
    known = {_identity(site) for site in _sites(collection, goal)}
    has_source = bool(instance or keyed or wikipedia or saved or seeds)
    if not (has_source or known or collection.note(ROUND)):
        raise InkherdError(*NO_SOURCE.splitlines())

    problems = Problems(on_problem)

    def show(progress: Progress) -> None:
        if progress.fetched:
            problems.tell()
        on_progress(progress)

    scout = Scout(collection.database, goal, settings, pages_per_site)
    run = Run(
        goal=goal,
        settings=settings,
        strategy=scout,
        wants=scout.wants,
        network=network,
        limits=limits,
        workers=workers,
        stop=stop or threading.Event(),
        on_progress=show,
    )
    expedition = Expedition(collection, run, scout)
    asker = Asker(collection, limits.delay, expedition.must_stop, problems)
    search = Search(collection, goal.languages, asker, max_queries, problems)
    leads = [*(Lead(url, SEED, found_by="seed") for url in seeds), *search.from_saved(saved)]
    if instance:
        search.add_searxng(instance, engines, network)
    for engine in keyed:
        # A key never goes to a server that has not proved who it is.
        search.add(engine, replace(network, insecure=False))
    if wikipedia:
        leads += search.from_wikipedia(network, scout.hint)
    # If every source has failed already, the queue is left as it is.
    can_start = leads or search.has_engines or search.yields or not problems.waiting()
    progress = expedition.work(search, leads) if can_start else Progress()
    if problems.waiting() and not (search.yields or leads or progress.fetched):
        raise InkherdError(*problems.waiting())
    problems.tell()
    new = tuple(site for site in _sites(collection, goal) if _identity(site) not in known)
    return Discovery(progress, new, len(known), tuple(search.yields), tuple(problems.told))


def _keyed_engines(*, qianfan: bool, serpapi: bool) -> list[sources.Engine]:
    """A key in the environment is used only when its service is asked for, as calls may cost money."""
    engines: list[sources.Engine] = []
    if qianfan:
        engines.append(Qianfan(_key(sources.qianfan.KEY_VARIABLE)))
    if serpapi:
        engines += (SerpApi(_key(sources.serpapi.KEY_VARIABLE), name) for name in sources.serpapi.ENGINES)
    return engines


def _key(variable: str) -> str:
    return sources.checked_key(os.environ.get(variable), variable)


def _sites(collection: Collection, goal: Goal) -> list[Site]:
    """Those on the web, as of now."""
    collection.commit()
    collection.corpus.catch_up()
    return [site for site in collection.corpus.sites(goal.languages) if urls.host_of(site.url)]


def _identity(site: Site) -> tuple[str, str]:
    return urls.bare(site.url), site.language
