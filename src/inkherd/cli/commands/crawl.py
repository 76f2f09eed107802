from pathlib import Path
from typing import Any

import click

from inkherd.cli import options


@click.command("crawl")
@click.argument("seeds", nargs=-1, metavar="[URL]...")
@options.collection
@click.option("--seeds", "seed_files", multiple=True, type=options.EXISTING_FILE, help="A file of URLs; repeatable.")
@options.languages
@options.topics
@click.option("--stay", is_flag=True, help="Keep to the seeds' sites.")
@click.option("--refresh", is_flag=True, help="Look at home pages, lists, feeds and sitemaps again, for what is new.")
@click.option(
    "--strategy",
    type=click.Choice(["best", "breadth"], case_sensitive=False),
    default="best",
    help="Best first, or the first paper's breadth first.",
)
@options.limits
@options.network
@options.analysis
@options.workers
def command(
    folder: Path,
    limits: dict[str, Any],
    network: dict[str, Any],
    analysis: dict[str, Any],
    **choices: Any,
) -> None:
    """Collect pages, from seed URLs outward.

    With no URL, it collects the sites that the collection already knows. The same command again resumes.
    """
    from inkherd.cli.crawling import describe, say_ending
    from inkherd.cli.progress import live_line, stop_on_interrupt
    from inkherd.crawl import Limits, crawl
    from inkherd.intake import AnalysisOptions
    from inkherd.net import Network
    from inkherd.store import Collection

    choices |= {"limits": Limits(**limits), "network": Network(**network), "analysis": AnalysisOptions(**analysis)}
    has_seeds = bool(choices["seeds"] or choices["seed_files"])
    opened = Collection.open(folder, write=True, create=has_seeds)
    with opened as collection, stop_on_interrupt() as stop, live_line() as show:
        report = crawl(collection, **choices, stop=stop, on_progress=lambda progress: show(describe(progress)))
    say_ending(report, folder)
    if report.ending == "interrupted":
        raise KeyboardInterrupt
