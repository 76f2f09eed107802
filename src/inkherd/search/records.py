"""What goes into a search, and what comes out."""

from dataclasses import KW_ONLY, dataclass
from datetime import date
from typing import NamedTuple

from inkherd.errors import InkherdError
from inkherd.model import Document
from inkherd.store.choices import days_meant

MAX_QUERY_LENGTH = 1000
MAX_MARKS = 100
MAX_HITS = 10_000
"""In one call; `offset` reaches the rest."""
_LAST_ID = (1 << 63) - 1


@dataclass(frozen=True, slots=True)
class Query:
    """Every word must occur, and words in quotation marks in that order. An empty filter lets everything pass."""

    text: str
    _: KW_ONLY
    languages: tuple[str, ...] = ()
    sites: tuple[str, ...] = ()
    """Roots as `Site.url` gives them, any address that sites lie under, or the URL of a page of one."""
    topics: tuple[str, ...] = ()
    encodings: tuple[str, ...] = ()
    since: str | None = None
    until: str | None = None
    """A day, a month or a year, inclusive: the page's stated date, or else the day it was fetched."""
    relevant: tuple[int, ...] = ()
    irrelevant: tuple[int, ...] = ()
    """Ids of documents: feedback for this search alone."""
    limit: int = 10
    offset: int = 0

    def __post_init__(self) -> None:
        check_length(self.text)
        if not 0 <= self.limit <= MAX_HITS:
            raise InkherdError(f"The limit must be from 0 to {MAX_HITS:,}.")
        if self.offset < 0:
            raise InkherdError("The offset cannot be negative.")
        if len(self.relevant) + len(self.irrelevant) > MAX_MARKS:
            raise InkherdError(f"At most {MAX_MARKS} results can be marked in one search.")
        if both := set(self.relevant) & set(self.irrelevant):
            raise InkherdError(f"Document {min(both)} is marked both relevant and irrelevant.")
        if not all(0 <= mark <= _LAST_ID for mark in (*self.relevant, *self.irrelevant)):
            raise InkherdError("Results are marked by their ids, as a search lists them.")
        days_meant(self.since or None, self.until or None)

    @property
    def days(self) -> tuple[date, date]:
        """The first and the last day that pass."""
        since, until = days_meant(self.since or None, self.until or None)
        return date.fromisoformat(since) if since else date.min, date.fromisoformat(until) if until else date.max


class Piece(NamedTuple):
    """A stretch of display text. A marked one is a match, and holds whole words."""

    text: str
    marked: bool


@dataclass(frozen=True, slots=True)
class Hit:
    document: Document
    score: float
    title: tuple[Piece, ...]
    snippet: tuple[Piece, ...]
    copies: int
    """How many duplicates of it match too, and are not listed."""

    def record(self) -> dict[str, object]:
        """Its fields in JSON, for the command and the API alike."""
        snippet = "".join(piece.text for piece in self.snippet)
        return summary_of(self.document) | {"snippet": snippet, "score": round(self.score, 4), "copies": self.copies}


@dataclass(frozen=True, slots=True)
class Results:
    total: int
    """The matches on all pages of results, with each set of duplicates counted once."""
    hits: tuple[Hit, ...]


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A word as the collection spells it, its language's tag, and how many pages have it in any spelling."""

    word: str
    language: str
    count: int


def summary_of(document: Document) -> dict[str, object]:
    names = ("id", "url", "title", "site", "language", "encoding", "date", "topics")
    return {name: getattr(document, name) for name in names}


def check_length(text: str) -> None:
    if len(text) > MAX_QUERY_LENGTH:
        raise InkherdError(f"A query can have at most {MAX_QUERY_LENGTH:,} characters, and this has {len(text):,}.")
