"""Find a query's documents in order, one of each set of duplicates."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple, cast

from tantivy import DocAddress, Searcher
from tantivy import Query as Clause

from inkherd.search import fields


class Place(NamedTuple):
    document: int
    score: float
    copies: int


def rank(searcher: Searcher, clause: Clause, *, offset: int, limit: int) -> tuple[int, list[Place]]:
    """How many sets match, and the wanted ones. A set ranks as its best member."""
    hits = searcher.search(clause, max(1, searcher.num_docs), count=False).hits
    addresses = [address for _, address in hits]
    members = defaultdict(list)
    scores: dict[int, float] = {}
    for (score, _), number, member in zip(
        hits, _values(searcher, "set", addresses), _values(searcher, "id", addresses), strict=True
    ):
        scores.setdefault(number, score)
        members[number].append(member)
    page = list(scores)[offset : offset + limit]
    return len(scores), [Place(n if n in members[n] else members[n][0], scores[n], len(members[n]) - 1) for n in page]


def _values(searcher: Searcher, field: str, addresses: Sequence[DocAddress]) -> list[int]:
    return cast(list[int], searcher.fast_field_values(field, list(addresses)))


def count(searcher: Searcher, clause: Clause) -> int:
    return rank(searcher, clause, offset=0, limit=0)[0]
