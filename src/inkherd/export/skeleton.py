"""A text's skeleton: one ASCII byte for each character, so that a single pattern finds a number in any script."""

import unicodedata
from collections.abc import Mapping
from functools import cache

import numpy as np
from numpy.typing import NDArray

from inkherd import languages

OTHER = 0x7F
"""Stands for every character that can be no part of an address or a number."""

Folding = NDArray[np.uint8]
"""The byte for each code point of the Basic Multilingual Plane."""

# Latin-1; spaces, dashes and other punctuation; the minus sign; the ideographic space; small and full-width forms.
_COMMON_BLOCKS = [(0, 0xFF), (0x2000, 0x202F), (0x2212, 0x2212), (0x3000, 0x3000), (0xFE50, 0xFE6B), (0xFF01, 0xFF5E)]


def skeleton(text: str, folding: Folding) -> bytes:
    return folding.take(np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4"), mode="clip").tobytes()


@cache
def unicode_folding() -> Folding:
    folding = np.full(0x10000, OTHER, np.uint8)
    scripts = (block for language in languages.known().values() for block in language.script)
    for first, last in (*_COMMON_BLOCKS, *scripts):
        folding[first : last + 1] = [_fold(chr(point)) for point in range(first, last + 1)]
    return folding


def legacy_folding(meanings: Mapping[str, str]) -> Folding:
    """For a legacy encoding, given the Unicode text of each of its codes. It may have digits of its own."""
    folding = unicode_folding().copy()
    for code, text in meanings.items():
        if len(text) == 1 and not code.isascii() and ord(code) < len(folding):
            folding[ord(code)] = _fold(text)
    return folding


def _fold(character: str) -> int:
    if character.isdecimal():
        return ord("0") + int(character)
    category = unicodedata.category(character)
    if category == "Pd" or character == "\N{MINUS SIGN}":
        return ord("-")
    if category == "No":  # A raised digit marks a footnote.
        return OTHER
    plain = unicodedata.normalize("NFKC", character).lower()
    return ord(plain) if len(plain) == 1 and plain.isascii() else OTHER
