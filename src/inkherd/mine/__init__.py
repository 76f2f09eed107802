"""Send existing material down the same path as a crawl."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from threading import Event

from inkherd import urls
from inkherd.errors import InkherdError
from inkherd.intake import AnalysisOptions, Goal, settings_for
from inkherd.mine import inputs
from inkherd.mine.crews import Here, crew_for
from inkherd.mine.inputs import Location
from inkherd.mine.job import Columns, Job, Piece, Services
from inkherd.mine.remote import StoppedError
from inkherd.mine.run import Report, Run
from inkherd.net import Network
from inkherd.store import Collection

__all__ = ["Archives", "Columns", "Report", "Services", "mine"]


@dataclass(frozen=True, kw_only=True)
class Archives:
    """What to ask of the public archives."""

    common_crawl: Sequence[str] = ()
    """Crawls by id, or `latest` or `all`."""
    wayback: bool = False
    sites: Sequence[str] = ()
    """Their roots. Without any, Common Crawl is searched by language."""
    labels: Sequence[str] = ()
    """Common Crawl's language labels, in place of the usual ones: `mon`, or `mon.mn` for one top-level domain."""
    services: Services = Services()  # noqa: RUF009 - It is frozen.

    def __post_init__(self) -> None:
        if wrong := [site for site in self.sites if not urls.from_user(site)]:
            raise InkherdError(f'"{wrong[0]}" is not a site such as example.org or example.org/mgl/.')
        if self.sites and not (self.common_crawl or self.wayback):
            raise InkherdError("Say where to look for the site: add --wayback or --common-crawl.")
        if self.wayback and not self.sites:
            raise InkherdError("Give --site, or run `inkherd sites --check` to find the directory's closed sites.")
        if self.labels and (self.sites or not self.common_crawl):
            raise InkherdError("--label goes with --common-crawl, and without --site.")


def mine(
    collection: Collection,
    sources: Location | Iterable[Location] = (),
    *,
    lists: Iterable[Location] = (),
    base: str | None = None,
    archives: Archives | None = None,
    columns: Columns | None = None,
    languages: Iterable[str] = (),
    topics: Iterable[str] = (),
    analysis: AnalysisOptions | None = None,
    network: Network | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    again: bool = False,
    stop: Event | None = None,
    on_progress: Callable[[Report], None] = lambda _: None,
) -> Report:
    """Read files, folders, URLs and lists of them, then the public archives. The same call again resumes.

    `base` is the folder or URL that the paths in a list start at. `again` also reads what earlier runs have read.
    """
    archives, stop = archives or Archives(), stop or Event()
    settings = settings_for(collection, analysis)
    goal = Goal.of(languages, topics, settings.classifier)
    job = Job(goal, settings, columns or Columns(), network or Network(), archives.services)
    run = Run(collection, job, stop, on_progress, again=again)
    with suppress(StoppedError):
        named = inputs.named([sources] if isinstance(sources, str | os.PathLike) else sources, lists, base, job, stop)
        asked = _pieces_of(archives, collection, job, stop)
        # Folders are walked twice, so that no list of their files is kept.
        run.weight = sum(file.weight for file, _ in inputs.files_in(named, run.note_problem))
        run.weight += sum(piece.weight for piece in asked)
        with crew_for(workers, cluster, stop) as crew:
            run.work(inputs.pieces_of(inputs.files_in(named, run.note_problem), run.note_problem), crew)
            # The services' limits are far below what one process can read.
            run.work(iter(asked), Here(stop))
    run.report.unfinished |= stop.is_set()
    return run.report


def _pieces_of(archives: Archives, collection: Collection, job: Job, stop: Event) -> list[Piece]:
    if not (archives.common_crawl or archives.wayback):
        return []
    from inkherd.mine import commoncrawl, wayback

    sites = list(dict.fromkeys(filter(None, map(urls.from_user, archives.sites))))
    pieces: list[Piece] = [wayback.Site(job.services.wayback, site) for site in sites if archives.wayback]
    if archives.common_crawl:
        pieces += commoncrawl.pieces(collection, archives.common_crawl, sites, archives.labels, job, stop)
    return pieces
