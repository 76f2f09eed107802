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


def recent_yield(db: Database, minutes: int) -> tuple[int, int]:
    """Pages fetched and kept in the last minutes in which a crawl worked."""
    query = "SELECT total(fetched), total(kept) FROM (SELECT * FROM progress ORDER BY minute DESC LIMIT ?)"
    fetched, kept = db.read(query, (minutes,)).fetchone()
    return int(fetched), int(kept)
