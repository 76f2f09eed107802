"""The connection to a collection's truth, and its transactions."""

import json
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from inkherd import urls
from inkherd.errors import InkherdError

FILE_NAME = "collection.sqlite"
BUSY_SECONDS = 60
KNOCK_NAME = "knock"
"""A busy writer is nearly always in a transaction, so a reader with a label to set asks it for a pause."""
KNOCK_SECONDS = 0.15


def uri(path: Path, *, read_only: bool = False) -> str:
    path = path.resolve()
    if not os.access(path.parent, os.W_OK):
        # On read-only media there is no room for SQLite's shared memory. But `immutable` would ignore a log,
        # which holds the last commits of a killed run, or of a crawl that another user has going.
        has_log = path.with_name(f"{path.name}-wal").exists()
        return path.as_uri() + ("?mode=ro" if has_log else "?immutable=1")
    return path.as_uri() + ("?mode=ro" if read_only else "")


def connect(address: str, *, busy_seconds: float = BUSY_SECONDS) -> sqlite3.Connection:
    db = sqlite3.connect(address, uri=True, timeout=busy_seconds, isolation_level=None)
    try:
        db.executescript("PRAGMA synchronous = NORMAL; PRAGMA cache_size = -16000; PRAGMA wal_autocheckpoint = 4000")
    except sqlite3.Error:
        db.close()
        raise
    except UnicodeDecodeError as error:  # SQLite's own message quoted the damaged bytes.
        db.close()
        raise sqlite3.DatabaseError("malformed schema") from error
    return db


def use_log(db: sqlite3.Connection) -> None:
    """Turn on the write-ahead log. When two try that at once, SQLite fails one of them instead of making it wait."""
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            db.execute("PRAGMA main.journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if _code_of(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def is_damage(error: sqlite3.Error) -> bool:
    return _code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _code_of(error: sqlite3.Error) -> int:
    if str(error).startswith(("Could not decode to UTF-8", "no such table", "no such column", "malformed")):
        return sqlite3.SQLITE_CORRUPT
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def explain(error: sqlite3.Error, folder: Path) -> InkherdError | None:
    """What the user should hear of a database error, or None if it is a bug of ours."""
    cause = {
        sqlite3.SQLITE_FULL: "The disk of {} is full: make room and run the command again; what was stored is sound.",
        sqlite3.SQLITE_IOERR: "The disk of {} is full or failing: make room or check it, and run the command again.",
        sqlite3.SQLITE_NOTADB: "{} is not an inkherd collection: its database file is something else.",
        sqlite3.SQLITE_CORRUPT: "A database in {} is damaged: if `inkherd check` cannot mend it, restore a backup.",
        sqlite3.SQLITE_READONLY: "{} is read-only.",
        sqlite3.SQLITE_CANTOPEN: "The database in {} cannot be opened: check the folder's permissions and free space.",
        sqlite3.SQLITE_BUSY: "Another program keeps {} locked: try again when it has finished.",
    }.get(_code_of(error))
    return InkherdError(cause.format(folder)) if cause else None


class Database:
    """Writes gather in one transaction until `commit`. Each transaction has the next revision number."""

    def __init__(self, path: Path, *, is_writer: bool) -> None:
        self._knock = path.with_name(KNOCK_NAME)
        self._is_writer = is_writer
        self.connection = connect(uri(path))
        self.read = self.connection.execute
        self._revision = 0
        self._touched: set[int] = set()

    def begin(self) -> int:
        """Open the transaction if it is not open, and return its revision."""
        if not self.connection.in_transaction:
            if not self._is_writer and os.access(self._knock.parent, os.W_OK):
                self._knock.touch()
            self.connection.execute("BEGIN IMMEDIATE")
            if not self._is_writer:
                self._knock.unlink(missing_ok=True)
            self._revision = self.note("revision") + 1
        return self._revision

    def write(self, sql: str, parameters: Any = ()) -> sqlite3.Cursor:
        self.begin()
        return self.connection.execute(sql, parameters)

    def touch(self, host: int) -> None:
        """Mark what is derived from a host's pages as out of date."""
        self.begin()
        self._touched.add(host)

    def commit(self) -> None:
        if self._touched:
            changed = [(self._revision, host) for host in self._touched]
            self.connection.executemany("UPDATE host SET revision = ? WHERE id = ?", changed)
            self.set_note("revision", self._revision)
            self._touched.clear()
        self.connection.commit()
        if self._is_writer and self._knock.exists():
            time.sleep(KNOCK_SECONDS)
            self._knock.unlink(missing_ok=True)

    @contextmanager
    def tolerating_damage(self) -> Iterator[None]:
        """Stored text that is no longer UTF-8 is read with replacement characters, to be reported or replaced."""
        self.connection.text_factory = lambda data: data.decode(errors="replace")
        try:
            yield
        finally:
            self.connection.text_factory = str

    def host_id(self, name: str) -> int:
        """The id of a host (with its port), which is added if new."""
        if row := self.read("SELECT id FROM host WHERE name = ?", (name,)).fetchone():
            return int(row[0])
        domain = urls.domain_of(urls.hostname(f"http://{name}/")) if name else ""
        return self.write("INSERT INTO host (name, domain) VALUES (?, ?)", (name, domain)).lastrowid or 0

    def note(self, name: str, default: Any = None) -> Any:
        row = self.read("SELECT value FROM note WHERE name = ?", (name,)).fetchone()
        return json.loads(row[0]) if row else default

    def set_note(self, name: str, value: object) -> None:
        self.write("INSERT OR REPLACE INTO note VALUES (?, ?)", (name, json.dumps(value)))
