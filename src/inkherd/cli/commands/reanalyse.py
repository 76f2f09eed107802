from pathlib import Path
from typing import Any

import click

from inkherd.cli import options
from inkherd.cli.output import say


@click.command("reanalyse")
@options.collection
@options.analysis
@click.option("--defaults", is_flag=True, help="First forget the collection's own settings, tables and models.")
@options.workers
def command(folder: Path, analysis: dict[str, Any], defaults: bool, workers: int | None) -> None:
    """Read the stored pages again, without fetching.

    Use it after an upgrade, with a new encoding table, or to classify with another subject model.
    """
    from inkherd.cli.progress import live_line, stop_on_interrupt
    from inkherd.intake import AnalysisOptions
    from inkherd.maintain.reanalysis import Reanalysis, reanalyse
    from inkherd.store import Collection

    def describe(progress: Reanalysis) -> str:
        return f"{progress.done:,} of {progress.total:,} pages read; {progress.changed:,} changed."

    opened = Collection.open(folder, write=True, create=False)
    with opened as collection, stop_on_interrupt() as stop, live_line() as show:
        report = reanalyse(
            collection,
            analysis=AnalysisOptions(**analysis),
            defaults=defaults,
            workers=workers,
            stop=stop,
            on_progress=lambda progress: show(describe(progress)),
        )
    say(describe(report))
    if report.skipped:
        say(f"Left as they were, since their bytes are damaged or break the parser: {report.skipped:,}.")
    if report.done < report.total:
        say("Interrupted; the same command goes on.")
        raise KeyboardInterrupt
