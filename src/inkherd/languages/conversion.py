"""Choose the table that reads a text, and turn legacy codes into Unicode."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from inkherd.languages.legacy import Decoder, Fit, legacy_parts
from inkherd.languages.tables import CodeTable, character_class, spans, with_shipped
from inkherd.model import UNKNOWN_LEGACY

FITS_FROM = 0.5
"""The share of good words from which a table is taken to read a text. Real text has 0.85, other codes under 0.2."""
LINE_SAMPLE = 80
CONTEXT_WORDS = 2
"""What is known of the whole text weighs as much as this many words of one line."""


@dataclass(frozen=True)
class _Substitution:
    """The decoder of a language that has tables but no `legacy.py`."""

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

    def fit(self, text: str) -> Fit:
        """Judged on a few stretches spread over the text, so that a row of icons or a long page changes little."""
        stretches = []
        start, step = 0, max(LINE_SAMPLE, len(text) // 4)
        while found := self.code.search(text, start):
            begin = max(start, found.start() - 8)
            stretches.append(text[begin : found.start() + LINE_SAMPLE])
            start = found.start() + step
        return self.decoder.fit(" ".join(stretches)) if stretches else Fit(0, 0)


@lru_cache(maxsize=4)
def encodings(tables: tuple[CodeTable, ...]) -> tuple[Encoding, ...]:
    return tuple(map(Encoding, with_shipped(tables)))


@lru_cache(maxsize=4)
def _any_code(tables: tuple[CodeTable, ...]) -> re.Pattern[str]:
    return re.compile(character_class(spans(code for table in with_shipped(tables) for code in table.glyphs)))


def convert(text: str, *, tables: Sequence[CodeTable] = (), encoding: str | None = None) -> str:
    """Legacy codes to Unicode, line for line. A line that no table reads as words, such as icons, stays as it is.

    `encoding` is that of the page that the text is from. It settles lines that are too short to judge alone.
    """
    tables = tuple(tables)
    if encoding == UNKNOWN_LEGACY or not _any_code(tables).search(text):
        return text
    lines = text.split("\n")
    present = [candidate for candidate in encodings(tables) if candidate.code.search(text)]
    contexts = [(candidate, _context(candidate, text, encoding)) for candidate in present]
    return "\n".join([_convert_line(line, contexts) for line in lines])


def _context(candidate: Encoding, text: str, encoding: str | None) -> Fit:
    if encoding:
        return Fit(CONTEXT_WORDS, CONTEXT_WORDS) if candidate.table.name == encoding else Fit(0, 0)
    good, words = candidate.fit(text)
    scale = min(1, CONTEXT_WORDS / words) if words else 0
    return Fit(good * scale, min(words, CONTEXT_WORDS))


def _convert_line(line: str, contexts: Sequence[tuple[Encoding, Fit]]) -> str:
    # The best reader goes first, which leaves nothing for a table of the same codes with other meanings.
    readers = []
    for candidate, context in contexts:
        if found := candidate.code.search(line):
            start = found.start()
            good, words = candidate.decoder.fit(line[max(0, start - 8) : start + LINE_SAMPLE])
            if (share := (good + context.good) / max(1, words + context.words)) >= FITS_FROM:
                readers.append((share, candidate.decoder))
    for _, decoder in sorted(readers, key=lambda reader: -reader[0]):
        line = decoder.decode(line)
    return line
