"""The look of a word, as one ASCII character for each written unit of Unicode Technical Note 57."""

import re
from os.path import commonprefix

from mongol_norm import MongolianShaper

JOINER = "\N{NARROW NO-BREAK SPACE}"
VOWEL_SEPARATOR = "\N{MONGOLIAN VOWEL SEPARATOR}"
SELECTORS = (
    "\N{MONGOLIAN FREE VARIATION SELECTOR ONE}\N{MONGOLIAN FREE VARIATION SELECTOR TWO}"
    "\N{MONGOLIAN FREE VARIATION SELECTOR THREE}\N{MONGOLIAN FREE VARIATION SELECTOR FOUR}"
)
STRETCHERS = "\N{MONGOLIAN NIRUGU}\N{ZERO WIDTH JOINER}"
"""These make a letter take its joined form."""
LETTERS = "\N{MONGOLIAN LETTER A}-\N{MONGOLIAN LETTER CHI}"
"""For a character class: Mongolian's own letters, without those of Todo, Manchu and Ali Gali."""

_UNITS = {
    **{unit: unit for unit in "ABCDFGHIJKLMNOPRSTUWYZ"},
    "Aa": "a",
    "B2": "b",
    "Ch": "c",
    "Cr": "w",
    "Dd": "d",
    "Gx": "g",
    "Hr": "x",
    "Hx": "h",
    "K2": "k",
    "Rh": "r",
    "Sh": "s",
    "Sz": "z",
    "Ue": "u",
    "Zr": "j",
    "Mvs": "",
    "Nirugu": "",
    "Zwj": "",
}
_SAME_INK_AT_END = {"Aa": "a", "Oa": "b", "Ia": "G"}
_LONG_TEETH = re.compile("II+")
_shape = MongolianShaper(locale="MNG").shape


def shape_of(word: str) -> str:
    """The look of one word of Mongolian's own letters. A leading joiner makes it a suffix."""
    return "".join([_UNITS.get(unit, "?") for unit in _shape(word)])


def glyph_shape(units: str, position: str) -> str | None:
    """The look of a glyph that a code table describes, such as `A O I`. None if it names an unknown unit."""
    names = [name.capitalize() for name in units.replace("+", " ").split()]
    if not names or not _UNITS.keys() >= set(names):
        return None
    shape = "".join(_UNITS[name] for name in names).replace("d", "OA").replace("w", "OO")
    return shape.replace("H", "AA").replace("h", "NN") if position == "medi" else shape


def join_glyphs(shape: str, *, detached: bool) -> str:
    """The look of a run of glyphs from their strokes, with those of the same ink written as `shape_of` writes them."""
    if shape == "Aa" and not detached:
        return "A"
    if not detached and shape[-2:] in _SAME_INK_AT_END:
        return shape[:-2] + _SAME_INK_AT_END[shape[-2:]]
    return shape


def key_of(shape: str) -> str:
    """A shape without the small differences that typists and fonts disagree on."""
    folded = shape.replace("Y", "I").replace("U", "O").replace("k", "K")
    return _LONG_TEETH.sub("I", folded) if "II" in folded else folded


def shared_length(one: str, other: str) -> int:
    """How many strokes two shapes begin with alike."""
    return len(commonprefix((one, other)))  # noqa: RUF071
