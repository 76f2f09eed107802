"""Tell Tibetan from Dzongkha, which shares its script, by naive Bayes on syllables."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from inkherd.languages.survey import Division, Survey
from inkherd.languages.tibetan import LANGUAGE
from inkherd.languages.tibetan.syllables import MIXER, scan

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


def divide(found: Survey, letters: NDArray[np.intp]) -> Division:
    syllables = scan(found.text)
    weights = _weights().take(_slots(syllables.spellings))
    running = np.zeros(len(weights) + 1, np.intp)
    weights.cumsum(out=running[1:])
    before = running.take(syllables.starts.searchsorted(found.starts)).tolist()
    tibetan = dzongkha = undecided = pooled = 0
    for count, start, end in zip(letters.tolist(), before, [*before[1:], int(running[-1])], strict=True):
        if end - start <= -_DECISIVE:
            tibetan += count
        elif end - start >= _DECISIVE:
            dzongkha += count
        else:
            undecided += count
            pooled += end - start
    # The paragraphs that speak for themselves vouch for the rest.
    pooled += _PRIOR + (_DECISIVE * (dzongkha - tibetan) // (dzongkha + tibetan) if dzongkha + tibetan else 0)
    unsure = abs(pooled) < _SURE and undecided > abs(tibetan - dzongkha)
    if pooled > 0:
        return Division({LANGUAGE.tag: tibetan, DZONGKHA: dzongkha + undecided}, unsure)
    return Division({LANGUAGE.tag: tibetan + undecided, DZONGKHA: dzongkha}, unsure)


@cache
def known_syllables() -> dict[str, str]:
    """The common syllables of both languages, each with its evidence as written in the file."""
    fields = EVIDENCE_FILE.read_text("utf-8").split()
    return dict(zip(fields[::2], fields[1::2], strict=True))


@cache
def _weights() -> NDArray[np.int8]:
    table = np.zeros(1 << _SLOT_BITS, np.int8)
    table[_slots(scan(" ".join(known_syllables())).spellings)] = list(map(int, known_syllables().values()))
    table[0] = 0  # The slot of all syllables that are too long to have a spelling number.
    return table


def _slots(spellings: NDArray[np.uint64]) -> NDArray[np.int64]:
    return ((spellings * MIXER) >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
