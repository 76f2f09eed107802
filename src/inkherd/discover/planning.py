"""Which queries an engine is asked next: those that have been yielding, and untried ones before barren ones."""

from collections import Counter
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from inkherd.discover.queries import Queries
from inkherd.model import UNKNOWN_LEGACY

MEMORY = 0.6
"""Old requests fade, so that a query that stops yielding soon gives way."""
UNTRIED_WORTH = 0.5
KNOWN_HOST_WORTH = 0.25
"""Beside a new host. A page of known ones shows at least that the engine has more to give."""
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
                best = sorted(records.items(), key=lambda item: -item[1].worth)
                batch = best[: BATCH if stream in self._yielding else TRIAL]
                ranked += enumerate(Question(*stream, text, record.cursor) for text, record in batch)
        self._yielding.clear()
        return [question for _, question in sorted(ranked)]

    def learn(self, question: Question, cursor: str | None, *, new: int, known: int) -> None:
        """`new` and `known` count hosts in the language that the engine had not shown in this run."""
        record = self._records.pop(question.query, _Record())
        gain = MEMORY * record.gain + new + KNOWN_HOST_WORTH * known
        self._records[question.query] = _Record(gain, MEMORY * record.requests + 1, cursor)
        if cursor is None:
            self._exhausted.add(question.query)
        stream = question.language, question.encoding
        if new or known:
            self._yielding.add(stream)
        self._barren[stream] = 0 if stream in self._yielding else self._barren[stream] + 1
