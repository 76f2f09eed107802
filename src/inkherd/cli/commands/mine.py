from pathlib import Path
from typing import Any

import click

from inkherd.cli import options
from inkherd.cli.output import say


@click.command("mine")
@click.argument("sources", nargs=-1, required=True, metavar="PATH...")
@options.collection
@options.languages
@options.topics
@options.analysis
def command(
    sources: tuple[str, ...],
    folder: Path,
    languages: tuple[str, ...],
    topics: tuple[str, ...],
    analysis: dict[str, Any],
) -> None:
    """Collect pages from folders of HTML or text."""
    from inkherd.intake import AnalysisOptions
    from inkherd.mine import mine
    from inkherd.store import Collection

    with Collection.open(folder, write=True) as collection:
        report = mine(collection, sources, languages=languages, topics=topics, analysis=AnalysisOptions(**analysis))
    say(f"Read {report.read:,} pages and added {report.added:,}.")
