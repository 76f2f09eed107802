"""Tell which language and encoding a text is in."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from inkherd.languages import known
from inkherd.languages.conversion import FITS_FROM, convert, encodings
from inkherd.languages.legacy import PRIVATE_USE, Styling
from inkherd.languages.survey import FIRST_OF_OURS, PRIVATE, letters_of, survey
from inkherd.languages.tables import CodeTable, character_class, shipped_tables, spans
from inkherd.model import UNICODE

__all__ = ["DEFAULT_THRESHOLD", "Reading", "Styling", "convert", "language_of_snippet", "letter_pattern", "read"]

DEFAULT_THRESHOLD = 0.3


@dataclass(frozen=True, slots=True)
class Reading:
    language: str | None = None
    encoding: str | None = None
    confidence: float = 0.0
    unsure: bool = False
    shares: Mapping[str, float] = field(default_factory=dict)


def read(
    paragraphs: Sequence[str],
    *,
    styling: Callable[[], Styling],
    tables: Sequence[CodeTable] = (),
    threshold: float = DEFAULT_THRESHOLD,
    test: Literal["codes", "morphemes"] = "codes",
) -> Reading:
    found = survey(paragraphs)
    totals = found.counts.sum(0).tolist()
    options = [(totals[kind], tag, UNICODE) for kind, tag in enumerate(known(), FIRST_OF_OURS)]
    for candidate in encodings(tuple(tables)) if totals[PRIVATE] else ():
        good, words = candidate.fit(found.text)
        if words and good >= FITS_FROM * words:
            options.append((totals[PRIVATE], candidate.table.language, candidate.table.name))
    letters, tag, encoding = max(options)
    share = letters / max(1, sum(totals[1:]))
    return Reading(tag, encoding, share, False, {tag: share}) if share >= threshold else Reading()


def language_of_snippet(text: str) -> str | None:
    if text.isascii():
        return None
    for tag, pattern in _snippet_patterns():
        if pattern.search(text):
            return tag
    return None


@cache
def _snippet_patterns() -> list[tuple[str, re.Pattern[str]]]:
    return [
        (
            tag,
            re.compile(
                character_class(
                    [
                        *language.script,
                        *spans(code for table in shipped_tables() if table.language == tag for code in table.glyphs),
                    ]
                )
                + "{2}"
            ),
        )
        for tag, language in known().items()
    ]


@cache
def letter_pattern() -> re.Pattern[str]:
    """Matches a run of letters of any of our scripts, Unicode or legacy."""
    letters = (letter for language in known().values() for letter in letters_of(language.script))
    return re.compile(character_class([*spans(letters), PRIVATE_USE]) + "+")
