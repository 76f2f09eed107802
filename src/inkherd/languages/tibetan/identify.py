"""Tell Tibetan from Dzongkha, which shares its script, by naive Bayes on syllables."""

from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from inkherd.languages.survey import Division, Survey
from inkherd.languages.tibetan import LANGUAGE
from inkherd.languages.tibetan.syllables import scan, slots_of

DZONGKHA = "dz"
MORPHEMES = "པ བ དང ལ ནས ནི དེ ཀྱི གི གྱི ཡོད ཡིན མ མི དུ"
MORPHEME_RATE = 0.2

EVIDENCE_FILE = LANGUAGE.file("dzongkha.txt")
EVIDENCE_SCALE = 10
"""The file holds log odds, times this."""

_DECISIVE = 15 * EVIDENCE_SCALE
"""A paragraph with this much evidence speaks for itself. Shorter ones, such as headlines, are judged together."""
_SURE = 7 * EVIDENCE_SCALE
_PRIOR = -4 * EVIDENCE_SCALE
"""The web has far more Tibetan than Dzongkha."""
_SLOT_BITS = 19


def divide(found: Survey, kind: int) -> Division:
    syllables = scan(found.text)
    running = np.zeros(len(syllables.starts) + 1, np.intp)
    _weights().take(slots_of(syllables.spellings, _SLOT_BITS)).cumsum(out=running[1:])
    before = running.take(syllables.starts.searchsorted(found.bounds)).tolist()
    tibetan = dzongkha = pooled = 0
    undecided = []
    for paragraph, count, (start, end) in zip(found.paragraphs, found.letters(kind), pairwise(before), strict=True):
        evidence = end - start if end - start < _DECISIVE else _evidence_of_distinct(paragraph)
        if evidence <= -_DECISIVE:
            tibetan += count
        elif evidence >= _DECISIVE:
            dzongkha += count
        else:
            undecided.append(paragraph)
            pooled += evidence
    # The paragraphs that speak for themselves vouch for the rest.
    context = _PRIOR + (_DECISIVE * (dzongkha - tibetan) // (dzongkha + tibetan) if dzongkha + tibetan else 0)
    if pooled + context > 0:
        pooled = _evidence_of_distinct(" ".join(undecided))
    rest = found.totals[kind] - tibetan - dzongkha
    unsure = abs(pooled + context) < _SURE and rest > abs(tibetan - dzongkha)
    if pooled + context > 0:
        return Division({LANGUAGE.tag: tibetan, DZONGKHA: dzongkha + rest}, unsure)
    return Division({LANGUAGE.tag: tibetan + rest, DZONGKHA: dzongkha}, unsure)


def _evidence_of_distinct(text: str) -> int:
    """The second look at what seems Dzongkha. Menus, slogans and mantras repeat a name, which proves no more."""
    distinct = np.array(list(set(scan(text).spellings.tolist())), np.uint64)
    return int(_weights().take(slots_of(distinct, _SLOT_BITS)).sum())


@cache
def known_syllables() -> dict[str, str]:
    """The common syllables of both languages, each with its evidence as written in the file."""
    fields = EVIDENCE_FILE.read_text("utf-8").split()
    return dict(zip(fields[::2], fields[1::2], strict=True))


@cache
def _weights() -> NDArray[np.int8]:
    table = np.zeros(1 << _SLOT_BITS, np.int8)
    spellings = scan(" ".join(known_syllables())).spellings
    table[slots_of(spellings, _SLOT_BITS)] = list(map(int, known_syllables().values()))
    table[0] = 0  # The slot of all syllables that are too long to have a spelling number.
    return table
