"""Mongolian typed in Latin letters: letter for letter (mongγol, surgaguli), or as it is spoken (mongol, surguuli)."""

import re

from inkherd.languages.mongolian.shapes import LETTERS, SELECTORS, VOWEL_SEPARATOR

VERSION = "1"
WORD = re.compile(f"[{LETTERS}][{LETTERS}{SELECTORS}]*+(?:{VOWEL_SEPARATOR}[ᠠᠡ][{SELECTORS}]*+(?![{LETTERS}]))?")
"""A stem or a suffix, each on its own."""
SEPARATOR = " "

# One sound for each letter from U+1820 on, but the same for those that systems of romanisation or typists confuse.
_SOUNDS = "a e i u u u u e n ng b p h g m l s s t d c j i r w f h h c j h r lh j c"
_ROMANISED = dict(enumerate(_SOUNDS.split(), ord("\N{MONGOLIAN LETTER A}")))
_DIGRAPHS = {"kh": "h", "ch": "c", "ts": "c", "sh": "s", "zh": "j", "dz": "j", "gh": "g", "oe": "u", "ue": "u"}
_DIGRAPH = re.compile("|".join(_DIGRAPHS))
_SAME_SOUND = str.maketrans("oyqkxγɣzvŋ", "uihhhggjwn")
_NO_LETTER = re.compile("[^a-z]")
_LOOK_ALIKE = str.maketrans("ethw", "adgb")
_FADING = re.compile("[aiug]")
_DOUBLED = re.compile(r"(.)\1+")


def romanise(word: str) -> str:
    return _NO_LETTER.sub("", word.translate(_ROMANISED))


def tidy(typed: str) -> str:
    return _NO_LETTER.sub("", _DIGRAPH.sub(lambda found: _DIGRAPHS[found[0]], typed).translate(_SAME_SOUND))


def outline(latin: str) -> str:
    """The first sound and the later consonants: speech drops short vowels, and g between vowels."""
    sounds = latin.translate(_LOOK_ALIKE)
    return _DOUBLED.sub(r"\1", sounds[:1] + _FADING.sub("", sounds[1:]))
