"""Find the letters of a text that are a language in a legacy encoding, with a table or without."""

import re
from collections.abc import Callable, Sequence
from itertools import compress
from typing import NamedTuple

from inkherd.languages.conversion import FITS_FROM, Encoding, encodings
from inkherd.languages.legacy import Styling, legacy_parts
from inkherd.languages.survey import HAN, LATIN, PRIVATE, Survey
from inkherd.languages.tables import CodeTable
from inkherd.model import UNKNOWN_LEGACY

_WHOLLY_FROM = 0.7
"""A table that fits a page this well is taken to read every paragraph."""
_TELLTALE_SHARE = 0.15
_LEAST_CODES = 10
_SENTENCE_WORDS = 10
_SMALL_WORDS = frozenset(
    "the The of and to in is a for on with by that der die das und de la le les et el y di".split()  # noqa: SIM905
)
_PLAIN_WORD = re.compile(
    r"(?<![^ \n])[(\[\"'“‘]?(?:[A-Z]?[a-z]+(?:['’-][a-z]+)*|[A-Z]+s?|[\d.,:/%-]+)[^\w\s]{0,2}[ \n]"
)


class Claim(NamedTuple):
    """Some of a text's characters, as the letters of one language in one encoding."""

    tag: str
    encoding: str
    letters: list[int]
    """For each paragraph."""
    sample: str = ""
    """Some of them in Unicode, if the table alone does not name the language."""


def claim_legacy(found: Survey, tables: tuple[CodeTable, ...], styling: Callable[[], Styling]) -> list[Claim]:
    """What is claimed is taken out of `found`. Private codes that remain, such as icons, are no letters."""
    totals = found.totals.copy()
    claims = _by_table(found, encodings(tables)) if tables or totals[PRIVATE] else []
    if found.totals[PRIVATE] >= _LEAST_CODES:
        claims += _by_behaviour(found, styling)
    if totals[HAN] >= _LEAST_CODES:
        claims += _by_telltale(found, totals[HAN])
    if totals[LATIN] >= _LEAST_CODES and totals[LATIN] >= 0.3 * sum(totals):
        claims += _by_font(found, styling)
    return [claim for claim in claims if any(claim.letters)]


def _by_table(found: Survey, candidates: Sequence[Encoding]) -> list[Claim]:
    judged = []
    for candidate in candidates:
        if sample := candidate.sample(found.text):
            good, words = candidate.decoder.fit(sample)
            if good:
                judged.append((good / words, candidate))
    claims = []
    for share, candidate in sorted(judged, key=lambda entry: -entry[0]):
        rows = range(len(found.paragraphs)) if share >= _WHOLLY_FROM else _paragraphs_read_by(candidate, found, share)
        letters, table = found.take(candidate.kinds, rows), candidate.table
        part = legacy_parts().get(table.language)
        sample = candidate.sample(_text_of(found, letters)) if part and part.TABLES_ARE_SHARED else ""
        claims.append(Claim(table.language, table.name, letters, sample and candidate.decoder.decode(sample)))
    return claims


def _paragraphs_read_by(candidate: Encoding, found: Survey, share: float) -> list[int]:
    """Judged as `convert` will judge them, with the page's fit as their context."""
    return [row for row, text in enumerate(found.paragraphs) if candidate.line_fit(text, share) >= FITS_FROM]


def _by_behaviour(found: Survey, styling: Callable[[], Styling]) -> list[Claim]:
    text = _text_of(found, found.letters(PRIVATE))
    # A language whose legacy text keeps some Unicode letters has the surer test, so it goes first.
    for tag, part in sorted(legacy_parts().items(), key=lambda entry: entry[1].CODE_SHARE):
        if part.untabled(text, styling):
            return [Claim(tag, UNKNOWN_LEGACY, found.take([PRIVATE], range(len(found.paragraphs))))]
    return []


def _by_telltale(found: Survey, han: int) -> list[Claim]:
    for tag, part in legacy_parts().items():
        for code in part.TELLTALE_CODES:
            if code in found.text and found.text.count(code) >= max(_LEAST_CODES, _TELLTALE_SHARE * han):
                rows = [row for row, text in enumerate(found.paragraphs) if _is_full_of(code, text)]
                return [Claim(tag, UNKNOWN_LEGACY, found.take([HAN], rows))]
    return []


def _is_full_of(code: str, text: str) -> bool:
    # As a bracket it is followed by its mate, which is the next code.
    return text.count(code) - text.count(chr(ord(code) + 1)) > _TELLTALE_SHARE * len(text)


def _by_font(found: Survey, styling: Callable[[], Styling]) -> list[Claim]:
    """A font that draws our script over ASCII leaves text that is words in no language."""
    latin = found.letters(LATIN)
    if not _is_gibberish(found.paragraphs[latin.index(max(latin))]):
        return []
    fonts = styling().fonts
    for tag, part in legacy_parts().items():
        if any(font.startswith(part.HACK_FONTS) and "uni" not in font for font in fonts):
            rows = [row for row, text in enumerate(found.paragraphs) if _is_gibberish(text)]
            return [Claim(tag, UNKNOWN_LEGACY, found.take([LATIN], rows))]
    return []


def _is_gibberish(paragraph: str) -> bool:
    """Full of signs and stray capitals, or a sentence without any of the small words of Europe's large languages."""
    sample = paragraph[:160] + " "
    words = sample.split()
    if len(words) >= _SENTENCE_WORDS:
        return _SMALL_WORDS.isdisjoint(words) or (len(_SMALL_WORDS.intersection(words)) < 3 and _is_odd(sample))
    return _is_odd(sample)


def _is_odd(sample: str) -> bool:
    return sum(map(len, _PLAIN_WORD.findall(sample))) < 0.7 * len(sample)


def _text_of(found: Survey, letters: list[int]) -> str:
    return "\n".join(compress(found.paragraphs, letters))
