"""Counts and records that explain a crawl."""

import json
from typing import NamedTuple

from inkherd.store.database import Database
from inkherd.store.hosts import HELD


class HostAccount(NamedTuple):
    name: str
    queued: int
    pages: int
    due: float | None
    failures: int
    waits_for: str | None
    """A reason, also when it is not resting: `starved` or `outside-sites`."""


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
_HOSTS = f"""
    SELECT name, {_QUEUED} AS queued, (SELECT count(*) FROM page WHERE page.host = host.id),
           nullif(due, {HELD}), failures, iif(priority IS NULL AND due IS NOT {HELD}, 'starved', waits_for)
    FROM host
"""


def hosts_with_work(db: Database) -> list[HostAccount]:
    """Those in trouble first, and then the longest queues."""
    query = f"SELECT * FROM ({_HOSTS}) WHERE queued ORDER BY failures = 0, queued DESC, name"
    return list(map(HostAccount._make, db.read(query)))


def host(db: Database, name: str) -> HostAccount | None:
    row = db.read(f"{_HOSTS} WHERE name = ?", (name,)).fetchone()
    return HostAccount._make(row) if row else None


def link(db: Database, url: str) -> LinkAccount | None:
    query = "SELECT url, state, tries, reason, language, topics, targets FROM link WHERE url = ?"
    if not (row := db.read(query, (url,)).fetchone()):
        return None
    return LinkAccount._make([*row[:5], *(json.loads(items or "[]") for items in row[5:])])


def visits_by_reason(db: Database) -> dict[str | None, int]:
    """None counts the visits whose page was stored."""
    query = "SELECT iif(state = 2, 'outside-sites', reason), count(*) FROM link WHERE state != 0 GROUP BY 1"
    return dict(db.read(query))


def page_id(db: Database, url: str) -> int | None:
    row = db.read("SELECT id FROM page WHERE url = ?", (url,)).fetchone()
    return int(row[0]) if row else None


def recent_yield(db: Database, minutes: int) -> tuple[int, int]:
    """Pages fetched and kept in the last minutes in which a crawl worked."""
    query = "SELECT total(fetched), total(kept) FROM (SELECT * FROM progress ORDER BY minute DESC LIMIT ?)"
    fetched, kept = db.read(query, (minutes,)).fetchone()
    return int(fetched), int(kept)


def faults(db: Database) -> list[str]:
    """What SQLite finds wrong with the file, and rows that have lost their partners."""
    found = [f"The database is damaged: {line}" for (line,) in db.read("PRAGMA integrity_check(5)") if line != "ok"]
    orphans = {
        "pages without their text": "page WHERE id NOT IN (SELECT page FROM page_text)",
        "pages without their host": "page WHERE host NOT IN (SELECT id FROM host)",
        "queued URLs without their lane": "link WHERE state = 0 AND lane NOT IN (SELECT id FROM lane)",
    }
    for what, rows in orphans.items():
        if not found and (count := db.read(f"SELECT count(*) FROM {rows}").fetchone()[0]):
            found.append(f"There are {what}: {count:,}.")
    return found
