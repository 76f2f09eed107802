"""Turn text into the numbered features that subject models weigh."""

from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from inkherd.languages import Language

Keys = NDArray[np.uint32]
_MIXER = np.uint32(0x9E3779B1)


class Bag(NamedTuple):
    """A text's distinct features in ascending order, how often each occurs, and its length in tokens."""

    keys: Keys
    counts: NDArray[np.intp]
    length: int


def tokens(text: str, language: Language, *, words: bool) -> Keys:
    """A number for each syllable or, if `words` is set, for each word. Scripts that mark words always give words."""
    if words and language.words:
        return np.array([_word_key(word, language) for word in spellings(text, language, words=True)], np.uint32)
    return language.terms.hashes(text).astype(np.uint32)


def spellings(text: str, language: Language, *, words: bool) -> list[str]:
    """The text of each token."""
    unit = language.terms.UNIT
    if words and language.words:
        return [word for word in language.words.segment(text).split() if unit.match(word)]
    return unit.findall(text)


@lru_cache(maxsize=1 << 16)
def _word_key(word: str, language: Language) -> int:
    return crc32(" ".join(language.terms.terms(word)).encode())


def runs(keys: Keys, longest: int) -> list[Keys]:
    """The keys of every run of one token, of two, and so on."""
    found = [keys]
    for size in range(1, longest):
        found.append(found[-1][:-1] * _MIXER + keys[size:])
    return found


def bag(keys: Keys, longest: int) -> Bag:
    features = np.concatenate(runs(keys, longest))
    features.sort()
    # np.unique takes three times as long on texts of this size.
    is_edge = np.ones(len(features) + 1, np.bool_)
    np.not_equal(features[1:], features[:-1], out=is_edge[1:-1])
    edges = is_edge.nonzero()[0]
    return Bag(features.take(edges[:-1]), edges[1:] - edges[:-1], len(keys))
