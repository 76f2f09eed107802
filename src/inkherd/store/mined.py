"""How far `mine` has read each piece of its input. A mark commits together with the pages found before it."""

import json
from typing import Any, NamedTuple

from inkherd.store.database import Database


class Mark(NamedTuple):
    position: Any = None
    """Where to go on, in the terms of the piece's reader; None at the start."""
    finished: bool = False
    problems: tuple[str, ...] = ()


def mark_of(database: Database, piece: bytes) -> Mark:
    row = database.read("SELECT position, finished, problems FROM mined WHERE piece = ?", (piece,)).fetchone()
    return Mark(json.loads(row[0]), bool(row[1]), tuple(json.loads(row[2]))) if row else Mark()


def commit_mark(database: Database, piece: bytes, mark: Mark) -> None:
    row = (piece, json.dumps(mark.position), mark.finished, json.dumps(mark.problems))
    database.write("INSERT OR REPLACE INTO mined VALUES (?, ?, ?, ?)", row)
    database.commit()
    # Mining never reads back what it has stored, so a cache of it would only grow with the input.
    database.read("PRAGMA shrink_memory")
