"""Texts as rows of a sparse matrix, weighed just as a model will weigh them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from inkherd.languages import Language
from inkherd.languages.keytable import Keys, KeyTable
from inkherd.topics import features
from inkherd.topics.model import Floats, damp

Matrix = Any
"""A SciPy sparse array."""

LONGEST = 2
MOST_FEATURES = 200_000


def common_keys(texts: Sequence[Keys], *, least: int = 1, longest: int = LONGEST) -> Keys:
    """The features that at least so many texts have; the commonest of them, if they are too many."""
    keys, counts = np.unique(np.concatenate([features.bag(text, longest).keys for text in texts]), return_counts=True)
    chosen = np.argsort(-counts, kind="stable")[:MOST_FEATURES]
    return np.sort(keys[chosen[counts[chosen] >= least]])


def count(texts: Sequence[Keys], keys: Keys, *, longest: int = LONGEST) -> Matrix:
    """A column for each key, and a last one in which a row has an entry for each of its unknown features."""
    bags = [features.bag(text, longest) for text in texts]
    columns = KeyTable(keys).places(np.concatenate([bag.keys for bag in bags])).astype(np.int32)
    starts = np.cumsum([0, *(len(bag.keys) for bag in bags)]).astype(np.int32)
    return csr_array((np.concatenate([bag.counts for bag in bags]), columns, starts), (len(bags), len(keys) + 1))


def frequencies(counts: Matrix) -> Floats:
    """How many rows have each known feature."""
    return np.bincount(counts.indices, minlength=counts.shape[1])[:-1].astype(np.float32)


def rarities_of(counts: Matrix) -> Floats:
    """Inverse document frequency, with a last entry for unknown features."""
    return np.asarray(1 + np.log((1 + counts.shape[0]) / (1 + np.append(frequencies(counts), 0))), np.float32)


def weigh(counts: Matrix, rarities: Floats) -> Matrix:
    """Rows of length one, of which only the known features are then kept."""
    values = damp(counts.data) * rarities[counts.indices]
    values /= np.repeat(np.sqrt(np.add.reduceat(values**2, counts.indptr[:-1])), np.diff(counts.indptr))
    return csr_array((values, counts.indices, counts.indptr), counts.shape)[:, :-1]


def wordness(texts: Sequence[str], keys: Keys, language: Language) -> Floats:
    """For each pair of syllables, the share of its uses that lie inside one word. One half for all other features.

    This brings the segmenter's knowledge into a model that need not run it.
    """
    shares = np.full(len(keys) + 1, 0.5, np.float32)
    if not (segmenter := language.words):
        return shares
    table, inside, single = KeyTable(keys), np.zeros(len(shares)), np.zeros(len(shares), np.bool_)
    words = Counter(word for text in texts for word in segmenter.segment(text).split())
    sizes = [len(language.terms.UNIT.findall(word)) for word in words]
    syllables, pairs = features.runs(features.tokens(" ".join(words), language), 2)
    owners = np.repeat(np.arange(len(words)), sizes)
    within = owners[1:] == owners[:-1]
    np.add.at(inside, table.places(pairs[within]), np.array(list(words.values()))[owners[1:][within]])
    single[table.places(syllables)] = single[-1] = True
    counts = count([features.tokens(text, language) for text in texts], keys)
    uses = np.bincount(counts.indices, counts.data, len(shares))
    met = ~single & (uses > 0)
    shares[met] = np.minimum((inside + 0.2) / (uses + 0.5), 1)[met]
    return shares
