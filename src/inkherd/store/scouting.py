"""What discovery and the directory ask of the URLs that crawls have met."""

import json
from collections.abc import Iterable, Sequence

from inkherd.store.database import Database
from inkherd.store.derive.sites import LONGEST_CHAIN, verdict_of
from inkherd.store.revisits import LEFT_OVER

_AFTER_ANY_URL = "\x7f"


def front_pages(db: Database, directory: str) -> list[str]:
    """The visited URLs that are the directory's front page: `/a/`, `/a/index.html` and so on."""
    return [url for (url,) in db.read("SELECT url FROM link WHERE front = ?", (directory,))]


def is_in_language(db: Database, directory: str, tags: Sequence[str]) -> bool:
    """Whether a directory's front page was found to be in one of the languages, or to lead to a page that is."""
    return any(verdict_of(db.connection, url, LONGEST_CHAIN) in tags for url in front_pages(db, directory))


def tried_under(db: Database, prefix: str, *, most: int) -> int:
    """How many URLs with this prefix were visited or wait with real promise, counting no further than `most`."""
    query = """SELECT count(*) FROM (SELECT 1 FROM link WHERE url BETWEEN ? AND ?
               AND (visited_at IS NOT NULL OR state != 1 AND promise > ?) LIMIT ?)"""
    return int(db.read(query, (prefix, prefix + _AFTER_ANY_URL, LEFT_OVER, most)).fetchone()[0])


def was_tried(db: Database, url: str) -> bool:
    """Whether this very URL was dealt with, or waits with real promise."""
    query = "SELECT 1 FROM link WHERE url = ? AND (state = 1 OR visited_at IS NOT NULL OR promise > ?)"
    return db.read(query, (url, LEFT_OVER)).fetchone() is not None


def visited_before(db: Database, addresses: Iterable[str], moment: float) -> list[str]:
    query = "SELECT url FROM link WHERE url IN (SELECT value FROM json_each(?)) AND visited_at < ?"
    return [url for (url,) in db.read(query, (json.dumps(list(addresses)), moment))]


def has_pages(db: Database, host: str, tags: Sequence[str]) -> bool:
    """Whether a host, with or without `www.`, has given a page in one of the languages."""
    query = """SELECT 1 FROM host h JOIN page p ON p.host = h.id
               WHERE h.name IN (?1, 'www.' || ?1) AND p.language IN (SELECT value FROM json_each(?2))"""
    return db.read(query, (host.removeprefix("www."), json.dumps(tags))).fetchone() is not None


def original_texts(db: Database, tag: str, *, hosts: int, pages: int, length: int) -> list[tuple[str, str]]:
    """Encoding and text, in its own codes, of a few articles from each of each encoding's newest hosts."""
    groups = """SELECT encoding, host FROM (
                    SELECT encoding, host, row_number() OVER (PARTITION BY encoding ORDER BY max(id) DESC) AS place
                    FROM page WHERE language = ? AND kind = 'article' GROUP BY encoding, host)
                WHERE place <= ?"""
    texts = """SELECT substr(coalesce(original_text, text), 1, ?) FROM page JOIN page_text ON page = id
               WHERE host = ? AND language = ? AND encoding = ? AND kind = 'article' LIMIT ?"""
    return [
        (encoding, "\n".join(text for (text,) in db.read(texts, (length, host, tag, encoding, pages))))
        for encoding, host in db.read(groups, (tag, hosts)).fetchall()
    ]
