"""Find what is damaged in a collection's database."""

import sqlite3

from inkherd.store import formats
from inkherd.store.database import Database, is_damage


def faults(db: Database) -> list[str]:
    """What SQLite finds wrong with the file, and rows that have lost their partners."""
    try:
        report = [line for (line,) in db.read("PRAGMA integrity_check(5)") if line != "ok"]
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        report = [str(error)]
    if report:
        return [f"The database is damaged: {line.splitlines()[-1]}." for line in report]
    if missing := formats.missing_parts(db.connection):
        return [f"The database lacks {', '.join(missing[:5])}."]
    orphans = {
        "pages without their text": "page WHERE id NOT IN (SELECT page FROM page_text)",
        "pages without their host": "page WHERE host NOT IN (SELECT id FROM host)",
        "queued URLs without their lane": "link WHERE state = 0 AND lane NOT IN (SELECT id FROM lane)",
    }
    counts = {what: db.read(f"SELECT count(*) FROM {rows}").fetchone()[0] for what, rows in orphans.items()}
    return [f"There are {what}: {count:,}." for what, count in counts.items() if count]


def unreadable_pages(db: Database) -> list[str]:
    """The URLs of pages whose analysis no longer reads as text and JSON. Call it while `tolerating_damage`."""
    query = """SELECT url, json_valid(shares) AND json_valid(topics) AND json_valid(scores) AND json_valid(filings),
                      title || site_name || text, CAST(title || site_name || text AS BLOB)
               FROM page JOIN page_text ON page = id"""
    return [url for url, is_json, text, stored in db.read(query) if not is_json or text.encode() != stored]


def damaged_text(url: str) -> str:
    return f"The text of {url} is damaged: `inkherd reanalyse` restores it."
