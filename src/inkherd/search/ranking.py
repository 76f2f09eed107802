"""Find a query's documents in order, one of each set of duplicates.

A common word is in most documents, so only the best matches come to Python: tantivy counts the rest.
"""

from collections.abc import Sequence
from typing import NamedTuple, cast

from tantivy import DocAddress, Searcher
from tantivy import Query as Clause

from inkherd.search import fields

MOST_BUCKETS = 60_000
"""tantivy refuses an aggregation that gives many more."""
_COUNT: dict[str, object] = {"all": {"value_count": {"field": "set"}}}
_HITS_PER_SET = 4
"""How many hits are read at first for each wanted set, and by how much that grows when copies fill them."""


class Place(NamedTuple):
    document: int
    score: float
    copies: int


def rank(
    searcher: Searcher, match: Clause, bonuses: Sequence[Clause], *, offset: int, limit: int
) -> tuple[int, list[Place]]:
    """How many sets match, and the wanted ones. A set ranks as its best member."""
    total, copies = _tally(searcher, match)
    page = _best_sets(searcher, fields.combined([match], bonuses), min(total, offset + limit))[offset:]
    copied = [number for number, _, _ in page if number in copies]
    # A set's own representative is shown if it matches: it is the best text, and the one that is exported.
    own = set(_ids(searcher, fields.combined([match, fields.among("id", copied)]), len(copied))) if copied else ()
    return total, [
        Place(number if number in own else best, score, copies.get(number, 0)) for number, best, score in page
    ]


def pages(searcher: Searcher, match: Clause) -> int:
    """How many documents match, duplicates included. That is ten times as quick as counting sets."""
    return int(searcher.aggregate(match, _COUNT)["all"]["value"])


def _tally(searcher: Searcher, match: Clause) -> tuple[int, dict[int, int]]:
    """The number of sets that match; and for each that has several matching members, how many beyond the first."""
    request = {"field": "set", "min_doc_count": 2, "size": MOST_BUCKETS, "segment_size": searcher.num_docs}
    found = searcher.aggregate(match, _COUNT | {"copied": {"terms": request}})
    copies = {int(bucket["key"]): bucket["doc_count"] - 1 for bucket in found["copied"]["buckets"]}
    if len(copies) < MOST_BUCKETS:
        return int(found["all"]["value"]) - sum(copies.values()), copies
    others, more = _tally(searcher, match.and_must_not_match(fields.among("set", copies)))
    return len(copies) + others, copies | more


def _best_sets(searcher: Searcher, clause: Clause, wanted: int) -> list[tuple[int, int, float]]:
    """Each set's number, its best member and that one's score. No more are wanted than match."""
    sets: dict[int, tuple[int, int, float]] = {}
    depth = wanted
    while len(sets) < wanted and depth < searcher.num_docs:
        depth *= _HITS_PER_SET
        scores, addresses = zip(*searcher.search(clause, min(depth, searcher.num_docs)).hits, strict=True)
        numbers, members = (_values(searcher, field, addresses) for field in ("set", "id"))
        for entry in zip(numbers, members, scores, strict=True):
            sets.setdefault(entry[0], entry)
    return list(sets.values())[:wanted]


def _ids(searcher: Searcher, clause: Clause, most: int) -> list[int]:
    return [number for number, _ in searcher.search(clause, most, count=False, order_by_field="id").hits]


def _values(searcher: Searcher, field: str, addresses: Sequence[DocAddress]) -> list[int]:
    return cast(list[int], searcher.fast_field_values(field, list(addresses)))
