"""Create a collection's database, recognise one, and bring an older format up to date."""

import json
import sqlite3
import uuid
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from inkherd.errors import InkherdError

APPLICATION_ID = int.from_bytes(b"inkh")
FORMAT_VERSION = 1
MIGRATIONS: Mapping[int, str] = {}
"""For each older version, the SQL that turns it into the next."""


def is_blank(db: sqlite3.Connection) -> bool:
    return db.execute("SELECT 1 FROM sqlite_schema").fetchone() is None


def create(db: sqlite3.Connection) -> None:
    """All in one transaction, so that a kill leaves either a collection or a blank file."""
    db.executescript(f"""
        PRAGMA page_size = 8192;
        PRAGMA journal_mode = WAL;
        BEGIN IMMEDIATE;
        {_schema()}
        INSERT INTO note VALUES ('identity', '{json.dumps(uuid.uuid4().hex)}'), ('revision', '0');
        PRAGMA application_id = {APPLICATION_ID};
        PRAGMA user_version = {FORMAT_VERSION};
        COMMIT;
    """)


def verify_and_migrate(db: sqlite3.Connection, folder: Path) -> None:
    if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise InkherdError(f"{folder} is not an inkherd collection: its database belongs to another program.")
    version = db.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT_VERSION:
        raise InkherdError(
            f"{folder} has format {version}, and this inkherd reads up to {FORMAT_VERSION}: install a newer inkherd."
        )
    if version != FORMAT_VERSION and version not in MIGRATIONS:
        raise InkherdError(f"{folder} has format {version}, which no inkherd writes: restore a backup.")
    for older in range(version, FORMAT_VERSION):
        db.executescript(f"BEGIN IMMEDIATE; {MIGRATIONS[older]}; PRAGMA user_version = {older + 1}; COMMIT;")


def missing_parts(db: sqlite3.Connection) -> list[str]:
    """The tables, columns and indexes that a new collection has and this one lacks."""
    query = """SELECT name FROM sqlite_schema UNION
               SELECT t.name || '.' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c"""
    with closing(sqlite3.connect(":memory:")) as new:
        new.executescript(_schema())
        return sorted(name for (name,) in set(new.execute(query)) - set(db.execute(query)))


def _schema() -> str:
    return Path(__file__).with_name("schema.sql").read_text("utf-8")
