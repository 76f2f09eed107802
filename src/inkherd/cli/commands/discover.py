from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from inkherd.cli import options

if TYPE_CHECKING:
    from inkherd.discover import Discovery

SOURCES = ("searxng", "qianfan", "serpapi", "wikipedia", "result_pages", "seed_files")
HEADINGS = ("Source", "Language", "Encoding", "Requests", "Hits", "Hidden", "Hosts", "New hosts")


@click.command("discover")
@options.collection
@click.option("--searxng", metavar="URL", help="Ask this SearXNG instance.")
@click.option(
    "--engines",
    multiple=True,
    metavar="NAMES",
    help="Its engines to ask, with commas between. By default: google, baidu, 360search, sogou and bing.",
)
@click.option("--qianfan", is_flag=True, help="Ask Baidu's API, with the key in QIANFAN_API_KEY.")
@click.option("--serpapi", is_flag=True, help="Ask Google and Baidu through SerpApi, with the key in SERPAPI_API_KEY.")
@click.option("--wikipedia", is_flag=True, help="Try Wikipedia's outside links.")
@click.option(
    "--results",
    "result_pages",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="A Baidu or 360 result page that you saved, or a folder of them; repeatable.",
)
@click.option("--seeds", "seed_files", multiple=True, type=options.EXISTING_FILE, help="A file of URLs; repeatable.")
@options.languages
@options.topics
@click.option("--pages-per-site", type=int, metavar="N", help="The pages to spend on each site.  [default: 5]")
@click.option(
    "--max-queries", type=int, metavar="N", help="The most requests to each engine. Each has its own default."
)
@options.limits
@options.network
@options.analysis
@options.workers
@options.output_format("table", "jsonl")
def command(
    folder: Path,
    limits: dict[str, Any],
    network: dict[str, Any],
    analysis: dict[str, Any],
    output_format: str,
    **choices: Any,
) -> None:
    """Find sites through search engines and links.

    It fetches a few pages of each site, and prints what each source yielded; `crawl` then collects the sites. The same
    command again finds what is new.
    """
    from inkherd.cli.crawling import describe
    from inkherd.cli.output import say
    from inkherd.cli.progress import live_line, stop_on_interrupt
    from inkherd.crawl import Limits
    from inkherd.discover import NO_SOURCE, discover
    from inkherd.errors import InkherdError
    from inkherd.intake import AnalysisOptions
    from inkherd.net import Network
    from inkherd.store import Collection

    choices = {name: value for name, value in choices.items() if value is not None}
    choices |= {"limits": Limits(**limits), "network": Network(**network), "analysis": AnalysisOptions(**analysis)}
    has_source = any(map(choices.get, SOURCES))
    if not has_source and not folder.exists():
        raise InkherdError(*NO_SOURCE.splitlines())
    with Collection.open(folder, write=True) as collection, stop_on_interrupt() as stop, live_line() as show:
        found = discover(collection, **choices, stop=stop, on_progress=lambda now: show(describe(now)), on_problem=say)
    _present(found, output_format, folder)
    if not has_source:
        say("No source was given, so only links were followed: `inkherd discover --help` lists the sources.")
    if found.progress.ending == "interrupted":
        raise KeyboardInterrupt


def _present(found: "Discovery", output_format: str, folder: Path) -> None:
    from dataclasses import asdict, astuple

    from inkherd.cli.crawling import ENDINGS, option_for
    from inkherd.cli.output import print_jsonl, print_table, say

    if output_format == "jsonl":
        print_jsonl(map(asdict, found.yields))
    elif found.yields:
        print_table(HEADINGS, map(astuple, found.yields))
    progress, where = found.progress, option_for(folder)
    new, known = len(found.new_sites), found.known_sites
    say(f"New sites: {new:,}. Known before: {known:,}. Pages fetched: {progress.fetched:,}.")
    if progress.ending:
        say(ENDINGS[progress.ending])
    if new or known:
        say(f"`inkherd sites{where}` lists them, and `inkherd crawl{where}` collects them.")
    else:
        say(f"`inkherd status{where}` says what became of the leads.")
