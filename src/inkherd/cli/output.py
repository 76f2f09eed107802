"""Print results: JSON Lines for programs, tables for people."""

import re
import shutil
import sys
from collections.abc import Iterable, Mapping, Sequence

# Text from the web must not steer a terminal: C0 and C1 controls, and bidirectional overrides.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_BREAKS = re.compile("[\t\n\N{LINE SEPARATOR}\N{PARAGRAPH SEPARATOR}]")
_GAP = "   "


def plain(text: object) -> str:
    return _CONTROLS.sub("\N{REPLACEMENT CHARACTER}", str(text))


def print_jsonl(records: Iterable[Mapping[str, object]]) -> None:
    from inkherd import jsonl

    sys.stdout.writelines(jsonl.line(record).decode() for record in records)


def one_line(text: object) -> str:
    return _BREAKS.sub(" ", plain(text))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A table that wraps to fit a terminal, and keeps each row on one line in a pipe."""
    from rich.cells import cell_len

    cells = [["" if cell is None else one_line(cell) for cell in row] for row in (headings, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    whole = sum(widths) + len(_GAP) * (len(widths) - 1)
    if sys.stdout.isatty() and whole > shutil.get_terminal_size().columns:
        _print_wrapped(*cells)
        return
    # Rich takes a millisecond for each row.
    head, *lines = (
        _GAP.join(cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        for row in cells
    )
    sys.stdout.writelines(line.rstrip(" ") + "\n" for line in (head, "─" * whole, *lines))


def _print_wrapped(headings: Sequence[str], *rows: Sequence[str]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in headings:
        table.add_column(Text(heading), overflow="fold")
    for row in rows:
        table.add_row(*map(Text, row))
    Console().print(table)


def say(message: str) -> None:
    """Progress and remarks go to standard error, so that results can be piped."""
    sys.stderr.write(plain(message) + "\n")
