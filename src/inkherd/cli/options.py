"""Options that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def grouped(name: str, *decorators: Decorator) -> Decorator:
    """Several options as one decorator. The command gets their values as one dictionary, under `name`."""

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(command)
        def gather(**values: Any) -> Any:
            return command(**{name: {member: values.pop(member) for member in members}}, **values)

        for decorator in reversed(decorators):
            decorator(gather)
        members = [option.name for option in gather.__click_params__[-len(decorators) :]]  # type: ignore[attr-defined]
        return gather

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
workers = click.option(
    "--workers", type=click.IntRange(min=1), metavar="N", help="Processes that read pages. By default, as many as pay."
)
method = click.option(
    "--method",
    type=click.Choice(["best", "bayes"], case_sensitive=False),
    help="The shipped subject model: best (the default), or the paper's naive Bayes.",
)
analysis = grouped(
    "analysis",
    click.option("--threshold", type=float, metavar="SHARE", help="The share of script codes that makes a page ours."),
    click.option(
        "--test",
        type=click.Choice(["codes", "morphemes"], case_sensitive=False),
        help="Judge a page by its share of codes (the default), or by its common morphemes.",
    ),
    tables,
    models,
    method,
)
"""The fields of `intake.AnalysisOptions`."""
network = grouped(
    "network",
    click.option("--proxy", metavar="URL", help="An HTTP or SOCKS proxy, which also resolves names."),
    click.option("--timeout", type=float, default=30.0, metavar="SECONDS", help="The most for one whole request."),
    click.option("--contact", metavar="TEXT", help="Your URL or e-mail address, shown to sites in the User-Agent."),
    click.option("--allow-private", is_flag=True, help="Also fetch from private and loopback addresses."),
    click.option("--insecure", is_flag=True, help="Accept bad certificates and old TLS."),
)
"""The fields of `net.Network`."""
limits = grouped(
    "limits",
    click.option("--delay", type=float, default=1.0, metavar="SECONDS", help="The least between requests to one host."),
    click.option("--max-pages", type=int, metavar="N", help="Stop after this many requests, robots.txt aside."),
    click.option("--max-time", type=float, metavar="SECONDS", help="Stop after this long."),
)
"""The fields of `crawl.Limits`."""


def output_format(*choices: str) -> Decorator:
    """`--format`, whose default is the first choice."""
    return click.option(
        "--format",
        "output_format",
        type=click.Choice(choices, case_sensitive=False),
        default=choices[0],
        help="How to print.",
    )
