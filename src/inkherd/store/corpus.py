"""Read documents and sites, which are derived from the stored pages."""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from itertools import compress
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from inkherd import languages, urls
from inkherd.model import UNICODE, UNKNOWN_LEGACY, Document, Selection, Site
from inkherd.store import database

FILE_NAME = "derived.sqlite"
LAYOUT = 2
"""Raise it when derive/ would give another result: the file is then rebuilt."""
_CATCH_UP_SECONDS = 3600
_JOINED = "document d JOIN page p ON p.id = d.id"
_DOCUMENTS = f"""
    SELECT d.id, p.url, d.site, d.language, p.encoding, p.confidence, p.shares, p.title, p.date, t.text,
           t.original_text, d.topics, p.scores, p.fetched_at, p.digest, d.duplicate_of, d.dropped
    FROM {_JOINED} JOIN page_text t ON t.page = d.id
"""
_FILLED = {
    "date": "p.date IS NOT NULL",
    "duplicate_of": "d.duplicate_of IS NOT NULL",
    "original_text": f"p.encoding != '{UNICODE}'",
    "scores": "p.scores != '{}'",
    "shares": "p.shares != '{}'",
    "topics": "d.topics != '[]'",
}


class Version(NamedTuple):
    """A state of the corpus. Revisions can be compared only within one epoch, which a rebuild ends."""

    epoch: str
    revision: int


class Corpus:
    """Brings itself up to date when opened, unless told not to, and on `catch_up`; it never writes to the truth."""

    def __init__(self, folder: Path, *, catch_up: bool = True) -> None:
        self._folder = folder
        self._catches_up = catch_up
        try:
            self._open()
        except sqlite3.DatabaseError as error:
            if not database.is_damage(error):
                raise
            _delete(folder)
            self._open()

    def _open(self) -> None:
        if os.access(self._folder, os.W_OK):
            self._connect(database.uri(self._folder / FILE_NAME), catch_up=self._catches_up)
            return
        # In a read-only folder the file serves if it is sound and up to date, and else a temporary one does.
        with suppress(sqlite3.DatabaseError):
            self._connect(database.uri(self._folder / FILE_NAME), catch_up=True)
            return
        self._connect("", catch_up=True)

    def _connect(self, address: str, *, catch_up: bool) -> None:
        self.db = database.connect(address, busy_seconds=_CATCH_UP_SECONDS)
        try:
            database.use_log(self.db)
            self.db.execute("ATTACH ? AS truth", (database.uri(self._folder / database.FILE_NAME, read_only=True),))
            if catch_up:
                self.catch_up()
        except BaseException:
            self.db.close()
            raise

    def close(self) -> None:
        self.db.close()

    def catch_up(self) -> Version:
        """Derive what the last commits changed. It costs next to nothing when there were none."""
        basis, revision = self._basis()
        if self._state()[:2] != (basis, revision):
            from inkherd.store.derive import derive

            derive(self.db, basis)
        return Version(*self._state()[2:])

    def version(self) -> Version | None:
        """The state as it stands, without catching up; None if it cannot be read until it has."""
        state = self._state()
        return Version(*state[2:]) if state and state[0] == self._basis()[0] else None

    def _basis(self) -> tuple[str, int]:
        notes = dict(self.db.execute("SELECT name, value FROM note WHERE name IN ('identity', 'revision')"))
        return " ".join([notes["identity"], str(LAYOUT), *languages.term_versions()]), int(notes["revision"])

    def _state(self) -> tuple[Any, ...]:
        exists = self.db.execute("SELECT 1 FROM main.sqlite_schema WHERE name = 'state'").fetchone()
        return (exists and self.db.execute("SELECT basis, caught_up, epoch, revision FROM state").fetchone()) or ()

    def documents(self, selection: Selection | None = None) -> Iterator[Document]:
        """Streams in order of id. Of a set of duplicates it gives the best one that the selection holds."""
        condition, values = _chosen(selection or Selection())
        return map(_document, self.db.execute(f"{_DOCUMENTS} WHERE {condition} ORDER BY d.id", values))

    def filled_fields(self, selection: Selection) -> Iterator[tuple[int, frozenset[str]]]:
        """The id of each of `documents`, with the names of its optional fields that are neither None nor empty."""
        condition, values = _chosen(selection)
        query = f"SELECT d.id, {', '.join(_FILLED.values())} FROM {_JOINED} WHERE {condition} ORDER BY d.id"
        return ((row[0], frozenset(compress(_FILLED, row[1:]))) for row in self.db.execute(query, values))

    def left_out(self, selection: Selection) -> dict[str, int]:
        """How many stored pages `documents` does not give, by reason."""
        condition, values = _condition(replace(selection, unknown_legacy=True))
        query = f"""
            SELECT coalesce(d.reason, CASE WHEN NOT coalesce({condition}, 0) THEN 'not-selected'
                                           WHEN p.encoding = ? THEN p.encoding END) AS why,
                   count(*), count(DISTINCT coalesce(d.duplicate_of, d.id))
            FROM {_JOINED} GROUP BY why"""
        rows = self.db.execute(query, [*values, None if selection.unknown_legacy else UNKNOWN_LEGACY])
        counts = {why or "duplicate": pages if why else pages - sets for why, pages, sets in rows}
        return {
            why: count for why, count in counts.items() if count and not (why == "duplicate" and selection.duplicates)
        }

    def reason(self, page_id: int) -> str | None:
        """Why a stored page has no document."""
        row = self.db.execute("SELECT reason FROM document WHERE id = ?", (page_id,)).fetchone()
        return row[0] if row else None

    def subjects(self) -> list[str]:
        """Every subject that some document has, from a model or from a user."""
        query = "SELECT DISTINCT value FROM document, json_each(topics) WHERE reason IS NULL ORDER BY value"
        return [subject for (subject,) in self.db.execute(query)]

    def document(self, document_id: int) -> Document | None:
        row = self.db.execute(f"{_DOCUMENTS} WHERE d.id = ? AND d.reason IS NULL", (document_id,)).fetchone()
        return _document(row) if row else None

    def changes(self, since: int) -> Iterator[tuple[int, Document | None]]:
        """Each page whose document changed after a revision, by id, with None if it has no document any more."""
        with closing(self.db.execute("SELECT id FROM document WHERE revision > ? ORDER BY id", (since,))) as changed:
            for (document_id,) in changed:
                yield document_id, self.document(document_id)

    def labelled(self, language: str) -> Iterator[Document]:
        """The documents whose subjects a user has set."""
        query = f"{_DOCUMENTS} WHERE d.reason IS NULL AND d.language = ? AND p.url IN (SELECT url FROM page_label)"
        return map(_document, self.db.execute(query, (language,)))

    def sites(self, tags: Iterable[str] = ()) -> Iterator[Site]:
        """In order of URL; all languages unless some are named."""
        wanted = set(tags)
        for url, language, facts in self.db.execute("SELECT url, language, facts FROM site ORDER BY url, language"):
            if not wanted or language in wanted:
                fields: dict[str, Any] = json.loads(facts)
                fields |= {name: tuple(value) for name, value in fields.items() if isinstance(value, list)}
                yield self._with_host(Site(url, language, **fields))

    def _with_host(self, site: Site) -> Site:
        query = "SELECT address, reachable FROM host WHERE name = ?"
        address, reachable = self.db.execute(query, (urls.host_of(site.url),)).fetchone() or (None, None)
        return replace(site, address=address or site.address, reachable=None if reachable is None else bool(reachable))


