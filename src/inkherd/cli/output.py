"""Print results: JSON Lines for programs, tables for people."""

import re
import sys
from collections.abc import Iterable, Mapping, Sequence

# Text from the web must not steer a terminal: C0 and C1 controls, and bidirectional overrides.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def plain(text: object) -> str:
    return _CONTROLS.sub("\N{REPLACEMENT CHARACTER}", str(text))


def print_jsonl(records: Iterable[Mapping[str, object]]) -> None:
    from inkherd import jsonl

    sys.stdout.writelines(jsonl.line(record).decode() for record in records)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], title: str | None = None) -> None:
    """A table that wraps to fit a terminal, and keeps each row on one line in a pipe."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(title=title, title_justify="left", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in headings:
        table.add_column(heading, overflow="fold")
    for row in rows:
        table.add_row(*(Text("" if cell is None else plain(cell)) for cell in row))
    Console(width=None if sys.stdout.isatty() else 10_000).print(table)


def say(message: str) -> None:
    """Progress and remarks go to standard error, so that results can be piped."""
    sys.stderr.write(plain(message) + "\n")
