"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def together(*decorators: Decorator) -> Decorator:
    """Several options as one decorator, listed in the order given."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


collection = click.option(
    "-c",
    "--collection",
    "folder",
    type=click.Path(path_type=Path),
    default="collection",
    metavar="FOLDER",
    help="The collection's folder.",
)
languages = click.option(
    "--lang", "languages", multiple=True, metavar="TAG", help="Only this language: bo or mn-Mong (also mn)."
)
topics = click.option("--topic", "topics", multiple=True, metavar="SUBJECT", help="Only this subject; repeatable.")
tables = click.option(
    "--table", "tables", multiple=True, type=EXISTING_FILE, help="A vendor's encoding table; repeatable."
)
models = click.option(
    "--model", "models", multiple=True, type=EXISTING_FILE, help="A subject model from `topics train`; repeatable."
)


def output_format(*choices: str) -> Decorator:
    """`--format`, whose default is the first choice."""
    return click.option(
        "--format",
        "output_format",
        type=click.Choice(choices, case_sensitive=False),
        default=choices[0],
        help="How to print.",
    )
