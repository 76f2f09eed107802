"""Work out what depends on other pages: site roots, repeated text and duplicates.

The results depend on which pages are stored, never on the order in which they came.
"""

import sqlite3
import uuid
from pathlib import Path

from inkherd.store.derive.documents import derive_domain, regroup_duplicates


def derive(db: sqlite3.Connection, basis: str) -> None:
    """Redo each domain that changed, in one transaction, which other readers wait for."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        now = int(db.execute("SELECT value FROM note WHERE name = 'revision'").fetchone()[0])
        caught_up, revision = _start(db, basis, now)
        if caught_up == now:
            return
        changed = "SELECT DISTINCT domain FROM host WHERE revision > ? AND revision > 0"
        for (domain,) in db.execute(changed, (caught_up,)).fetchall():
            derive_domain(db, domain, revision + 1)
        if db.execute("SELECT 1 FROM document WHERE revision > ?", (revision,)).fetchone():
            revision += 1
            regroup_duplicates(db, revision)
        db.execute("UPDATE state SET caught_up = ?, revision = ?", (now, revision))


def _start(db: sqlite3.Connection, basis: str, now: int) -> tuple[int, int]:
    """How far the derived tables have come; they start afresh if they belong to anything else."""
    tables = [name for (name,) in db.execute("SELECT name FROM main.sqlite_schema WHERE type = 'table'")]
    sound = "SELECT caught_up, revision FROM state WHERE basis = ? AND caught_up <= ?"
    if "state" in tables and (state := db.execute(sound, (basis, now)).fetchone()):
        return state[0], state[1]
    for table in tables:
        db.execute(f'DROP TABLE main."{table}"')
    # Not executescript, which would end the transaction.
    for statement in Path(__file__).with_name("schema.sql").read_text("utf-8").split(";"):
        db.execute(statement)
    db.execute("INSERT INTO state VALUES (?, 0, ?, 0)", (basis, uuid.uuid4().hex))
    return 0, 0
