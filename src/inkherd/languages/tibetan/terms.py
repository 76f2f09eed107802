"""Keys for Tibetan syllables, which see through spelling variants and fused affixes.

A fused affix becomes a key of its own, so སྨན་པ is the start of the phrase སྨན་པའི. That is certain for the affixes in
འ. A final ར or ས is split off only where the segmented corpus mostly does so: in པས always, in གོས ("clothes")
only after a syllable such as ཀྲུང. Nothing to the right is consulted, so a query gets the keys that it has in a page.
"""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from inkherd.languages.tibetan import LANGUAGE
from inkherd.languages.tibetan.syllables import SYLLABLE, Numbering, fold, number, scan, split_affix

VERSION = "1"
UNIT = SYLLABLE
FUSED_FILE = LANGUAGE.file("fused.txt")
# Tells the affix ས from the word ས, "earth": no syllable holds this mark.
AFFIX_MARK = "\N{TIBETAN MARK INTERSYLLABIC TSHEG}"


def terms(text: str) -> list[str]:
    """The keys of the text's syllables, in order. A fused affix follows its stem."""
    keys: list[str] = []
    for syllable in SYLLABLE.findall(text):
        usual, split, split_after = _readings(syllable)
        keys += split if split_after and keys and keys[-1] in split_after else usual
    return keys


def hashes(text: str) -> NDArray[np.uint64]:
    """A number for each match of UNIT: that of its first key, so without a fused affix."""
    return _stem_numbers(scan(text))


@cache
def _fused() -> dict[str, frozenset[str]]:
    """Syllables whose ར or ས is an affix, each with the syllables that it must follow, or none if any will do."""
    rows = (line.split() for line in FUSED_FILE.read_text("utf-8").splitlines())
    return {syllable: frozenset(after) for syllable, *after in rows}


@lru_cache(maxsize=1 << 15)
def _readings(syllable: str) -> tuple[tuple[str, ...], tuple[str, ...], frozenset[str] | None]:
    """A syllable's usual keys, its keys when split, and the keys after which it is split."""
    folded = fold(syllable)
    stem, affix = split_affix(folded)
    split, after = (stem, AFFIX_MARK + affix), _fused().get(folded)
    always = len(affix) > 1 or after == frozenset()
    return split if always else (folded,), split, after


_stem_numbers = Numbering(lambda syllable: number(_readings(syllable)[0][0]))
