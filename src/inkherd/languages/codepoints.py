"""Ranges of code points, and patterns that match them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

PRIVATE_USE = (0xE000, 0xF8FF)


def spans(codes: Iterable[str]) -> list[tuple[int, int]]:
    """Characters as runs of code points: first and last."""
    runs: list[tuple[int, int]] = []
    for point in sorted(set(map(ord, codes))):
        first = runs.pop()[0] if runs and runs[-1][1] == point - 1 else point
        runs.append((first, point))
    return runs


def character_class(ranges: Iterable[tuple[int, int]]) -> str:
    """A regular expression for one character of these ranges."""
    return "[" + ("".join(f"\\U{first:08X}-\\U{last:08X}" for first, last in ranges) or r"^\s\S") + "]"


def letters_of(script: Sequence[tuple[int, int]]) -> list[str]:
    """Letters, with vowel signs and subjoined letters, which Unicode calls marks."""
    characters = (chr(point) for first, last in script for point in range(first, last + 1))
    return [
        character
        for character in characters
        if unicodedata.category(character)[0] in "LM" and "SELECTOR" not in unicodedata.name(character, "")
    ]


PRIVATE_CODE = re.compile(character_class([PRIVATE_USE]))
