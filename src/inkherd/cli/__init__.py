"""The command line. Each module of `commands` holds one command, and imports the library only when it runs."""

import io
import os
import sys
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import click

from inkherd import __version__
from inkherd.cli import commands
from inkherd.errors import InkherdError

INTERRUPTED = 130


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:  # noqa: ARG002
        return [module.name for module in iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InkherdError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise  # Click ends quietly when `head` has seen enough.
        except OSError as error:
            cause = error.strerror or str(error)
            raise click.ClickException(f"{error.filename}: {cause}." if error.filename else f"{cause}.") from error
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)


@click.group("inkherd", cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(__version__)
def inkherd() -> None:
    """Find, collect and search the web's traditional Mongolian and Tibetan text.

    Start with `inkherd demo`, which needs no network.
    """


def main() -> None:
    # Our matrices are tiny: BLAS threads would only cost start-up time and memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Both scripts must pass through whatever the locale is.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    inkherd(prog_name="inkherd")
