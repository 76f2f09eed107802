"""Quality filters. A word here is a Mongolian word or a Tibetan syllable, never what lies between two spaces."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from inkherd import languages
from inkherd.duplicates import MIXER
from inkherd.errors import InkherdError, require_share
from inkherd.languages.language import Terms
from inkherd.model import Document

FEWEST_DIFFERENT_WORDS = 3
MOST_GARBLED = 0.2
PHRASE_WORDS = 5
# The variety that is asked for grows with the text, but stops far below that of any song or prayer.
_CHARACTERS_FOR_A_NEW_WORD = 200
_ENOUGH_DIFFERENT_WORDS = 15


@dataclass(frozen=True, kw_only=True)
class Quality:
    """Which texts are good enough. By default, all but those that are plainly not running text."""

    basic: bool = True
    """Drop a text that is garbled, or has next to no different words."""
    min_words: int = 0
    min_line_words: float = 0
    """The least words on an average line."""
    max_repetition: float = 1.0
    """The largest share of a text's five-word phrases that may repeat an earlier one."""

    def __post_init__(self) -> None:
        if not (self.min_words >= 0 and self.min_line_words >= 0):
            raise InkherdError("A number of words must be 0 or more.")
        require_share(self.max_repetition, "most repetition")

    def fault(self, document: Document) -> str | None:
        """The reason to drop a document, if there is one. An encoding without a table cannot be judged."""
        text, terms = document.text, _terms(document.language)
        if not text:
            return None
        if self.basic and (reason := _plain_fault(text, terms)):
            return reason
        if self.min_words or self.min_line_words:
            words = len(terms.UNIT.findall(text))
            if words < self.min_words:
                return "too-short"
            if words < self.min_line_words * (text.count("\n") + 1):
                return "list-like"
        return "repetitive" if self.max_repetition < 1 and _repetition(text, terms) > self.max_repetition else None


@cache
def _terms(tag: str) -> Terms:
    return languages.known()[tag].terms


def _plain_fault(text: str, terms: Terms) -> str | None:
    """Reads only the first few words of a sound text."""
    if "\N{REPLACEMENT CHARACTER}" in text and text.count("\N{REPLACEMENT CHARACTER}") > MOST_GARBLED * len(text):
        return "garbled"
    needed = min(max(len(text) // _CHARACTERS_FOR_A_NEW_WORD, FEWEST_DIFFERENT_WORDS), _ENOUGH_DIFFERENT_WORDS)
    different, words = set(), 0
    for word in terms.UNIT.finditer(text):
        different.add(word[0])
        words += 1
        if len(different) >= needed:
            return None
    return "too-short" if words < 2 * needed else "repetitive"


def _repetition(text: str, terms: Terms) -> float:
    """Compares shapes, so that a phrase is the same however it was typed."""
    hashes = terms.hashes(text)
    count = len(hashes) - PHRASE_WORDS + 1
    if count < 1:
        return 0.0
    phrases = np.zeros(count, np.uint64)
    for offset in range(PHRASE_WORDS):
        phrases = phrases * MIXER + hashes[offset : offset + count]
    return 1 - len(np.unique(phrases)) / count
