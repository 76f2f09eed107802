"""Every URL that a crawl knows: the queue, in lanes, and what each visit showed."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

import orjson

from inkherd import urls
from inkherd.store.database import Database

Level = Literal["lane", "host", "domain"]
"""What a tally counts for."""
TallyRow = tuple[float, float, int, int]


class Lead(NamedTuple):
    """A URL to queue."""

    url: str
    promise: float
    """The chance, from 0 to 1, that fetching it pays."""
    distance: int = 0
    """Pages in other languages on the way to it."""
    redirects: int = 0
    found_by: str | None = None


class Queued(NamedTuple):
    id: int
    url: str
    lane: int
    promise: float
    distance: int
    redirects: int
    found_by: str | None
    tries: int
    detour: str | None
    etag: str | None
    last_modified: str | None
    visited_at: float | None


class Visit(NamedTuple):
    """What became of a URL. `at` is None when it was refused without a request."""

    at: float | None
    reason: str | None
    kind: str | None = None
    language: str | None = None
    topics: Sequence[str] = ()
    targets: Sequence[str] = ()
    etag: str | None = None
    last_modified: str | None = None


class Links:
    def __init__(self, database: Database) -> None:
        self._db = database

    def lanes(self, host: int) -> list[tuple[int, str, float]]:
        """Id, pattern, and the promise of the best queued URL or 0."""
        query = """SELECT id, pattern, coalesce((SELECT max(promise) FROM link WHERE lane = lane.id AND state = 0), 0)
                   FROM lane WHERE host = ?"""
        return self._db.read(query, (host,)).fetchall()

    def add_lane(self, host: int, pattern: str) -> int:
        return self._db.write("INSERT INTO lane (host, pattern) VALUES (?, ?)", (host, pattern)).lastrowid or 0

    def add(self, lead: Lead, host: int, lane: int, via: int | None) -> bool:
        """Queue a URL, or raise its promise if it is still waiting. Says whether it did either."""
        upsert = """INSERT INTO link (url, promise, distance, redirects, found_by, host, lane, via)
                    VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (url) DO UPDATE
                    SET promise = excluded.promise, distance = min(distance, excluded.distance), via = excluded.via
                    WHERE state != 1 AND tries = 0 AND promise < excluded.promise"""
        return self._db.write(upsert, (*lead, host, lane, via)).rowcount > 0

    def first(self, lane: int) -> Queued | None:
        row = self._db.read(_FIRST, (lane,)).fetchone()
        return Queued._make(row) if row else None

    def last(self, lane: int) -> Queued | None:
        """Of the URLs that promise most, the one that was found last."""
        row = self._db.read(_LAST, (lane, self.best_promise(lane))).fetchone()
        return Queued._make(row) if row else None

    def best_promise(self, lane: int) -> float:
        return self._db.read("SELECT max(promise) FROM link WHERE lane = ? AND state = 0", (lane,)).fetchone()[0] or 0.0

    def close(self, link: Queued, host: int, visit: Visit) -> None:
        front = urls.front_of(link.url)
        self._db.write(
            """UPDATE link SET state = 1, tries = 0, detour = NULL, front = ?, visited_at = ?, reason = ?, kind = ?,
               language = ?, topics = ?, targets = ?, etag = ?, last_modified = ? WHERE id = ?""",
            (front, *visit[:4], _json(visit.topics), _json(visit.targets), visit.etag, visit.last_modified, link.id),
        )
        if front or link.redirects:  # These decide where a site's root is.
            self._db.touch(host)

    def close_as_before(self, link: Queued, now: float) -> None:
        """A second visit brought no page, so the first one's record stands."""
        self._db.write(
            "UPDATE link SET state = 1, tries = 0, detour = NULL, visited_at = ? WHERE id = ?", (now, link.id)
        )

    def mark_way_to(self, link: Queued) -> Iterator[tuple[str, int]]:
        """Mark a link and those that led to it as fruitful. Gives URL and lane of each that was not yet."""
        query = "SELECT id, url, lane, via FROM link WHERE id = ? AND NOT fruitful"
        step = link.id
        while row := self._db.read(query, (step,)).fetchone():
            self._db.write("UPDATE link SET fruitful = 1 WHERE id = ?", row[:1])
            _, url, lane, step = row
            yield url, lane

    def count_refresh(self, link: Queued, *, changed: bool) -> None:
        self._db.write("UPDATE link SET unchanged = iif(?, 0, unchanged + 1) WHERE id = ?", (changed, link.id))

    def requeue(self, link: Queued) -> None:
        """Leave it in the queue, with this promise, number of tries and detour."""
        update = "UPDATE link SET state = 0, promise = ?, tries = ?, detour = ? WHERE id = ?"
        self._db.write(update, (link.promise, link.tries, link.detour, link.id))

    def hold(self, link: Queued) -> None:
        self._db.write("UPDATE link SET state = 2 WHERE id = ?", (link.id,))

    def fronts(self, host: int, tags: Sequence[str]) -> list[str]:
        """The host's directories whose front page is in one of the languages, or leads on to another page."""
        query = "SELECT front, language, kind FROM link WHERE host = ? AND front IS NOT NULL"
        return [front for front, tag, kind in self._db.read(query, (host,)) if tag in tags or kind == "entrance"]

    def chain_from(self, url: str) -> list[str]:
        """Every URL that this one was found to redirect to or to frame, directly or not."""
        query = """WITH RECURSIVE chain (url) AS (
                       VALUES (?) UNION SELECT value FROM chain JOIN link USING (url), json_each(link.targets))
                   SELECT url FROM chain"""
        return [target for (target,) in self._db.read(query, (url,))]

    def tally(self, level: Level, name: int | str) -> TallyRow | None:
        query = "SELECT gain, expected, fruitful, dry FROM tally WHERE scope = ? AND name = ?"
        row: TallyRow | None = self._db.read(query, (level, name)).fetchone()
        return row

    def save_tallies(self, rows: Iterable[tuple[Level, int | str, float, float, int, int]]) -> None:
        for row in rows:
            self._db.write("INSERT OR REPLACE INTO tally VALUES (?, ?, ?, ?, ?, ?)", row)

    def record_progress(self, now: float, fetched: int, kept: int) -> None:
        upsert = """INSERT INTO progress VALUES (?1, ?2, ?3)
                    ON CONFLICT (minute) DO UPDATE SET fetched = fetched + ?2, kept = kept + ?3"""
        self._db.write(upsert, (int(now // 60), fetched, kept))


_IN_LANE = f"SELECT {', '.join(Queued._fields)} FROM link WHERE lane = ? AND state = 0"
_FIRST = f"{_IN_LANE} ORDER BY promise DESC, id LIMIT 1"
_LAST = f"{_IN_LANE} AND promise = ? ORDER BY id DESC LIMIT 1"


def _json(items: Sequence[str]) -> str | None:
    return orjson.dumps(items).decode() if items else None
