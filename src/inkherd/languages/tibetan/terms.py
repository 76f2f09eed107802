"""Keys for Tibetan syllables, which see through spelling variants and fused affixes.

A fused affix becomes a key of its own, so སྨན་པ is the start of the phrase སྨན་པའི. That is certain for the affixes in
འ. A final ར or ས is split off only where the segmented corpus mostly does so: in པས always, in གོས ("clothes")
only after a syllable such as ཀྲུང. Nothing to the right is consulted, so a query gets the keys that it has in a page.
"""

from functools import cache, lru_cache
from itertools import chain, compress, count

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
    return in_context(list(chain.from_iterable(map(_keys, SYLLABLE.findall(text)))))


def in_context(keys: list[str]) -> list[str]:
    """Given the keys of syllables taken one by one, split off the affixes that the syllable before shows."""
    fused, start = _fused(), 0
    settled: list[str] = []
    for place in compress(count(), map(fused.__contains__, keys)):
        settled += keys[start:place]
        start = place
        if settled and settled[-1] in fused[keys[place]]:
            stem, affix = split_affix(keys[place])
            settled += (stem, AFFIX_MARK + affix)
            start += 1
    return settled + keys[start:]


def hashes(text: str) -> NDArray[np.uint64]:
    """A number for each match of UNIT: that of its first key, so without a fused affix."""
    return _stem_numbers(scan(text))


@cache
def _fused() -> dict[str, frozenset[str]]:
    """Syllables whose ར or ས is an affix, each with the syllables that it must follow, or none if any will do."""
    rows = (line.split() for line in FUSED_FILE.read_text("utf-8").splitlines())
    return {syllable: frozenset(after) for syllable, *after in rows}


@lru_cache(maxsize=1 << 15)
def _keys(syllable: str) -> tuple[str, ...]:
    """Those that it has wherever it stands."""
    folded = fold(syllable)
    stem, affix = split_affix(folded)
    return (stem, AFFIX_MARK + affix) if len(affix) > 1 or _fused().get(folded) == frozenset() else (folded,)


_stem_numbers = Numbering(lambda syllable: number(_keys(syllable)[0]))
