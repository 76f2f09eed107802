"""The command line. Each module of `commands` holds one command, and imports the library only when it runs."""

import gc
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import click

from inkherd import __version__
from inkherd.cli import commands
from inkherd.cli.output import one_line
from inkherd.errors import InkherdError

INTERRUPTED = 130
_UNHELPFUL = ("Got unexpected extra", "No such command")
"""Click's messages that leave the user with no next step."""


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:  # noqa: ARG002
        return [module.name for module in iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in (names := self.list_commands(ctx)):
            from difflib import get_close_matches

            if not ctx.resilient_parsing and (close := get_close_matches(cmd_name, names, 1)):
                ctx.fail(f"No such command {cmd_name!r}: did you mean {close[0]!r}?")
            return None
        command: click.Command = import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _in_one_sentence():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _in_one_sentence():
            result = super().invoke(ctx)
            sys.stdout.flush()  # Left to Python's exit, a closed pipe or a full disk would show as a crash.
            return result


class _Refusal(click.ClickException):
    def __init__(self, *lines: object, exit_code: int = 1) -> None:
        super().__init__("\n".join(map(one_line, lines)))  # A line may quote a file or a page.
        self.exit_code = exit_code  # type: ignore[misc]


@contextmanager
def _in_one_sentence() -> Iterator[None]:
    try:
        yield
    except (BrokenPipeError, click.exceptions.NoArgsIsHelpError):
        raise  # Click ends quietly when `head` has seen enough.
    except click.UsageError as error:
        message = error.format_message()
        if error.ctx and message.startswith(_UNHELPFUL) and not message.endswith("?"):
            message = f"{message.removesuffix('.')}: see `{error.ctx.command_path} --help`."
        raise _Refusal(message, exit_code=error.exit_code) from error
    except InkherdError as error:
        raise _Refusal(*error.args) from error
    except OSError as error:
        cause = error.strerror or str(error)
        raise _Refusal(f"{error.filename}: {cause}." if error.filename else f"{cause}.") from error
    except UnicodeEncodeError as error:
        raise _Refusal(f'"{error.object[:80]}" holds bytes that are no text in this terminal.') from error
    except MemoryError as error:
        raise _Refusal("There is not enough memory: free some, and run the command again.") from error
    except KeyboardInterrupt:
        raise click.exceptions.Exit(INTERRUPTED) from None


@click.group("inkherd", cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(__version__)
def inkherd() -> None:
    """Find, collect and search the web's traditional Mongolian and Tibetan text.

    Start with `inkherd demo`, which needs no network.
    """


def main() -> None:
    # Our matrices are tiny: BLAS threads would only cost start-up time and memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Pages make many small objects and few cycles.
    gc.set_threshold(20_000)
    # Both scripts must pass through whatever the locale is.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        inkherd(prog_name="inkherd")
    finally:
        _drop_unwritable_output()


def _drop_unwritable_output() -> None:
    """After an error, which has been reported, Python would try the output again and add a report of its own."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
