"""One ASCII character for each Mongolian letter, so that spelling rules can be read and the lexicon stays small.

O and U are ö and ü, E is é, N is ŋ, S is š and c is č. `_` detaches a final vowel, `-` joins a suffix, and the
digits are variation selectors.
"""

from inkherd.languages.mongolian.shapes import JOINER, SELECTORS, STRETCHERS, VOWEL_SEPARATOR

_LETTERS = "aeiouOUEnNbpqgmlsStdcjyrwfkKCzhZLJQ"
_ROMAN = _LETTERS + "1234" + "~^" + "_-"
_SCRIPT = "".join(chr(ord("ᠠ") + at) for at in range(len(_LETTERS))) + SELECTORS + STRETCHERS + VOWEL_SEPARATOR + JOINER
_TO_ROMAN = str.maketrans(_SCRIPT, _ROMAN)
_TO_SCRIPT = str.maketrans(_ROMAN, _SCRIPT)
_NO_VOWEL = "".join(set(_ROMAN) - set("aeouOUE"))

WORD_CHARACTERS = frozenset(_SCRIPT) - {JOINER}


def to_roman(word: str) -> str:
    return word.translate(_TO_ROMAN)


def to_script(word: str) -> str:
    return word.translate(_TO_SCRIPT)


def takes_front_suffix(word: str) -> bool:
    """By vowel harmony. The last vowel decides, as compounds and loans need; i is neutral, and alone it is front."""
    return not word.rstrip(_NO_VOWEL).endswith(("a", "o", "u"))
