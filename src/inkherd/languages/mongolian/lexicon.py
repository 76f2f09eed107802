"""Known words by the key of their shape."""

import gzip
from bisect import bisect_left
from functools import cache
from pathlib import Path

from inkherd.languages.mongolian.shapes import shared_length

LEXICON_FILE = Path(__file__).with_name("lexicon.txt.gz")
"""Sorted lines of a key, then each romanised word with its weight and shape: `AOROA oron 412 = urun 3 =`."""
SAME_AS_KEY = "="

Entry = tuple[str, int, str]
"""A word, its weight and its shape."""


@cache
def _lines() -> list[str]:
    # Searched where it lies: a dictionary of it would take several times as long to load.
    return gzip.decompress(LEXICON_FILE.read_bytes()).decode("ascii").splitlines()


def _words(line: str) -> list[Entry]:
    fields = line.replace(SAME_AS_KEY, line[: line.find(" ")]).split(" ")
    return [(fields[at], int(fields[at + 1]), fields[at + 2]) for at in range(1, len(fields), 3)]


def look_up(key: str) -> list[Entry]:
    """The words with this key, commonest first."""
    lines = _lines()
    at = bisect_left(lines, key)
    return _words(lines[at]) if at < len(lines) and lines[at].startswith(key + " ") else []


def relatives(key: str) -> tuple[int, list[Entry]]:
    """Some of the words whose key begins most like this one, and how many strokes they share with it."""
    lines = _lines()
    at = bisect_left(lines, key)
    near = lines[max(0, at - 3) : at + 3]
    strokes = max(shared_length(key, line) for line in lines[max(0, at - 1) : at + 1])
    return strokes, [word for line in near if line.startswith(key[:strokes]) for word in _words(line)]
