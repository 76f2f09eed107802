"""Which queries an engine is asked next: those that have been yielding, and untried ones before barren ones."""

from collections import Counter
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from inkherd.discover.queries import Queries
from inkherd.model import UNKNOWN_LEGACY

MEMORY = 0.6
"""Old requests fade, so that a query that stops yielding soon gives way."""
UNTRIED_WORTH = 0.5
MOMENTUM = 0.5
"""Added while a query's pages are in the language and not yet seen: small sites lie behind the big ones' pages."""
TRIAL = 3
BATCH = 8
PATIENCE = 9
"""Barren requests in a row, after which a run stops asking an engine in an encoding."""
MOST_REMEMBERED = 500


class Question(NamedTuple):
    language: str
    encoding: str
    query: str
    cursor: str | None = None


class Outcome(NamedTuple):
    """What a question brought, of what its engine had not yet shown in this run."""

    cursor: str | None
    hits: int
    """All that it gave, seen before or not."""
    new_hosts: int = 0
    known_hosts: int = 0
    has_pages: bool = False
    """Whether there was a page on some host in the language."""


@dataclass(slots=True)
class _Record:
    gain: float = 0.0
    requests: float = 0.0
    cursor: str | None = None

    @property
    def worth(self) -> float:
        return (self.gain + UNTRIED_WORTH) / (self.requests + 1)


class Planner:
    """For one engine. What each query yielded, and the page that it reached, outlast the run."""

    def __init__(self, saved: dict[str, Any]) -> None:
        self._records = {query: _Record(**fields) for query, fields in saved.items()}
        self._exhausted: set[str] = set()
        self._moving: set[str] = set()
        self._barren: Counter[tuple[str, str]] = Counter()
        self._yielding: set[tuple[str, str]] = set()
        self._untabled: set[str] = set()

    def saved(self) -> dict[str, Any]:
        return {query: asdict(record) for query, record in list(self._records.items())[-MOST_REMEMBERED:]}

    def next_batch(self, queries: Queries) -> list[Question]:
        """The best few of each encoding, in turns. An encoding that is not yielding gets only a trial."""
        ranked: list[tuple[int, Question]] = []
        for stream, texts in queries.items():
            if stream[1] == UNKNOWN_LEGACY and not self._untabled.issuperset(texts):
                # New words may be another vendor's.
                self._untabled.update(texts)
                del self._barren[stream]
            if self._barren[stream] < PATIENCE:
                records = {text: self._records.get(text, _Record()) for text in texts if text not in self._exhausted}
                best = sorted(records.items(), key=lambda item: -item[1].worth - MOMENTUM * (item[0] in self._moving))
                batch = best[: BATCH if stream in self._yielding else TRIAL]
                ranked += enumerate(Question(*stream, text, record.cursor) for text, record in batch)
        self._yielding.clear()
        return [question for _, question in sorted(ranked)]

    def learn(self, question: Question, outcome: Outcome) -> None:
        query, stream = question.query, (question.language, question.encoding)
        self._records[query] = record = self._records.pop(query, _Record())
        record.cursor = outcome.cursor
        if outcome.hits or not question.cursor:  # The empty page after the last says nothing against a query.
            record.gain = MEMORY * record.gain + outcome.new_hosts
            record.requests = MEMORY * record.requests + 1
        if outcome.cursor is None:
            self._exhausted.add(query)
        self._moving = self._moving | {query} if outcome.has_pages else self._moving - {query}
        if outcome.new_hosts or outcome.known_hosts:
            self._yielding.add(stream)
        self._barren[stream] = 0 if stream in self._yielding else self._barren[stream] + 1
