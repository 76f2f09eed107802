"""Stored pages and their captured bytes. Every page enters through `Pages.put`."""

import hashlib
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

import orjson
import zstandard

from inkherd import urls
from inkherd.errors import InkherdError
from inkherd.model import Capture, Page
from inkherd.store.database import Database
from inkherd.store.integrity import damaged_text
from inkherd.store.labels import Labels

Outcome = Literal["new", "copy", "known", "removed"]
"""A copy is stored too, but its domain already had that text. A known URL and a removed site add no page."""

_FACTS = "kind, language, encoding, confidence, shares, title, site_name, date, topics, scores, filings, text_hash"
_FACT_MARKS = ", ".join("?" * len(_FACTS.split()))
_SAME_TEXT = """SELECT 1 FROM page CROSS JOIN host ON host.id = page.host
                WHERE text_hash = ? AND domain = (SELECT domain FROM host WHERE id = ?)"""


class Pages:
    def __init__(self, database: Database, labels: Labels) -> None:
        self._db = database
        self._labels = labels
        self._compress = zstandard.ZstdCompressor(level=1).compress

    def put(self, capture: Capture, page: Page) -> Outcome:
        """Store a page once. Of several captures of a URL, the earliest article stays, or else the latest page."""
        revision = self._db.begin()
        if self._labels.is_removed(capture.url):
            return "removed"
        host, digest = self._db.host_id(urls.host_of(capture.url)), hashlib.sha256(capture.body).hexdigest()
        query = "SELECT id, first_seen, kind, fetched_at, digest FROM page WHERE url = ?"
        held = self._db.read(query, (capture.url,)).fetchone()
        first_seen = min(held[1], capture.fetched_at) if held else capture.fetched_at
        if held and _worth(*held[2:]) >= _worth(page.kind, capture.fetched_at, digest):
            self._db.write("UPDATE page SET first_seen = ? WHERE id = ?", (first_seen, held[0]))
            return "known"
        facts = _facts(page)
        is_copy = page.kind == "article" and self._db.read(_SAME_TEXT, (facts[-1], host)).fetchone()
        cursor = self._db.write(
            f"""INSERT OR REPLACE INTO page (id, url, host, revision, first_seen, fetched_at, digest, {_FACTS})
                VALUES (?, ?, ?, ?, ?, ?, ?, {_FACT_MARKS})""",
            (held and held[0], capture.url, host, revision, first_seen, capture.fetched_at, digest, *facts),
        )
        self._put_text(cursor.lastrowid or 0, page)
        self._db.write(
            "INSERT OR REPLACE INTO capture VALUES (?, ?, ?, ?, ?)",
            (cursor.lastrowid, capture.content_type, capture.robots, capture.address, self._compress(capture.body)),
        )
        self._db.touch(host)
        return "known" if held else "copy" if is_copy else "new"

    def revise(self, page_id: int, page: Page) -> bool:
        """Replace what analysis made of a stored capture, whose bytes stay. Says whether anything changed."""
        facts = _facts(page)
        query = f"SELECT host, {_FACTS}, text, original_text FROM page JOIN page_text ON page = id WHERE id = ?"
        held = self._db.read(query, (page_id,)).fetchone()
        if not held or held[1:] == (*facts, page.text, page.original_text):
            return False
        update = f"UPDATE page SET (revision, {_FACTS}) = (?, {_FACT_MARKS}) WHERE id = ?"
        self._db.write(update, (self._db.begin(), *facts, page_id))
        self._db.write("UPDATE link SET kind = ?, language = ? WHERE url = ?", (page.kind, page.language, page.url))
        self._put_text(page_id, page)
        self._db.touch(held[0])
        return True

    def delete(self, page_id: int) -> None:
        for (host,) in self._db.write("DELETE FROM page WHERE id = ? RETURNING host", (page_id,)).fetchall():
            self._db.touch(host)
        self._db.write("DELETE FROM page_text WHERE page = ?", (page_id,))
        self._db.write("DELETE FROM capture WHERE page = ?", (page_id,))

    def has_article(self, addresses: list[str]) -> bool:
        query = "SELECT 1 FROM page WHERE url IN (SELECT value FROM json_each(?)) AND kind = 'article'"
        return self._db.read(query, (_to_json(addresses),)).fetchone() is not None

    def count(self, *, after: int = 0) -> int:
        return int(self._db.read("SELECT count(*) FROM page WHERE id > ?", (after,)).fetchone()[0])

    def ids(self, *, after: int = 0) -> Iterator[int]:
        """In order, without holding a cursor open, so that the caller may write and commit."""
        while rows := self._db.read("SELECT id FROM page WHERE id > ? ORDER BY id LIMIT 1000", (after,)).fetchall():
            yield from (page_id for (page_id,) in rows)
            after = rows[-1][0]

    def capture(self, page_id: int) -> Capture:
        query = """SELECT url, body, fetched_at, content_type, robots, address
                   FROM page JOIN capture ON page = id WHERE id = ?"""
        row = self._db.read(query, (page_id,)).fetchone()
        try:
            return Capture(row[0], zstandard.decompress(row[1]), *row[2:])
        except (TypeError, MemoryError, zstandard.ZstdError) as error:  # A damaged header may claim any size.
            raise InkherdError(f"The stored bytes of page {page_id} are missing or damaged.") from error

    def sound_capture(self, page_id: int) -> Capture | None:
        """None if its bytes are missing or damaged, which they may be even though they unpack."""
        (digest,) = self._db.read("SELECT digest FROM page WHERE id = ?", (page_id,)).fetchone()
        with suppress(InkherdError):
            capture = self.capture(page_id)
            if hashlib.sha256(capture.body).hexdigest() == digest:
                return capture
        return None

    def fault(self, page_id: int) -> str | None:
        """What is wrong with a page's bytes or text, judged by their checksums."""
        query = "SELECT url, text_hash, text, original_text FROM page JOIN page_text ON page = id WHERE id = ?"
        url, text_hash, text, original = self._db.read(query, (page_id,)).fetchone()
        if not self.sound_capture(page_id):
            return f"The stored bytes of {url} are missing or damaged."
        return None if _hash_of(original or text) == text_hash else damaged_text(url)

    def _put_text(self, page_id: int, page: Page) -> None:
        self._db.write("INSERT OR REPLACE INTO page_text VALUES (?, ?, ?)", (page_id, page.text, page.original_text))


def _worth(kind: str, fetched_at: float, digest: str) -> tuple[bool, float, str]:
    # An article's later captures may be error pages; a list's later captures are simply newer.
    return (True, -fetched_at, digest) if kind == "article" else (False, fetched_at, digest)


def _facts(page: Page) -> tuple[object, ...]:
    return (
        page.kind,
        page.language,
        page.encoding,
        page.confidence,
        _to_json(dict(page.shares)),
        page.title,
        page.site_name,
        page.date,
        _to_json(page.topics),
        _to_json(dict(page.scores)),
        _to_json(page.filings),
        _hash_of(page.original_text or page.text),
    )


def _to_json(value: object) -> str:
    return orjson.dumps(value).decode()


def _hash_of(text: str) -> int:
    return len(text) << 32 | zlib.crc32(text.encode("utf-16-le"))
