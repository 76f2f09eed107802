"""Tibetan in codes that hold a whole stack of letters each, as GB/T 20542 does."""

import re
from collections.abc import Callable

from inkherd.languages.codepoints import PRIVATE_CODE, PRIVATE_USE, character_class, spans
from inkherd.languages.legacy import Fit, Styling
from inkherd.languages.tables import CodeTable

HACK_FONTS = (
    *("tibetanmachineweb", "tibetan machine web", "tibetanmachine", "sambhota", "tcrc", "dedris", "ededris"),
    *("esama", "esamb", "esamc", "ltibetan", "tibetanchogyal"),
)
TELLTALE_CODES = "\N{PRESENTATION FORM FOR VERTICAL LEFT DOUBLE ANGLE BRACKET}"
"""Tongyuan and Banzhida put the tsheg here."""
CODE_SHARE = 0.35
TABLES_ARE_SHARED = True

_TSHEG = "\N{TIBETAN MARK INTERSYLLABIC TSHEG}"
_LETTERS = (ord("\N{TIBETAN LETTER KA}"), ord("\N{TIBETAN SUBJOINED LETTER FIXED-FORM RA}"))
_BEFORE_TSHEG = re.compile(f"{character_class([PRIVATE_USE])}{character_class([_LETTERS])}{{0,2}}{_TSHEG}")
_LEAST_SYLLABLES = 6
_SANSKRIT_FIT = 0.3
"""For an unknown syllable before a tsheg: mantras are made of these, but so is text in another vendor's codes."""


class StackDecoder:
    def __init__(self, table: CodeTable) -> None:
        self._stacks = {code: glyph.text for code, glyph in table.glyphs.items()}
        self._translation = str.maketrans(self._stacks)
        # Some tables have codes of their own for the tsheg and the shad.
        letters = (code for code, text in self._stacks.items() if _LETTERS[0] <= ord(text[0]) <= _LETTERS[1])
        self._syllable = re.compile(f"({character_class([_LETTERS, *spans(letters)])}+)(?=(.?))")

    def fit(self, text: str) -> Fit:
        from inkherd.languages.tibetan.identify import known_syllables

        good, words = 0.0, 0
        for syllable, after in self._syllable.findall(text):
            if (letters := self.decode(syllable)) != syllable:
                ended = self.decode(after) in (_TSHEG, "\N{TIBETAN MARK SHAD}")
                # An icon is one code with nothing Tibetan about it, whatever stack it happens to stand for.
                if ended or len(syllable) > 1:
                    good += 1 if letters in known_syllables() else _SANSKRIT_FIT * ended
                words += 1
        return Fit(good, words)

    def decode(self, line: str) -> str:
        return line.translate(self._translation)


def decoder(table: CodeTable) -> StackDecoder:
    return StackDecoder(table)


def untabled(text: str, styling: Callable[[], Styling]) -> bool:  # noqa: ARG001
    """Precomposed stacks stand in syllables, among Unicode's plain consonants and before its tsheg."""
    sample = text[:3000]
    return len(_BEFORE_TSHEG.findall(sample)) >= max(_LEAST_SYLLABLES, 0.4 * len(PRIVATE_CODE.findall(sample)))
