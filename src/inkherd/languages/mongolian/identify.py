"""Tell Mongolian from Manchu, Todo and the Z52 glyph code, which all use its Unicode block."""

from collections import Counter

import numpy as np

from inkherd.languages.mongolian import LANGUAGE
from inkherd.languages.survey import LETTERS_TO_BE_SURE, Division, Survey
from inkherd.model import UNICODE, UNKNOWN_LEGACY

MANCHU, TODO = "mnc", "xal-Mong"
MORPHEMES = "ᠤᠨ ᠶᠢᠨ ᠤ ᠶᠢ ᠳᠤ ᠠᠴᠠ ᠪᠠᠷ ᠢᠶᠠᠷ ᠪᠠᠨ ᠢᠶᠠᠨ ᠲᠠᠢ ᠨᠢ ᠦᠭᠡᠢ"
MORPHEME_RATE = 0.2

_FIRST_TODO, _FIRST_MANCHU, _FIRST_ALI_GALI, _END = 0x1843, 0x185D, 0x1880, 0x18AB
"""Mongolian's own letters come before these. Sibe's letters count as Manchu, which shares most of them."""
_Z52 = "z52"
_FOREIGN_FROM = 0.15
"""Manchu and Todo have their own letters for 0.4 or more of a text. Mongolian borrows a few, for names and by slips."""


def divide(found: Survey, kind: int) -> Division:
    # Unsigned, so lower codes wrap round to high ones.
    offsets = found.codes - np.uint32(_FIRST_TODO)
    if offsets.min() >= _END - _FIRST_TODO:
        total = found.totals[kind]
        return Division({LANGUAGE.tag: total}, total < LETTERS_TO_BE_SURE)
    below = [
        np.add.reduceat(offsets < end - _FIRST_TODO, found.bounds[:-1], dtype=np.intp)
        for end in (_FIRST_MANCHU, _FIRST_ALI_GALI, _END)
    ]
    letters = np.array(found.letters(kind))
    rows = np.column_stack([letters, *below])
    # Manchu and Todo have words in Mongolian's letters alone, so short paragraphs are judged together.
    short = letters < LETTERS_TO_BE_SURE
    counts: Counter[str] = Counter()
    for total, todo, todo_or_manchu, foreign in [*rows[~short].tolist(), rows[short].sum(0).tolist()]:
        counts[_language(total, todo, todo_or_manchu - todo, foreign)] += total
    glyphs = counts.pop(_Z52, 0)
    encoding = UNKNOWN_LEGACY if glyphs > counts[LANGUAGE.tag] else UNICODE
    counts[LANGUAGE.tag] += glyphs
    return Division(dict(counts), max(counts.values()) < LETTERS_TO_BE_SURE, encoding)


def _language(total: int, todo: int, manchu: int, foreign: int) -> str:
    if foreign <= _FOREIGN_FROM * total:
        return LANGUAGE.tag
    # Z52 draws its glyphs over Manchu's and Ali Gali's codes, and never uses a letter of Mongolian.
    if foreign >= total and foreign - todo - manchu > 0.1 * total and manchu > todo:
        return _Z52
    if todo + manchu <= _FOREIGN_FROM * total:  # Ali Gali: Sanskrit or Tibetan, transcribed in Mongolian.
        return LANGUAGE.tag
    return TODO if todo > manchu else MANCHU
