"""Write docs/commands.md from the commands' own help."""

from pathlib import Path

import click

from inkherd.cli import inkherd

PATH = Path(__file__).parents[2] / "docs" / "commands.md"
OPENING = """# Commands

This page is the commands' own `--help`; `make docs` writes it. Results go to standard output and progress to standard
error. A run that ends at a limit exits with 0, a mistake with 1 or 2, and Ctrl-C with 130.
"""


def sections(command, name, parent=None):
    context = command.context_class(command, parent, name, terminal_width=110, **command.context_settings)
    yield f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"
    if isinstance(command, click.Group):
        for inner in command.list_commands(context):
            yield from sections(command.get_command(context, inner), inner, context)


def reference():
    return "\n".join([OPENING, *sections(inkherd, "inkherd")])


if __name__ == "__main__":
    PATH.write_text(reference(), encoding="utf-8", newline="\n")
