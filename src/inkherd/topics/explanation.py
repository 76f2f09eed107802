"""Find the words of a text that spoke most for a subject."""

from collections import Counter
from functools import lru_cache

import numpy as np

from inkherd import languages
from inkherd.languages import Language
from inkherd.topics import features
from inkherd.topics.model import TopicModel

MOST_TERMS = 8
_LEAST_SHARE = 0.15
"""Of the strongest word's support."""


def deciding_words(model: TopicModel, text: str, subject: str) -> list[str]:
    """Strongest first. A feature's support is shared among the words in which it occurs."""
    language = languages.known()[model.language]
    words = features.word_spans(text, language)
    units = words if model.reads_words else [match.span() for match in language.terms.UNIT.finditer(text)]
    keys = [_tokens_of(text[start:end], language, words=model.reads_words) for start, end in units]
    tokens = np.array([key for group in keys for key in group], np.uint32)
    if not len(tokens):
        return []
    bag = features.bag(tokens, model.longest)
    each = model.support(bag, subject) / bag.counts
    credit = np.zeros(len(tokens))
    for size, run in enumerate(features.runs(tokens, model.longest), 1):
        for offset in range(size):
            credit[offset : offset + len(run)] += each[bag.keys.searchsorted(run)] / size
    starts = np.repeat([start for start, _ in units], list(map(len, keys)))
    owners = np.searchsorted([start for start, _ in words], starts, side="right") - 1
    totals: Counter[str] = Counter()
    for (start, end), support in zip(words, np.bincount(owners, credit, len(words)).tolist(), strict=True):
        totals[text[start:end]] += support
    strongest = totals.most_common(MOST_TERMS)
    return [word for word, support in strongest if support > max(0, _LEAST_SHARE * strongest[0][1])]


@lru_cache(maxsize=1 << 14)
def _tokens_of(unit: str, language: Language, *, words: bool) -> list[int]:
    keys: list[int] = (features.word_tokens([unit], language) if words else features.tokens(unit, language)).tolist()
    return keys
