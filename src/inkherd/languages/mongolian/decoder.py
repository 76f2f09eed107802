"""Turn lines of glyph codes into Unicode, with each suffix joined to its stem and in harmony with it."""

import re
from functools import cache
from typing import NamedTuple

from inkherd.languages.legacy import Fit
from inkherd.languages.memo import Memo
from inkherd.languages.mongolian.glyphs import Glyphs, is_well_formed
from inkherd.languages.mongolian.lexicon import look_up
from inkherd.languages.mongolian.roman import takes_front_suffix, to_roman, to_script
from inkherd.languages.mongolian.shapes import JOINER, LETTERS, key_of, shape_of
from inkherd.languages.mongolian.spelling import spell, with_look
from inkherd.languages.mongolian.suffixes import ENDINGS, SUFFIXES
from inkherd.languages.tables import CodeTable

BACK, FRONT, NO_STEM, LINE_START = range(4)
"""What stands before a word: a stem of either harmony, nothing that takes a suffix, or nothing at all."""

UNKNOWN_WORD_FIT = 0.8
"""Less than a known word's 1, so that of two tables with the same positions the one that gives words wins."""
_CLAUSE_END = re.compile("[᠁᠂᠃᠄᠅,.;:!?，。；：！？︐︒︖︕⁈⁉\t\r]$")
_UNICODE_WORD = re.compile(f"[{LETTERS}]+(?=[^{LETTERS}]*$)")


class _Word(NamedTuple):
    """One run of glyphs in Unicode."""

    alone: str
    harmony: int
    after: tuple[str, ...] = ()
    """For a suffix or particle, its forms after a back and a front stem, with the space or joiner before them."""


Step = tuple[str, int]
"""A token's text, with the space or joiner before it, and what it leaves for the next token."""


class GlyphDecoder:
    """Reads one table. It owns the caches that make a known word one look-up."""

    def __init__(self, table: CodeTable) -> None:
        self._glyphs = Glyphs(table)
        self._words = Memo(self._read_word)
        self._steps = Memo(self._read_token)
        self._fits = Memo(self._fit_token)

    def decode(self, line: str) -> str:
        pieces = []
        before = LINE_START
        for steps in map(self._steps.__getitem__, line.split(" ")):
            piece, before = steps[before]
            pieces.append(piece)
        return "".join(pieces)

    def fit(self, text: str) -> Fit:
        fits = [fit for fit in map(self._fits.__getitem__, text.replace("\n", " ").split(" ")) if fit is not None]
        return Fit(sum(fits), len(fits))

    def _fit_token(self, token: str) -> float | None:
        fits = [fit for word in self._glyphs.word.findall(token) if (fit := self._fit_word(word)) is not None]
        return min(fits, default=None)

    def _fit_word(self, word: str) -> float | None:
        run = self._glyphs.read(word)
        if "~" in run.typed or (len(word) == 1 and run.positions in ("o", ">", "?")):
            return None
        could_end = len(word) > 1 and run.positions[-1] in ">o?" and ">" not in run.positions[:-2]
        if could_end and (run.shape in _dependents() or look_up(key_of(run.shape))):
            return 1
        return UNKNOWN_WORD_FIT * is_well_formed(run)

    def _read_token(self, token: str) -> tuple[Step, ...]:
        """A token is what stands between two spaces. The result has a step for each thing that may be before it."""
        parts = self._glyphs.word.split(token)
        gaps = [gap.translate(self._glyphs.signs) for gap in parts[::2]]
        words = [self._words[word] for word in parts[1::2]]
        if words and not words[0].after:  # The common case, in which nothing depends on what is before.
            text, after = _join(gaps, words, LINE_START)
            return *[(" " + text, after)] * LINE_START, (text, after)
        spaced = [" " + gaps[0], *gaps[1:]]
        return *(_join(spaced, words, before) for before in range(LINE_START)), _join(gaps, words, LINE_START)

    def _read_word(self, word: str) -> _Word:
        typed, shape, _ = self._glyphs.read(word)
        if forms := _dependents().get(shape):
            likeliest = forms[takes_front_suffix(typed)][1:]
            alone = (look_up(key_of(shape)) and spell(typed, shape)) or with_look(to_roman(likeliest), shape) or typed
            return _Word(to_script(alone), takes_front_suffix(alone), forms)
        letters = spell(typed, shape)
        return _Word(to_script(letters), takes_front_suffix(letters))


def _join(gaps: list[str], words: list[_Word], before: int) -> Step:
    pieces = []
    for gap, word in zip(gaps, words, strict=False):
        lead = gap.removesuffix(" ").removesuffix(JOINER)
        if lead:
            before = _after_text(lead, before)
        if word.after and before in (BACK, FRONT) and (lead != gap or not gap):
            form = word.after[before]
            pieces += lead, form
            before = before if form.startswith(JOINER) else word.harmony
        else:
            pieces += gap, word.alone
            before = word.harmony
    pieces.append(gaps[-1])
    return "".join(pieces), _after_text(gaps[-1], before) if gaps[-1] else before if words else NO_STEM


def _after_text(text: str, before: int) -> int:
    """Numbers, quotations and foreign words take suffixes too; the end of a clause does not."""
    if text.endswith(" ") or _CLAUSE_END.search(text[-1]):
        return NO_STEM
    if words := _UNICODE_WORD.findall(text[-40:]):
        return takes_front_suffix(to_roman(words[-1]))
    return before if before in (BACK, FRONT) and not text[-1].isalnum() else BACK


@cache
def _dependents() -> dict[str, tuple[str, ...]]:
    """By shape, the suffixes and particles whose letters depend on the word before: back form, then front form."""
    groups: dict[str, list[str]] = {}
    for suffix in SUFFIXES:
        joined = shape_of(JOINER + suffix)
        # A particle is left as a word of its own unless it is drawn as a suffix.
        separator = JOINER if suffix in ENDINGS or joined != shape_of(suffix) else " "
        groups.setdefault(joined, []).append(separator + suffix)
    return {
        shape: (min(forms, key=_is_front), max(forms, key=_is_front))
        for shape, forms in groups.items()
        if len(forms) > 1 or forms[0].startswith(JOINER)
    }


def _is_front(suffix: str) -> bool:
    return takes_front_suffix(to_roman(suffix))
