"""`inkherd models`: the files that the package's training code derives from data."""

from pathlib import Path

import click

from inkherd.cli.output import say


@click.group("models")
def command() -> None:
    """Rebuild the shipped models (for developers)."""


@command.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--only", multiple=True, metavar="MODEL", help="Only this model, such as bo/subjects; repeatable.")
def rebuild(data: Path, only: tuple[str, ...]) -> None:
    """Train every shipped model on the folder DATA.

    The new files replace those in the installed package.
    """
    from inkherd.topics import rebuild

    for name in rebuild.rebuild(data, only):
        say(f"Rebuilt {name}.")
