"""Turn lines of glyph codes into Unicode, with each suffix joined to its stem and in harmony with it."""

import re
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from inkherd.languages.legacy import Fit
from inkherd.languages.memo import Memo
from inkherd.languages.mongolian.glyphs import Glyphs, is_well_formed
from inkherd.languages.mongolian.roman import takes_front_suffix, to_roman, to_script
from inkherd.languages.mongolian.selectors import forced_forms, with_look
from inkherd.languages.mongolian.shapes import JOINER, LETTERS, shape_of
from inkherd.languages.mongolian.spelling import spell
from inkherd.languages.mongolian.suffixes import ENDINGS, SUFFIXES
from inkherd.languages.tables import CodeTable

BACK, FRONT, FOREIGN, NO_STEM, LINE_START = range(5)
"""What stands before a word: a stem of either harmony or of none, nothing that takes a suffix, or nothing at all."""

_LIKELY = 0.6
"""The fit of a word that is only well formed, or is so short that other codes may hit on it by chance."""
_SPACES = (" ", "\N{NO-BREAK SPACE}", JOINER)
_CLAUSE_END = "᠁᠂᠃᠄᠅,.;:!?，。；：！？︐︒︖︕⁈⁉"
_UNICODE_WORD = re.compile(f"[{LETTERS}]+(?=[^{LETTERS}]*$)")


class _Word(NamedTuple):
    """One run of glyphs in Unicode."""

    alone: str
    harmony: int
    after: tuple[str, ...] = ()
    """For a suffix or particle, its forms after each kind of stem, with the space or joiner before them."""


Step = tuple[str, int]
"""A token's text, with the space or joiner before it, and what it leaves for the next token."""


class GlyphDecoder:
    """Reads one table. It owns the caches that make a known word one look-up."""

    def __init__(self, table: CodeTable) -> None:
        self._glyphs = Glyphs(table)
        # A new word is first judged and then, moments later, converted.
        self._read_run = lru_cache(maxsize=256)(self._glyphs.read)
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
        fits = list(chain.from_iterable(map(self._fits.__getitem__, text.replace("\n", " ").split(" "))))
        return Fit(sum(fits), len(fits))

    def _fit_token(self, token: str) -> tuple[float, ...]:
        return tuple([fit for fit in map(self._fit_word, self._glyphs.word.findall(token)) if fit is not None])

    def _fit_word(self, word: str) -> float | None:
        """None for an abbreviation or a letter that may stand alone, which an icon may also look like."""
        run = self._read_run(word)
        if "~" in run.typed or (len(word) == 1 and run.positions in ("o", ">", "?")):
            return None
        could_end = len(word) > 1 and run.positions[-1] in ">o?" and ">" not in run.positions[:-2]
        if could_end and (run.known or run.shape in _suffix_forms()):
            return 1 if len(word) > 3 else _LIKELY
        if not is_well_formed(run):
            return 0
        # Codes with other meanings give strokes that no spelling draws without the help of selectors.
        return _LIKELY / (1 + forced_forms(to_roman(self._words[word].alone)))

    def _read_token(self, token: str) -> tuple[Step, ...]:
        """A token is what stands between two spaces. The result has a step for each thing that may be before it."""
        parts = self._glyphs.word.split(token)
        if len(parts) == 3 and not parts[0] and not (word := self._words[parts[1]]).after:  # By far the commonest case.
            signs = parts[2].translate(self._glyphs.signs)
            return _after_anything(word.alone + signs, _after_text(signs, word.harmony) if signs else word.harmony)
        gaps = [gap.translate(self._glyphs.signs) for gap in parts[::2]]
        words = [self._words[word] for word in parts[1::2]]
        if words and not words[0].after:
            return _after_anything(*_join(gaps, words, LINE_START))
        spaced = [" " + gaps[0], *gaps[1:]]
        return *(_join(spaced, words, before) for before in range(LINE_START)), _join(gaps, words, LINE_START)

    def _read_word(self, word: str) -> _Word:
        typed, shape, _, known = self._read_run(word)
        forms = _suffix_forms().get(shape)
        if forms and (forms[BACK] in ENDINGS or all(look != shape for _, _, look in known)):
            as_typed = forms[takes_front_suffix(typed)]
            alone = with_look(to_roman(as_typed), shape) or typed
            joined = tuple(JOINER + form for form in (*forms, as_typed))
            return _Word(to_script(alone), takes_front_suffix(alone), joined)
        letters, after = spell(typed, shape, known), []
        if shape in _particles():
            after = [" " + to_script(spell(typed, shape, known, front=front)) for front in (False, True, None)]
        return _Word(to_script(letters), takes_front_suffix(letters), tuple(after))


def _after_anything(text: str, after: int) -> tuple[Step, ...]:
    """The steps of a token that begins with a stem, and so does not depend on what is before it."""
    return ((" " + text, after),) * LINE_START + ((text, after),)


def _join(gaps: list[str], words: list[_Word], before: int) -> Step:
    pieces: list[str] = []
    for gap, word in zip(gaps, words, strict=False):
        lead = gap[:-1] if gap.endswith(_SPACES) else gap
        if lead:
            before = _after_text(lead, before)
        if gap.endswith(JOINER):
            before = min(before, FOREIGN)
        if word.after and before <= FOREIGN and (lead != gap or not gap):
            form = word.after[before]
            pieces += lead, (JOINER + form[1:] if gap.endswith(JOINER) else form)
            before = before if form.startswith(JOINER) else word.harmony
        else:
            pieces += gap, word.alone
            before = word.harmony
    pieces.append(gaps[-1])
    return "".join(pieces), _after_text(gaps[-1], before) if gaps[-1] else before if words else NO_STEM


def _after_text(text: str, before: int) -> int:
    """Numbers, quotations and foreign words take suffixes too; the end of a clause does not."""
    if (text[-1].isspace() and not text.endswith(JOINER)) or text[-1] in _CLAUSE_END:
        return NO_STEM
    if words := _UNICODE_WORD.findall(text[-40:]):
        return takes_front_suffix(to_roman(words[-1]))
    return FOREIGN if text[-1].isalnum() else min(before, FOREIGN)


@cache
def _suffix_forms() -> dict[str, tuple[str, ...]]:
    """By their shape after a joiner: the form for a back stem, then that for a front stem."""
    groups: dict[str, list[str]] = {}
    for suffix in SUFFIXES:
        groups.setdefault(shape_of(JOINER + suffix), []).append(suffix)
    return {shape: (min(forms, key=_is_front), max(forms, key=_is_front)) for shape, forms in groups.items()}


@cache
def _particles() -> frozenset[str]:
    """The shapes of the particles, after a joiner and after a space."""
    return frozenset(shape_of(joiner + one) for one in SUFFIXES if one not in ENDINGS for joiner in (JOINER, ""))


def _is_front(suffix: str) -> bool:
    return takes_front_suffix(to_roman(suffix))
