from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from inkherd.cli import options
from inkherd.cli.output import say

if TYPE_CHECKING:
    from inkherd.mine import Report


@click.command("mine")
@click.argument("sources", nargs=-1, metavar="[PATH|URL]...")
@options.collection
@options.languages
@options.topics
@click.option("--list", "lists", multiple=True, metavar="FILE|URL", help="A list of paths or URLs; repeatable.")
@click.option("--base", metavar="FOLDER|URL", help="Where the paths in a list start.")
@options.grouped(
    "columns",
    click.option("--text-column", "text", metavar="NAME", help="A corpus's text, if it is not in `text` or `content`."),
    click.option("--url-column", "url", metavar="NAME", help="A corpus's URLs, if not in `url`; `none` ignores them."),
)
@options.grouped(
    "archives",
    click.option("--common-crawl", multiple=True, metavar="CRAWL", help="An id, `latest` or `all`; repeatable."),
    click.option("--wayback", is_flag=True, help="Ask the Wayback Machine; by default, for the closed sites."),
    click.option("--site", "sites", multiple=True, metavar="URL", help="Ask the archives for this site; repeatable."),
    click.option("--label", "labels", multiple=True, metavar="CODE", help="A Common Crawl language, such as mon.cn."),
)
@click.option("--again", is_flag=True, help="Also read what earlier runs have read.")
@options.workers
@click.option("--cluster", metavar="ADDRESS", help="A Dask scheduler, whose workers read the files.")
@options.network
@options.analysis
def command(
    folder: Path,
    columns: dict[str, Any],
    archives: dict[str, Any],
    network: dict[str, Any],
    analysis: dict[str, Any],
    **choices: Any,
) -> None:
    """Collect pages from archives, corpora and folders.

    It reads WARC and WET files, JSON Lines and Parquet with a text column, HTML and text files, and lists of these,
    and can ask Common Crawl and the Wayback Machine. The same command again resumes.
    """
    if not (choices["sources"] or choices["lists"] or any(archives.values())):
        raise click.UsageError("Name a file, a folder or a URL, or give --common-crawl or --wayback.")

    from inkherd.cli.progress import live_line, stop_on_interrupt
    from inkherd.intake import AnalysisOptions
    from inkherd.mine import Archives, Columns, mine
    from inkherd.net import Network
    from inkherd.store import Collection

    if archives["wayback"] and not archives["sites"]:
        archives["sites"] = _closed_sites(folder, choices["languages"])
    choices |= {"columns": Columns(**columns), "archives": Archives(**archives)}
    choices |= {"network": Network(**network), "analysis": AnalysisOptions(**analysis)}
    with Collection.open(folder, write=True) as collection, stop_on_interrupt() as stop, live_line() as show:
        report = mine(collection, **choices, stop=stop, on_progress=lambda so_far: show(_describe(so_far)))
    _say_ending(report)
    if stop.is_set():
        raise KeyboardInterrupt
    if report.problems:
        raise click.exceptions.Exit(1)


def _closed_sites(folder: Path, languages: tuple[str, ...]) -> list[str]:
    from inkherd.directory import SiteFilter, entries
    from inkherd.store import Collection

    with Collection.open(folder) as collection:
        return [entry.site.url for entry in entries(collection, SiteFilter(languages=languages, status="unreachable"))]


def _describe(report: "Report") -> str:
    rate = report.read / max(report.seconds, 0.001)
    faults = f"; faults: {len(report.problems):,}" if report.problems else ""
    return f"{report.share:.0%}: {report.read:,} pages read, {rate:,.0f} a second; {report.added:,} added{faults}."


def _say_ending(report: "Report") -> None:
    from inkherd import reasons

    say(f"Pages read: {report.read:,}. Added: {report.added:,}.")
    not_added = {"known-url": report.stored["known"], "removed-site": report.stored["removed"], **report.skipped}
    for reason, count in sorted(not_added.items(), key=lambda entry: -entry[1]):
        if count:
            say(f"{count:>12,}  {reasons.explain(reason)}")
    if report.resumed:
        say("What earlier runs had read was not read again (--again does that).")
    for problem in report.problems:
        say(problem)
    if report.unfinished:
        say("Some input is left; the same command goes on.")
