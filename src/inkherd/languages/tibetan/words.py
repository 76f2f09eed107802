"""Split Tibetan into words. Two linear taggers say of each syllable whether it ends a word and has a fused affix."""

from functools import cache

import numpy as np

from inkherd.languages.tibetan import LANGUAGE
from inkherd.languages.tibetan.syllables import MIXER, Numbering, fold, scan, split_affix
from inkherd.languages.tibetan.terms import number

MODEL_FILE = LANGUAGE.file("words.npz")
_numbers = Numbering(
    lambda syllable: number(fold(syllable)) << 2 & (1 << 64) - 1 | len(split_affix(fold(syllable))[1]) & 3
)


def slots(numbers):
    padded = np.pad(numbers, 2)
    a, b, c, d, e = (padded[at : at + len(numbers)] for at in range(5))
    rows = [b, c, d, e, b * MIXER + c, c * MIXER + d, d * MIXER + e, (b * MIXER + c) * MIXER + d]
    return np.array([((row + np.uint64(at)) * MIXER) >> np.uint64(45) for at, row in enumerate(rows)]).astype(np.intp)


@cache
def _weights():
    return np.load(MODEL_FILE)["weights"]


def segment(text: str) -> str:
    """The same characters, with a space added between words. Lines stay lines."""
    found = scan(text)
    if not len(found.starts):
        return text
    numbers = _numbers(found)
    ends_word, has_affix = (_weights()[slots(numbers)].sum(axis=0) > 0).T
    affix = (numbers & np.uint64(3)).astype(np.intp) * has_affix
    joined = (found.starts[1:] == found.ends[:-1] + 1) & (found.codes[found.ends[:-1]] == 0x0F0B)
    cuts = np.concatenate([(found.ends - affix)[affix > 0], found.starts[1:][joined & (ends_word | (affix > 0))[:-1]]])
    return np.insert(found.codes, cuts, 32).tobytes().decode("utf-32-le", "surrogatepass")