def discard(folder: Path) -> None:
    """Have the next reader rebuild all that is derived. A sound file is kept, as others may have it open."""
    try:
        with closing(database.connect(database.uri(folder / FILE_NAME), busy_seconds=_CATCH_UP_SECONDS)) as db:
            if db.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]:
                db.execute("UPDATE state SET basis = ''")
                return
    except sqlite3.DatabaseError as error:
        if not database.is_damage(error):
            raise
    _delete(folder)


def discard_if_ahead(folder: Path, revision: int) -> None:
    """Once a backup is put back, new commits reuse revisions, and what was derived from the lost ones would pass."""
    address = database.uri(folder / FILE_NAME, read_only=True)
    with suppress(sqlite3.DatabaseError), closing(database.connect(address)) as db:
        if db.execute("SELECT 1 FROM state WHERE caught_up > ? AND basis != ''", (revision,)).fetchall():
            discard(folder)


def _delete(folder: Path) -> None:
    for suffix in ("", "-wal", "-shm"):
        (folder / (FILE_NAME + suffix)).unlink(missing_ok=True)


def _chosen(selection: Selection) -> tuple[str, list[object]]:
    condition, values = _condition(selection)
    if not selection.duplicates:
        condition = f"""d.id IN (SELECT id FROM (
            SELECT d.id, row_number() OVER (
                PARTITION BY coalesce(d.duplicate_of, d.id) ORDER BY d.duplicate_of IS NOT NULL, p.url) AS place
            FROM {_JOINED} WHERE {condition}) WHERE place = 1)"""
    return condition, values


def _condition(selection: Selection) -> tuple[str, list[object]]:
    day = "coalesce(p.date, date(p.fetched_at, 'unixepoch'))"
    among = "(SELECT value FROM json_each(?))"
    tests = {
        f"d.language IN {among}": selection.languages and json.dumps(selection.languages),
        f"d.site IN {among}": selection.sites and json.dumps(selection.sites),
        f"EXISTS (SELECT 1 FROM json_each(d.topics) WHERE value IN {among})": (
            selection.topics and json.dumps(selection.topics)
        ),
        f"{day} >= ?": selection.since,
        f"{day} <= ?": selection.until,
        "p.confidence >= ?": selection.min_confidence,
        "p.encoding != ?": not selection.unknown_legacy and UNKNOWN_LEGACY,
    }
    used = {test: value for test, value in tests.items() if value}
    return " AND ".join(["d.reason IS NULL", *used]), list(used.values())


def _document(row: tuple[Any, ...]) -> Document:
    *head, shares, title, date, text, original, topics, scores, fetched_at, digest, duplicate_of, dropped = row
    if dropped:
        text, original = without_lines(text, dropped), original and without_lines(original, dropped)
    rest = (title, date, text, original, tuple(orjson.loads(topics)), orjson.loads(scores), fetched_at, digest)
    return Document(*head, orjson.loads(shares), *rest, duplicate_of)  # type: ignore[call-arg]


def without_lines(text: str, dropped: str) -> str:
    """`dropped` is a JSON list of line numbers."""
    numbers = set(json.loads(dropped))
    return "\n".join(line for number, line in enumerate(text.split("\n")) if number not in numbers)
