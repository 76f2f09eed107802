"""What a code table says about a run of glyphs: its letters, its look, and whether it is formed like a word."""

import re
from typing import NamedTuple

from inkherd.languages.codepoints import character_class, spans
from inkherd.languages.mongolian.lexicon import Entry, look_up
from inkherd.languages.mongolian.roman import WORD_CHARACTERS, to_roman, to_script
from inkherd.languages.mongolian.shapes import JOINER, glyph_shape, join_glyphs, key_of, shape_of
from inkherd.languages.mongolian.suffixes import SUFFIXES
from inkherd.languages.tables import CodeTable, Glyph

_POSITIONS = {"init": "<", "medi": "=", "fina": ">", "isol": "o", "": "?"}
# Typists use initial glyphs inside words where the two look the same, and now and then leave out a space.
_WELL_FORMED = re.compile("(?:<[<=]{2,}+>o?)?<[<=]*+(?:>o?|o)")
# Glyphs that a table files under one letter, though a reader takes them for another: the dots of g on q, g without
# its dots, and y without its hook.
_TELLING_SHAPES = {
    **{("q", "Hx", position): "g" for position in ("init", "medi", "fina")},
    ("g", "H", "init"): "q",
    ("y", "I", "init"): "i",
}
_NO_SHAPE = "?"
_SUFFIXES = frozenset(map(to_roman, SUFFIXES))


class Run(NamedTuple):
    typed: str
    """The table's letters, romanised."""
    shape: str
    positions: str
    known: list[Entry]
    """The lexicon's words that look like it."""


class Glyphs:
    """A code table, arranged for reading words."""

    def __init__(self, table: CodeTable) -> None:
        letters = {code: glyph for code, glyph in table.glyphs.items() if WORD_CHARACTERS.issuperset(glyph.text)}
        self.signs = {ord(code): glyph.text for code, glyph in table.glyphs.items() if code not in letters}
        """Punctuation, digits and spaces, for `str.translate`."""
        self._letters = {ord(code): _letter_drawn(glyph) for code, glyph in letters.items()}
        self._positions = {ord(code): _POSITIONS[glyph.position] for code, glyph in letters.items()}
        self._shapes = {ord(code): _shape_drawn(glyph) for code, glyph in letters.items()}
        self._detached = {
            code
            for code, glyph in letters.items()
            if glyph.position == "isol" and glyph.text in ("ᠠ", "ᠡ") and self._shapes[ord(code)] == "a"
        }
        joined, detached = (
            character_class(spans(codes)) for codes in (letters.keys() - self._detached, self._detached)
        )
        self.word = re.compile(f"({joined}+{detached}?|{detached})")

    def read(self, word: str) -> Run:
        """`word` is a match of `self.word`."""
        typed, positions = word.translate(self._letters), word.translate(self._positions)
        strokes = word.translate(self._shapes)
        has_shapes = _NO_SHAPE not in strokes
        detached = word[-1] in self._detached or (not has_shapes and positions[-2:] == ">o" and typed[-1] in "ae")
        if detached and typed[-2:-1] not in ("", "_"):
            typed = f"{typed[:-1]}_{typed[-1]}"
        if has_shapes:
            shape = join_glyphs(strokes, detached=detached)
        else:
            shape = shape_of((JOINER if typed in _SUFFIXES else "") + to_script(typed[:100]))
        return Run(typed, shape, positions, look_up(key_of(shape)))


def _shape_drawn(glyph: Glyph) -> str:
    shape = glyph_shape(glyph.shape, glyph.position)
    return _NO_SHAPE if shape is None else shape


def _letter_drawn(glyph: Glyph) -> str:
    letter = to_roman(glyph.text)
    return _TELLING_SHAPES.get((letter, glyph.shape, glyph.position), letter)


def is_well_formed(run: Run) -> bool:
    """Words run initial, medial, final. Few random runs do."""
    return bool(_WELL_FORMED.fullmatch(run.positions))
