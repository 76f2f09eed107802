"""Count a text's letters by script and paragraph, in one pass."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from inkherd.languages import known
from inkherd.languages.legacy import PRIVATE_USE
from inkherd.model import UNICODE

NO_LETTER, LATIN, CYRILLIC, HAN, OTHER_LETTER, PRIVATE, FIRST_OF_OURS = range(7)
"""The kinds of character. After these comes one for each language's script, in the order of `known`."""

LETTERS_TO_BE_SURE = 12
"""About two words."""

MOST_CHARACTERS = 1 << 20
"""A longer text is judged on the beginnings of its paragraphs, since the arrays take twenty bytes a character."""

_FIRST_PRIVATE_PLANE = 0xF0000
_FOREIGN = {
    LATIN: [(0x41, 0x24F), (0x1E00, 0x1EFF)],
    CYRILLIC: [(0x400, 0x52F)],
    HAN: [(0x3400, 0x9FFF), (0xF900, 0xFAFF)],
}


@dataclass(frozen=True, slots=True)
class Survey:
    paragraphs: Sequence[str]
    text: str
    """The paragraphs, each followed by a line break."""
    codes: NDArray[np.uint32]
    starts: NDArray[np.intp]
    """Where each paragraph begins in the text."""
    counts: NDArray[np.intp]
    """A row for each paragraph, and a column for each kind of character."""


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

    def divide(self, found: Survey, letters: NDArray[np.intp]) -> Division:
        """`letters` counts the script's letters in each paragraph, and is not all zero."""


def survey(paragraphs: Sequence[str]) -> Survey:
    if (step := sum(map(len, paragraphs)) // MOST_CHARACTERS + 1) > 1:
        paragraphs = [paragraph[: len(paragraph) // step + 1] for paragraph in paragraphs]
    text = "\n".join([*paragraphs, ""])
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
    lengths = np.array([len(paragraph) + 1 for paragraph in paragraphs], np.intp)
    width = FIRST_OF_OURS + len(known())
    cells = np.arange(0, width * len(lengths), width).repeat(lengths)
    cells += kinds().take(codes)
    counts = np.bincount(cells, minlength=width * len(lengths)).reshape(-1, width)
    return Survey(paragraphs, text, codes, lengths.cumsum() - lengths, counts)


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


def letters_of(script: Sequence[tuple[int, int]]) -> list[str]:
    """Letters, with vowel signs and subjoined letters, which Unicode calls marks."""
    characters = (chr(point) for first, last in script for point in range(first, last + 1))
    return [
        character
        for character in characters
        if unicodedata.category(character)[0] in "LM" and "SELECTOR" not in unicodedata.name(character, "")
    ]
