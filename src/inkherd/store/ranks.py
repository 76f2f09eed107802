"""A rank list as a small database of its own, so that a million rows are read once."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from inkherd.errors import InkherdError
from inkherd.store import database


class RankList(NamedTuple):
    name: str
    date: str
    """YYYY-MM-DD."""
    size: int
    buckets: bool
    """A rank of 1000 means "among the first 1000"."""


def write(path: Path, name: str, date: str, ranks: dict[str, int], *, buckets: bool) -> RankList:
    """`path` must not exist yet."""
    about = RankList(name, date, len(ranks), buckets)
    try:
        with closing(sqlite3.connect(path)) as db, db:
            db.executescript(
                """PRAGMA journal_mode = OFF;
                   CREATE TABLE about (name TEXT, date TEXT, size INTEGER, buckets INTEGER);
                   CREATE TABLE rank (host TEXT PRIMARY KEY, rank INTEGER NOT NULL) WITHOUT ROWID"""
            )
            db.execute("INSERT INTO about VALUES (?, ?, ?, ?)", about)
            db.executemany("INSERT INTO rank VALUES (?, ?)", ((host, ranks[host]) for host in sorted(ranks)))
    except sqlite3.Error as error:
        raise database.explain(error, path.parent) or error from None
    return about


def look_up(path: Path, hosts: Iterable[str]) -> tuple[RankList, dict[str, int]]:
    """The list's description, and the ranks of those hosts that it holds."""
    try:
        with closing(database.connect(database.uri(path, read_only=True))) as db:
            name, date, size, buckets = db.execute("SELECT * FROM about").fetchone()
            rows = (db.execute("SELECT host, rank FROM rank WHERE host = ?", (host,)).fetchone() for host in hosts)
            return RankList(name, date, size, bool(buckets)), dict(filter(None, rows))
    except sqlite3.DatabaseError as error:
        raise InkherdError(f"{path} is damaged: give `inkherd reference` the list again.") from error
