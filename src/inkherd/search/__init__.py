"""Search a collection's documents, through an index that is derived from them."""

from inkherd.search.index import Index, search
from inkherd.search.records import MAX_HITS, MAX_MARKS, MAX_QUERY_LENGTH, Hit, Piece, Query, Results, Suggestion
from inkherd.search.storage import discard

__all__ = [
    "MAX_HITS",
    "MAX_MARKS",
    "MAX_QUERY_LENGTH",
    "Hit",
    "Index",
    "Piece",
    "Query",
    "Results",
    "Suggestion",
    "discard",
    "search",
]
