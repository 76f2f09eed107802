"""Choose the table that reads a line, and turn legacy codes into Unicode."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from inkherd.languages.codepoints import character_class, spans
from inkherd.languages.legacy import Decoder, Fit, legacy_parts
from inkherd.languages.tables import CodeTable, with_shipped
from inkherd.model import UNKNOWN_LEGACY

FITS_FROM = 0.5
"""The share of good words from which a table is taken to read a text."""
_CONTEXT_WORDS = 3
"""What is known of the whole text weighs as much as this many words of one line."""
_LINE_WORDS = 6
"""A line weighs no more than this, so that one full of names or mantras is still read with the rest of its page."""
_STRETCH = 64


@dataclass(frozen=True)
class _Substitution:
    """The decoder of a language that has tables but no `legacy.py`. It trusts every code."""

    table: CodeTable

    def fit(self, text: str) -> Fit:
        codes = sum(character in self.table.glyphs for character in text)
        return Fit(codes, codes)

    def decode(self, line: str) -> str:
        return "".join(glyph.text if (glyph := self.table.glyphs.get(code)) else code for code in line)


class Encoding:
    """A table ready for use. It owns its decoder, which is loaded when text in its codes first turns up."""

    def __init__(self, table: CodeTable) -> None:
        self.table = table
        self.code = re.compile(character_class(spans(table.glyphs)))

    @cached_property
    def decoder(self) -> Decoder:
        part = legacy_parts().get(self.table.language)
        return part.decoder(self.table) if part else _Substitution(self.table)

    @cached_property
    def kinds(self) -> list[int]:
        """The kinds of letter that its codes pass for."""
        from inkherd.languages.survey import NO_LETTER, kinds

        return sorted(set(kinds().take(list(map(ord, self.table.glyphs))).tolist()) - {NO_LETTER})

    def sample(self, text: str) -> str:
        """A few stretches that hold its codes, spread over the text so that one row of icons changes little."""
        if len(text) <= _STRETCH:
            return text
        stretches = []
        start, step = 0, max(_STRETCH, len(text) // 3)
        while found := self.code.search(text, start):
            stretch, start = _stretch(text, found.start()), found.start() + step
            stretches.append(stretch)
        return " ".join(stretches)

    def line_fit(self, line: str, context: float | None) -> float:
        """The share of good words in a line. `context` is that of the text around it, if that is known."""
        if not (found := self.code.search(line)):
            return 0
        good, words = self.decoder.fit(_stretch(line, found.start()))
        if context is None:
            return good / max(1, words)
        weight = min(words, _LINE_WORDS)
        return (weight * good / max(1, words) + _CONTEXT_WORDS * context) / (weight + _CONTEXT_WORDS)


def _stretch(text: str, at: int) -> str:
    """The text from a little before this place, in whole words where it has spaces."""
    start, end = text.rfind(" ", max(0, at - 16), at), text.find(" ", at + _STRETCH, at + _STRETCH + 24)
    return text[start if start >= 0 else max(0, at - 16) : end if end >= 0 else at + _STRETCH + 24]


@lru_cache(maxsize=4)
def encodings(tables: tuple[CodeTable, ...]) -> tuple[Encoding, ...]:
    return tuple(map(Encoding, with_shipped(tables)))


def convert(text: str, *, tables: Sequence[CodeTable] = (), encoding: str | None = None) -> str:
    """Legacy codes to Unicode, line for line. A line that no table reads as words, such as icons, stays as it is.

    `encoding` is that of the page that the text is from. It settles lines that are too short to judge alone.
    """
    if encoding == UNKNOWN_LEGACY or not (tables or _may_have_private_codes(text)):
        return text
    present = [candidate for candidate in encodings(tuple(tables)) if candidate.code.search(text)]
    contexts = [(candidate, _context(candidate, text, encoding)) for candidate in present]
    if encoding is None and "\n" not in text:  # A lone line is its own context, and is judged once.
        return _decode(text, [(candidate, context or 0) for candidate, context in contexts])
    return "\n".join([_convert_line(line, contexts) for line in text.split("\n")])


def _may_have_private_codes(text: str) -> bool:
    """All of our own tables use them. Their first bytes are found several times as fast as a pattern finds them."""
    utf8 = text.encode("utf-8", "surrogatepass")
    return 0xEE in utf8 or 0xEF in utf8


def _context(candidate: Encoding, text: str, encoding: str | None) -> float | None:
    if encoding == candidate.table.name:
        return 1
    good, words = candidate.decoder.fit(candidate.sample(text))
    return good / words if words else None


def _convert_line(line: str, contexts: Sequence[tuple[Encoding, float | None]]) -> str:
    return _decode(line, [(candidate, candidate.line_fit(line, context)) for candidate, context in contexts])


def _decode(line: str, fits: Sequence[tuple[Encoding, float]]) -> str:
    # The best reader goes first, which leaves nothing for a table of the same codes with other meanings.
    for candidate, fit in sorted(fits, key=lambda entry: -entry[1]) if len(fits) > 1 else fits:
        if fit >= FITS_FROM:
            line = candidate.decoder.decode(line)
    return line
