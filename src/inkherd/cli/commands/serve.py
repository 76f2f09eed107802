from pathlib import Path
from typing import Any

import click

from inkherd.cli import options
from inkherd.cli.output import say


@click.command("serve")
@options.collection
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help="Where to listen. Off loopback it is read-only.")
@click.option("--port", type=int, default=8000, metavar="N", help="0 picks a free one.")
@click.option("--open", "open_browser", is_flag=True, help="Open it in your browser, ready for corrections.")
@click.option("--read-only", is_flag=True, help="Take no corrections, even from this machine.")
@click.option(
    "--allow-host", "allowed_hosts", multiple=True, metavar="NAME", help="A host name to publish it under; repeatable."
)
@click.option("--prefix", default="", metavar="PATH", help="The path to publish it under, such as /texts.")
def command(folder: Path, **settings: Any) -> None:
    """Search, browse and read the collection in a browser."""
    from inkherd.web import serve

    serve(folder, say=say, **settings)
