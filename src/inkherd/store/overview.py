"""Sums and short lists that give a picture of a collection."""

import json
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from inkherd import urls
from inkherd.model import Site
from inkherd.store.collection import Collection

_STEPS = (1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720, 1440)
"""Lengths of a period, in minutes, that sit well on a clock."""


@dataclass(slots=True)
class Tally:
    """One language's documents. Only `copies` and `encodings` count duplicates."""

    documents: int = 0
    characters: int = 0
    copies: int = 0
    encodings: Counter[str] = field(default_factory=Counter)
    topics: Counter[str] = field(default_factory=Counter)


class Period(NamedTuple):
    start: int
    """Seconds since 1970."""
    seconds: int
    fetched: int
    kept: int


def tallies(collection: Collection) -> dict[str, Tally]:
    """By language. It reads a row of every document, so keep the result while the corpus stays the same."""
    query = """SELECT d.language, p.encoding, d.topics, d.duplicate_of IS NOT NULL, count(*), sum(d.characters)
               FROM document d JOIN page p ON p.id = d.id WHERE d.reason IS NULL GROUP BY 1, 2, 3, 4"""
    found: dict[str, Tally] = {}
    for language, encoding, topics, is_copy, count, characters in collection.corpus.db.execute(query):
        tally = found.setdefault(language, Tally())
        tally.encodings[encoding] += count
        if is_copy:
            tally.copies += count
        else:
            tally.documents += count
            tally.characters += characters
            tally.topics.update(dict.fromkeys(json.loads(topics), count))
    return found


def crawl_yield(collection: Collection, *, most: int) -> list[Period]:
    """At most `most` equal periods, from the first request of any crawl to the last, idle ones included."""
    first, last = collection.database.read("SELECT min(minute), max(minute) FROM progress").fetchone()
    if first is None:
        return []
    whole_days = _STEPS[-1] * ((last - first) // _STEPS[-1] // (most - 1) + 1)
    step = next((step for step in _STEPS if last // step - first // step < most), whole_days)
    query = "SELECT minute / ?, sum(fetched), sum(kept) FROM progress GROUP BY 1"
    counts = {number: rest for number, *rest in collection.database.read(query, (step,))}
    numbers = range(first // step, last // step + 1)
    return [Period(number * step * 60, step * 60, *counts.get(number, (0, 0))) for number in numbers]


def latest(collection: Collection, language: str, *, limit: int) -> list[int]:
    """The ids of a language's last collected documents, without duplicates."""
    query = """SELECT id FROM document WHERE language = ? AND reason IS NULL AND duplicate_of IS NULL
               ORDER BY id DESC LIMIT ?"""
    return [document_id for (document_id,) in collection.corpus.db.execute(query, (language, limit))]


def latest_of_site(collection: Collection, site: Site, *, limit: int, offset: int) -> list[int]:
    """The ids of all that `Site.documents` counts, the last collected first."""
    query = """SELECT id FROM document WHERE domain = ? AND site = ? AND language = ? AND reason IS NULL
               ORDER BY id DESC LIMIT ? OFFSET ?"""
    values = (urls.domain_of(urls.hostname(site.url)), site.url, site.language, limit, offset)
    return [document_id for (document_id,) in collection.corpus.db.execute(query, values)]


def corrected_topics(collection: Collection, url: str) -> tuple[str, ...] | None:
    """The subjects that a user gave a page, which the corpus may not have caught up with; None if nobody did."""
    row = collection.database.read("SELECT topics FROM page_label WHERE url = ?", (url,)).fetchone()
    return tuple(json.loads(row[0])) if row else None
