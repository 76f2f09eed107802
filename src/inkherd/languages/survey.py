"""Count a text's letters by script and paragraph, in one pass."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate, pairwise
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from inkherd.languages import known
from inkherd.languages.codepoints import PRIVATE_USE, letters_of
from inkherd.model import UNICODE

NO_LETTER, LATIN, CYRILLIC, HAN, OTHER_LETTER, PRIVATE, FIRST_OF_OURS = range(7)
"""The kinds of character. After these comes one for each language's script, in the order of `known`."""

LETTERS_TO_BE_SURE = 12
"""About two words."""

MOST_CHARACTERS = 1 << 20
"""A longer text is judged on the beginnings of its paragraphs, since the arrays take a dozen bytes a character."""

_FIRST_PRIVATE_PLANE = 0xF0000
_FOREIGN = {
    LATIN: [(0x41, 0x24F), (0x1E00, 0x1EFF)],
    CYRILLIC: [(0x400, 0x52F)],
    HAN: [(0x3400, 0x9FFF), (0xF900, 0xFAFF)],
}


class Survey:
    """A text with the kind of each character. Most pages need only the totals, so paragraphs are counted on demand."""

    def __init__(self, paragraphs: Sequence[str]) -> None:
        if (step := sum(map(len, paragraphs)) // MOST_CHARACTERS + 1) > 1:
            paragraphs = [paragraph[: len(paragraph) // step + 1] for paragraph in paragraphs]
        self.paragraphs = paragraphs
        self.text = "\n".join([*paragraphs, ""])
        self.bounds = [0, *accumulate([len(paragraph) + 1 for paragraph in paragraphs])]
        """Where each paragraph begins in the text, and where the last ends."""
        self.codes = np.frombuffer(self.text.encode("utf-32-le", "surrogatepass"), "<u4")
        self._kinds = marks = kinds().take(self.codes).tobytes()
        self.totals = [
            marks.count(kind) if kind and kind in marks else 0 for kind in range(FIRST_OF_OURS + len(known()))
        ]
        """The number of letters of each kind."""
        self._letters: dict[int, list[int]] = {}

    def letters(self, kind: int) -> list[int]:
        """The number of letters of one kind in each paragraph."""
        if kind not in self._letters:
            self._letters[kind] = [self._kinds.count(kind, start, end) for start, end in pairwise(self.bounds)]
        return self._letters[kind]

    def take(self, kinds: Iterable[int], rows: Sequence[int]) -> list[int]:
        """Stop counting some kinds of letter in some paragraphs. Gives how many each paragraph loses."""
        taken = [0] * len(self.paragraphs)
        for kind in kinds:
            letters = self.letters(kind)
            for row in rows:
                taken[row] += letters[row]
                letters[row] = 0
            self.totals[kind] = sum(letters)
        return taken


class Division(NamedTuple):
    """How the letters of one script divide among the languages that are written in it."""

    letters: dict[str, float]
    """By tag."""
    unsure: bool = False
    encoding: str = UNICODE


class Identify(Protocol):
    """A folder's `identify.py`, for a language that shares its script with others."""

    MORPHEMES: str
    """Its commonest suffixes and particles, between spaces."""
    MORPHEME_RATE: float
    """Their usual share of a text's terms."""

    def divide(self, found: Survey, kind: int) -> Division:
        """`kind` is that of the script's letters, of which the text has some."""


@cache
def kinds() -> NDArray[np.uint8]:
    """The kind of every code point."""
    table = np.zeros(0x110000, np.uint8)
    is_letter = np.strings.isalpha(np.arange(0x10000, dtype="<u4").view("<U1"))
    table[:0x10000] = is_letter * OTHER_LETTER
    for kind, ranges in _FOREIGN.items():
        for first, last in ranges:
            table[first : last + 1] = is_letter[first : last + 1] * kind
    table[PRIVATE_USE[0] : PRIVATE_USE[1] + 1] = table[_FIRST_PRIVATE_PLANE:] = PRIVATE
    for kind, language in enumerate(known().values(), FIRST_OF_OURS):
        table[[ord(letter) for letter in letters_of(language.script)]] = kind
    return table
