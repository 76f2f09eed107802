"""Counts and records that explain a crawl."""

import json
import sqlite3
from typing import NamedTuple

from inkherd.store import formats
from inkherd.store.database import Database, is_damage
from inkherd.store.hosts import HELD


class HostAccount(NamedTuple):
    name: str
    queued: int
    pages: int
    due: float | None
    failures: int
    waits_for: str | None
    """A reason, also when it is not resting: `starved`, `left-for-crawl` or `outside-sites`."""
    robots_read: bool


class LinkAccount(NamedTuple):
    url: str
    state: int
    tries: int
    reason: str | None
    language: str | None
    topics: list[str]
    targets: list[str]


QUEUED, VISITED, HELD_BACK = range(3)
_QUEUED = "(SELECT count(*) FROM lane JOIN link ON link.lane = lane.id AND state = 0 WHERE lane.host = host.id)"
_LEFT_ALONE = """(SELECT iif(json_extract(value, '$.strategy') = 'discover', 'left-for-crawl', 'starved')
                  FROM note WHERE name = 'goal')"""
_HOSTS = f"""
    SELECT name, {_QUEUED} AS queued, (SELECT count(*) FROM page WHERE page.host = host.id),
           nullif(due, {HELD}), failures, iif(priority IS NULL AND due IS NOT {HELD}, {_LEFT_ALONE}, waits_for),
           EXISTS (SELECT 1 FROM robots WHERE origin IN ('http://' || name, 'https://' || name))
    FROM host
"""


def hosts_with_work(db: Database) -> list[HostAccount]:
    """Those in trouble first, and then the longest queues."""
    hosts = (HostAccount._make(row) for row in db.read(_HOSTS))
    return sorted(
        (host for host in hosts if host.queued), key=lambda host: (not host.failures, -host.queued, host.name)
    )


def host(db: Database, name: str) -> HostAccount | None:
    row = db.read(f"{_HOSTS} WHERE name = ?", (name,)).fetchone()
    return HostAccount._make(row) if row else None


def link(db: Database, url: str) -> LinkAccount | None:
    query = "SELECT url, state, tries, reason, language, topics, targets FROM link WHERE url = ?"
    if not (row := db.read(query, (url,)).fetchone()):
        return None
    return LinkAccount._make([*row[:5], *(json.loads(items or "[]") for items in row[5:])])


def visits_by_reason(db: Database) -> dict[str | None, int]:
    """None counts the URLs whose page is stored, whatever a later visit found."""
    query = """SELECT CASE WHEN state = 1 AND reason IS NULL OR url IN (SELECT url FROM page) THEN NULL
                           WHEN state = 2 THEN 'outside-sites' ELSE reason END, count(*)
               FROM link WHERE state != 0 GROUP BY 1"""
    return dict(db.read(query))


def page_id(db: Database, url: str) -> int | None:
    row = db.read("SELECT id FROM page WHERE url = ?", (url,)).fetchone()
    return int(row[0]) if row else None


def digest(db: Database, page: int) -> str:
    """The SHA-256 that a page's bytes had when they were stored."""
    return str(db.read("SELECT digest FROM page WHERE id = ?", (page,)).fetchone()[0])


def recent_yield(db: Database, minutes: int) -> tuple[int, int]:
    """Pages fetched and kept in the last minutes in which a crawl worked."""
    query = "SELECT total(fetched), total(kept) FROM (SELECT * FROM progress ORDER BY minute DESC LIMIT ?)"
    fetched, kept = db.read(query, (minutes,)).fetchone()
    return int(fetched), int(kept)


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
