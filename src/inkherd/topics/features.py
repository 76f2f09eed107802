"""Turn text into the numbered features that subject models weigh."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from inkherd.languages import Language
from inkherd.languages.keytable import MIXER, Keys
from inkherd.languages.memo import Memo

Span = tuple[int, int]


class Bag(NamedTuple):
    """A text's distinct features in ascending order, how often each occurs, and its length in tokens."""

    keys: Keys
    counts: NDArray[np.intp]
    length: int


def tokens(text: str, language: Language, *, words: bool = False) -> Keys:
    """A number for each syllable or, if `words` is set, for each word. Scripts that mark words always give words."""
    if words and (segmenter := language.words):
        return word_tokens(segmenter.segment(text).split(), language)
    return language.terms.hashes(text).astype(np.uint32)


def word_tokens(words: Iterable[str], language: Language) -> Keys:
    # Punctuation has no terms, and so the key 0.
    return np.fromiter(filter(None, map(_word_keys(language).__getitem__, words)), np.uint32)


@cache
def _word_keys(language: Language) -> Memo[int]:
    return Memo(lambda word: crc32(" ".join(language.terms.terms(word)).encode()))


def word_spans(text: str, language: Language) -> list[Span]:
    """Where each word's letters begin and end."""
    unit = language.terms.UNIT
    if not (segmenter := language.words):
        return [match.span() for match in unit.finditer(text)]
    spans, end = [], 0
    for word in segmenter.segment(text).split():
        start = text.index(word, end)
        end = start + len(word)
        if units := list(unit.finditer(text, start, end)):
            spans.append((units[0].start(), units[-1].end()))
    return spans


def runs(keys: Keys, longest: int) -> list[Keys]:
    """The keys of every run of one token, of two, and so on."""
    found = [keys]
    for size in range(1, longest):
        found.append(found[-1][:-1] * MIXER + keys[size:])
    return found


def bag(keys: Keys, longest: int) -> Bag:
    features = np.concatenate(runs(keys, longest))
    features.sort()
    # np.unique takes three times as long on texts of this size.
    is_edge = np.ones(len(features) + 1, np.bool_)
    np.not_equal(features[1:], features[:-1], out=is_edge[1:-1])
    edges = is_edge.nonzero()[0]
    return Bag(features.take(edges[:-1]), edges[1:] - edges[:-1], len(keys))
