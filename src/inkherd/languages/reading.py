"""Tell which language and encoding a text is in. `convert`, which goes with this, is imported from here too."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal, NamedTuple, cast

from inkherd.languages import known
from inkherd.languages.claims import Claim, claim_legacy
from inkherd.languages.conversion import convert
from inkherd.languages.legacy import Styling, legacy_parts
from inkherd.languages.snippets import language_of_snippet, letter_pattern
from inkherd.languages.survey import (
    CYRILLIC,
    FIRST_OF_OURS,
    HAN,
    LATIN,
    LETTERS_TO_BE_SURE,
    OTHER_LETTER,
    Division,
    Identify,
    Survey,
)
from inkherd.languages.tables import CodeTable
from inkherd.model import UNKNOWN_LEGACY

__all__ = [
    "DEFAULT_THRESHOLD",
    "Reading",
    "Styling",
    "Test",
    "convert",
    "language_of_snippet",
    "letter_pattern",
    "read",
]

DEFAULT_THRESHOLD = 0.35
Test = Literal["codes", "morphemes"]
"""How a language's share of a text is estimated."""

_FOREIGN_TAGS = {LATIN: "und-Latn", CYRILLIC: "und-Cyrl", HAN: "und-Hani", OTHER_LETTER: "und"}
_LETTERS_PER_HAN = 4
"""A Chinese character says about as much as this many letters."""
_MORE_THAN_A_QUOTATION = 3
"""In paragraphs that are mostly in the language."""
_CLEAR_MAJORITY = 2 / 3
_FOREIGN_WORD = re.compile(r"[A-Za-z\u0400-\u052f]+|[\u3400-\u9fff]{1,2}")


@dataclass(frozen=True, slots=True)
class Reading:
    language: str | None = None
    encoding: str | None = None
    confidence: float = 0.0
    """The share of the language's codes among all letters."""
    unsure: bool = False
    """The text is too short or too mixed to be sure of `language`, which is still the best guess."""
    shares: Mapping[str, float] = field(default_factory=dict)
    """By tag, if the text has any letter of our scripts. Other scripts have tags such as `und-Hani`."""


class _Script(NamedTuple):
    """What a text holds in the script of one of our languages."""

    tag: str
    kind: int
    claims: Sequence[Claim]
    division: Division


def read(
    paragraphs: Sequence[str],
    *,
    styling: Callable[[], Styling],
    tables: Sequence[CodeTable] = (),
    threshold: float = DEFAULT_THRESHOLD,
    test: Test = "codes",
) -> Reading:
    """The language and encoding of a text. `styling` is called only if the text alone does not settle them.

    The language must have `threshold` of the text: by its codes, or as estimated from its commonest morphemes.
    """
    found = Survey(paragraphs)
    claims = claim_legacy(found, tuple(tables), styling)
    totals = found.totals
    scripts = [
        _Script(tag, kind, own, _divide_script(tag, found, kind, own))
        for kind, tag in enumerate(known(), FIRST_OF_OURS)
        if (own := [claim for claim in claims if claim.tag == tag]) or totals[kind]
    ]
    if not scripts:
        return Reading()
    letters: dict[str, float] = {tag: totals[kind] for kind, tag in _FOREIGN_TAGS.items()}
    foreign = sum(letters.values())
    for script in scripts:
        letters |= script.division.letters
    total = sum(letters.values())
    shares = {tag: round(count / total, 4) for tag, count in letters.items() if count}

    script = scripts[0] if len(scripts) == 1 else max(scripts, key=lambda one: max(one.division.letters.values()))
    by_language, unsure, encoding = script.division
    language = max(by_language, key=by_language.__getitem__)
    confidence = sum(by_language.values()) / total
    if test == "morphemes" and language == script.tag and encoding != UNKNOWN_LEGACY:
        share = _share_by_morphemes(script.tag, convert(found.text, tables=tables, encoding=encoding), confidence)
    else:
        share = confidence
    if share < threshold or _is_quotation(script, found, confidence * total, total, threshold):
        return Reading(shares=shares)
    mixed = by_language[language] < _CLEAR_MAJORITY * (total - foreign)
    return Reading(language, encoding, confidence, unsure or mixed, shares)


def _divide_script(tag: str, found: Survey, kind: int, claims: Sequence[Claim]) -> Division:
    if not claims:
        return _divide(tag, found, kind)
    in_unicode, sizes = found.totals[kind], [sum(claim.letters) for claim in claims]
    total, size = in_unicode + sum(sizes), max(sizes)
    part = legacy_parts().get(tag)
    if in_unicode and size < (part.CODE_SHARE if part else 1) * total / 2:
        division = _divide(tag, found, kind)
    else:
        division = _divide_claim(claims[sizes.index(size)], kind, total)
    scale = total / sum(division.letters.values())
    return division._replace(letters={name: count * scale for name, count in division.letters.items()})


def _divide_claim(claim: Claim, kind: int, total: int) -> Division:
    if claim.sample and (sample := Survey([claim.sample])).totals[kind]:
        return _divide(claim.tag, sample, kind)._replace(encoding=claim.encoding)
    return Division({claim.tag: total}, claim.encoding == UNKNOWN_LEGACY or total < LETTERS_TO_BE_SURE, claim.encoding)


def _divide(tag: str, found: Survey, kind: int) -> Division:
    part = _identify(tag)
    return part.divide(found, kind) if part else Division({tag: found.totals[kind]})


@cache
def _identify(tag: str) -> Identify | None:
    return cast(Identify | None, known()[tag].part("identify"))


def _is_quotation(script: _Script, found: Survey, own: float, total: float, threshold: float) -> bool:
    """A few Chinese sentences have no more characters than the one phrase that they quote has letters."""
    if own >= threshold * (total + (_LETTERS_PER_HAN - 1) * found.totals[HAN]):
        return False
    columns = [*map(found.letters, (LATIN, HAN, script.kind)), *(claim.letters for claim in script.claims)]
    mostly_ours = (sum(ours) > latin + _LETTERS_PER_HAN * han for latin, han, *ours in zip(*columns, strict=True))
    return sum(mostly_ours) < _MORE_THAN_A_QUOTATION


def _share_by_morphemes(tag: str, text: str, by_codes: float) -> float:
    """The rate of the commonest morphemes among all words, over their rate in text that is wholly in the language."""
    if not (part := _identify(tag)):
        return by_codes
    terms = known()[tag].terms.terms
    morphemes, keys = set(terms(part.MORPHEMES)), terms(text)
    words = len(keys) + len(_FOREIGN_WORD.findall(text))
    return sum(key in morphemes for key in keys) / max(1, words) / part.MORPHEME_RATE
