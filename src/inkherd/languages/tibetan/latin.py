"""Tibetan typed in Wylie. Letter case and the plus of Extended Wylie are ignored, since few people type them."""

import re

from pyewts import pyewts

from inkherd.languages.tibetan.syllables import SYLLABLE, fold

VERSION = "1"
WORD = SYLLABLE
SEPARATOR = "\N{TIBETAN MARK INTERSYLLABIC TSHEG}"

_APOSTROPHES = str.maketrans("’‘ʼ`", "''''")
_NO_LETTER = re.compile("[^a-z']")
_wylie = pyewts()


def romanise(word: str) -> str:
    return tidy(_wylie.toWylie(fold(word)).lower())


def tidy(typed: str) -> str:
    return _NO_LETTER.sub("", typed.translate(_APOSTROPHES))


def outline(latin: str) -> str:
    """Wylie is exact, so nothing is left out."""
    return latin
