from pathlib import Path

import click

from inkherd.cli import options
from inkherd.cli.output import plain
from inkherd.errors import InkherdError

MOST_SHOWN = 20


@click.command("check")
@options.collection
def command(folder: Path) -> None:
    """Verify a collection, and rebuild what is derived from it."""
    from inkherd.maintain.checkup import check
    from inkherd.store import Collection

    with Collection.open(folder, write=True, create=False) as collection:
        report = check(collection)
    for fault in report.faults[:MOST_SHOWN]:
        click.echo(plain(fault))
    if report.faults:
        raise InkherdError(
            f"{folder} has faults ({len(report.faults):,}): if `inkherd reanalyse` leaves any, restore a backup."
        )
    click.echo(f"All {report.pages:,} pages are sound. Sites, duplicates and the search index were rebuilt.")
