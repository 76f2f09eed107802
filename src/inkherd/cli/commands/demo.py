import shlex
import sys
from contextlib import ExitStack
from pathlib import Path

import click

from inkherd.cli.output import say
from inkherd.errors import InkherdError


@click.command("demo")
@click.option(
    "-c",
    "--collection",
    "folder",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="Keep the demo's collection in this new folder. Otherwise it leaves nothing behind.",
)
@click.option("--serve/--no-serve", default=None, help="End by opening the web interface. By default, it asks.")
@click.pass_context
def command(ctx: click.Context, folder: Path | None, serve: bool | None) -> None:
    """Try the real commands on a small made-up web, with no network."""
    from tempfile import TemporaryDirectory

    from inkherd.demo.server import serving
    from inkherd.demo.tour import steps
    from inkherd.demo.web import MadeUpWeb

    if folder and folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise InkherdError(f"{folder} is in use, and made-up pages must not mix with real ones: name a new folder.")

    def run(remark: str, *words: str) -> None:
        click.secho(f"\n{remark}", bold=True)
        click.secho(f"$ inkherd {shlex.join(words)}", fg="cyan")
        ctx.find_root().command.main([*words, "-c", str(collection)], "inkherd", standalone_mode=False)
        sys.stdout.flush()

    with ExitStack() as resources:
        scratch = Path(resources.enter_context(TemporaryDirectory(prefix="inkherd-demo-")))
        collection = folder or scratch / "collection"
        with serving(MadeUpWeb().answer) as address:
            for remark, words in steps(address, scratch):
                run(remark, *words)
        if serve is None:
            serve = sys.stdin.isatty() and click.confirm("\nOpen the collection in your browser?", default=True)
        if serve:
            run("The same, in a browser.", "serve", "--open", "--port", "0")
    if folder:
        say(f"\nThe collection is in {folder}. To browse it: inkherd serve --open -c {shlex.quote(str(folder))}")
    else:
        say("\nTo keep the demo's collection and try other commands on it: inkherd demo -c demo")
