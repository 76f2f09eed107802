"""Relevance feedback, after Rocchio: favour the terms of the results marked relevant, and shun those of the others."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from heapq import nlargest
from math import log, sqrt

from tantivy import Query as Clause
from tantivy import Searcher

from inkherd.model import Document
from inkherd.search import fields
from inkherd.search.keys import BREAK, keys_of

MARK_SCORE = 1000
"""Added to a relevant result and taken from an irrelevant one, so that they come first and last."""
_READ = 6000
"""Characters of each marked document."""
_CANDIDATES = 400
_COMMONEST = 0.25
"""A term in a larger share of documents says little, and is slow to score."""
_FAVOURED, _SHUNNED = 30, 15
_IRRELEVANT_WEIGHT = 0.5
_WEIGHT = 1.0
"""Of the strongest term, against a word of the query."""

_Term = tuple[str, str]


def bonuses(searcher: Searcher, relevant: Sequence[Document], irrelevant: Sequence[Document]) -> list[Clause]:
    """Clauses that change the order of a search's results, never which documents they are."""
    liked, disliked = _centroid(relevant), _centroid(irrelevant)
    balance = {term: liked[term] - _IRRELEVANT_WEIGHT * disliked[term] for term in liked | disliked}
    weights = _telling(searcher, {term: weight for term, weight in balance.items() if weight > 0}, _FAVOURED)
    weights |= _telling(searcher, {term: weight for term, weight in balance.items() if weight < 0}, _SHUNNED)
    scale = _WEIGHT / max(map(abs, weights.values()), default=1)
    clauses = [Clause.boost_query(fields.term(*term), scale * weight) for term, weight in weights.items()]
    for documents, score in ((relevant, MARK_SCORE), (irrelevant, -MARK_SCORE)):
        if documents:
            clauses.append(Clause.const_score_query(fields.among("set", map(fields.set_of, documents)), score))
    return clauses


def _centroid(documents: Sequence[Document]) -> defaultdict[_Term, float]:
    """The mean of the documents' term vectors, each of length one."""
    centroid = defaultdict[_Term, float](float)
    for document in documents:
        keys = keys_of(f"{document.title}\n{document.text[:_READ]}")
        counts = {"keys": Counter(keys), "pairs": Counter(fields.pairs_of(keys))}
        vector = {
            (field, term): 1 + log(n) for field in counts for term, n in counts[field].items() if BREAK not in term
        }
        length = sqrt(sum(weight * weight for weight in vector.values())) * len(documents)
        for term, weight in vector.items():
            centroid[term] += weight / length
    return centroid


def _telling(searcher: Searcher, weights: dict[_Term, float], count: int) -> dict[_Term, float]:
    """The terms that are both weighty and rare in the collection, but in more than one document."""
    documents, worth = searcher.num_docs, {}
    for term in nlargest(_CANDIDATES, weights, key=lambda term: abs(weights[term])):
        if 1 < (frequency := searcher.doc_freq(*term)) <= max(10, _COMMONEST * documents):
            worth[term] = abs(weights[term]) * log(1 + documents / frequency)
    return {term: weights[term] for term in nlargest(count, worth, key=worth.__getitem__)}
