"""What discovery and the directory ask of the URLs that crawls have met."""

import json
from collections.abc import Iterable, Sequence

from inkherd.store.database import Database
from inkherd.store.derive.sites import LONGEST_CHAIN, verdict_of
from inkherd.store.revisits import BEST_PROMISE

_AFTER_ANY_URL = "\x7f"


def front_pages(db: Database, directory: str) -> list[str]:
    """The visited URLs that are the directory's front page: `/a/`, `/a/index.html` and so on."""
    return [url for (url,) in db.read("SELECT url FROM link WHERE front = ?", (directory,))]


def is_in_language(db: Database, directory: str, tags: Sequence[str]) -> bool:
    """Whether a directory's front page was found to be in one of the languages, or to lead to a page that is."""
    return any(verdict_of(db.connection, url, LONGEST_CHAIN) in tags for url in front_pages(db, directory))


def visits_under(db: Database, prefix: str, *, most: int) -> int:
    """How many URLs with this prefix were fetched, counting no further than `most`.

    A page that was passed over, and is queued again for a new goal, does not count.
    """
    query = """SELECT count(*) FROM (SELECT 1 FROM link WHERE url BETWEEN ? AND ?
               AND visited_at IS NOT NULL AND (state = 1 OR reason IS NULL) LIMIT ?)"""
    return int(db.read(query, (prefix, prefix + _AFTER_ANY_URL, most)).fetchone()[0])


def has_article_under(db: Database, prefix: str) -> bool:
    query = "SELECT 1 FROM link WHERE url BETWEEN ? AND ? AND kind = 'article'"
    return db.read(query, (prefix, prefix + _AFTER_ANY_URL)).fetchone() is not None


def was_visited(db: Database, url: str) -> bool:
    return db.read("SELECT 1 FROM link WHERE url = ? AND state = 1", (url,)).fetchone() is not None


def wake_hosts(db: Database, least_promise: float) -> None:
    """Give a turn to idle hosts with a URL that promises more than this. The frontier works out their true priority."""
    db.write(
        f"UPDATE host SET priority = {BEST_PROMISE} WHERE priority IS NULL AND {BEST_PROMISE} > ?", (least_promise,)
    )


def leave_for_crawl(db: Database, promise: float) -> None:
    """Put the URLs that a run held back in the queue again, with no more than this promise."""
    db.write("UPDATE link SET state = 0, promise = min(promise, ?) WHERE state = 2", (promise,))


def referrers(db: Database) -> list[str]:
    """The lists whose links to other hosts have led to a stored page, and the lists that were seeds."""
    query = """SELECT url FROM link WHERE kind = 'index' AND url IN (
                   SELECT iif(found_by = 'seed', url, found_by) FROM link
                   WHERE found_by IS NOT NULL AND (found_by = 'seed' OR host IN (SELECT host FROM page)))"""
    return [url for (url,) in db.read(query)]


def visited_before(db: Database, addresses: Iterable[str], moment: float) -> list[str]:
    query = "SELECT url FROM link WHERE url IN (SELECT value FROM json_each(?)) AND visited_at < ?"
    return [url for (url,) in db.read(query, (json.dumps(list(addresses)), moment))]


def first_page(db: Database, host: str, tags: Sequence[str]) -> int | None:
    """The id of the first page in one of the languages that a host gave, with or without `www.`."""
    query = """SELECT min((SELECT id FROM page WHERE host = h.id AND language IN (SELECT value FROM json_each(?2))
                           ORDER BY id LIMIT 1))
               FROM host h WHERE name IN (?1, 'www.' || ?1)"""
    first: int | None = db.read(query, (host.removeprefix("www."), json.dumps(tags))).fetchone()[0]
    return first


def last_page(db: Database) -> int:
    """Every page stored from now on has a higher id."""
    return int(db.read("SELECT coalesce(max(id), 0) FROM page").fetchone()[0])


def hosts_since(db: Database, page: int) -> int:
    return int(db.read("SELECT count(DISTINCT +host) FROM page WHERE id > ?", (page,)).fetchone()[0])


def original_texts(db: Database, tag: str, *, hosts: int, pages: int, length: int) -> list[tuple[str, str]]:
    """Encoding and text, in its own codes, of a few articles from each of each encoding's newest hosts."""
    groups = """SELECT encoding, host FROM (
                    SELECT encoding, host, row_number() OVER (PARTITION BY encoding ORDER BY max(id) DESC) AS place
                    FROM page WHERE language = ? AND kind = 'article' GROUP BY encoding, host)
                WHERE place <= ? ORDER BY place"""
    texts = """SELECT substr(coalesce(original_text, text), 1, ?) FROM page JOIN page_text ON page = id
               WHERE host = ? AND language = ? AND encoding = ? AND kind = 'article' ORDER BY id DESC LIMIT ?"""
    return [
        (encoding, "\n".join(text for (text,) in db.read(texts, (length, host, tag, encoding, pages))))
        for encoding, host in db.read(groups, (tag, hosts)).fetchall()
    ]
