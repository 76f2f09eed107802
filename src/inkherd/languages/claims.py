"""Find the letters of a text that are a language in a legacy encoding, with a table or without."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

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
    letters: NDArray[np.intp]
    """For each paragraph."""
    sample: str = ""
    """Some of them in Unicode, if the table alone does not name the language."""


def claim_legacy(found: Survey, tables: tuple[CodeTable, ...], styling: Callable[[], Styling]) -> list[Claim]:
    """What is claimed is taken out of `found.counts`. Private codes that remain, such as icons, are no letters."""
    totals = found.counts.sum(0).tolist()
    claims = _by_table(found, encodings(tables)) if tables or totals[PRIVATE] else []
    if totals[PRIVATE] >= _LEAST_CODES and found.counts[:, PRIVATE].sum() >= _LEAST_CODES:
        claims += _by_behaviour(found, styling)
    if totals[HAN] >= _LEAST_CODES:
        claims += _by_telltale(found, totals[HAN])
    if totals[LATIN] >= max(_LEAST_CODES, 0.3 * sum(totals[LATIN:])):
        claims += _by_font(found, styling)
    return [claim for claim in claims if claim.letters.any()]


def _by_table(found: Survey, candidates: Sequence[Encoding]) -> list[Claim]:
    judged = []
    for candidate in candidates:
        if sample := candidate.sample(found.text):
            good, words = candidate.decoder.fit(sample)
            if good:
                judged.append((good / words, candidate))
    claims = []
    for share, candidate in sorted(judged, key=lambda entry: -entry[0]):
        rows = np.s_[:] if share >= _WHOLLY_FROM else _paragraphs_read_by(candidate, found, share)
        letters, table = _take(found, rows, candidate.kinds), candidate.table
        part = legacy_parts().get(table.language)
        sample = candidate.sample(_text_of(found, letters)) if part and part.TABLES_ARE_SHARED else ""
        claims.append(Claim(table.language, table.name, letters, sample and candidate.decoder.decode(sample)))
    return claims


def _paragraphs_read_by(candidate: Encoding, found: Survey, share: float) -> NDArray[np.intp]:
    """Judged as `convert` will judge them, with the page's fit as their context."""
    rows = np.flatnonzero(found.counts[:, candidate.kinds].any(1)).tolist()
    return np.array([row for row in rows if candidate.line_fit(found.paragraphs[row], share) >= FITS_FROM], np.intp)


def _by_behaviour(found: Survey, styling: Callable[[], Styling]) -> list[Claim]:
    text = _text_of(found, found.counts[:, PRIVATE])
    # A language whose legacy text keeps some Unicode letters has the surer test, so it goes first.
    for tag, part in sorted(legacy_parts().items(), key=lambda entry: entry[1].CODE_SHARE):
        if part.untabled(text, styling):
            return [Claim(tag, UNKNOWN_LEGACY, _take(found, np.s_[:], [PRIVATE]))]
    return []


def _by_telltale(found: Survey, han: int) -> list[Claim]:
    for tag, part in legacy_parts().items():
        for code in part.TELLTALE_CODES:
            if code in found.text and found.text.count(code) >= max(_LEAST_CODES, _TELLTALE_SHARE * han):
                rows = [row for row, text in enumerate(found.paragraphs) if _is_full_of(code, text)]
                return [Claim(tag, UNKNOWN_LEGACY, _take(found, np.array(rows, np.intp), [HAN]))]
    return []


def _is_full_of(code: str, text: str) -> bool:
    # As a bracket it is followed by its mate, which is the next code.
    return text.count(code) - text.count(chr(ord(code) + 1)) > _TELLTALE_SHARE * len(text)


def _by_font(found: Survey, styling: Callable[[], Styling]) -> list[Claim]:
    """A font that draws our script over ASCII leaves text that is words in no language."""
    longest = int(found.counts[:, LATIN].argmax())
    if not _is_gibberish(found.paragraphs[longest]):
        return []
    fonts = styling().fonts
    for tag, part in legacy_parts().items():
        if any(font.startswith(part.HACK_FONTS) and "uni" not in font for font in fonts):
            rows = [row for row, text in enumerate(found.paragraphs) if _is_gibberish(text)]
            return [Claim(tag, UNKNOWN_LEGACY, _take(found, np.array(rows, np.intp), [LATIN]))]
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


def _take(found: Survey, rows: slice | NDArray[np.intp], kinds: Sequence[int]) -> NDArray[np.intp]:
    letters = np.zeros(len(found.counts), np.intp)
    for kind in kinds:
        letters[rows] += found.counts[rows, kind]
        found.counts[rows, kind] = 0
    return letters


def _text_of(found: Survey, letters: NDArray[np.intp]) -> str:
    return "\n".join([found.paragraphs[row] for row in letters.nonzero()[0].tolist()])
