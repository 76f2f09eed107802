"""Split Tibetan into words. Two linear taggers say of each syllable whether it ends a word and has a fused affix."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from inkherd.languages.keytable import Keys
from inkherd.languages.tibetan import LANGUAGE
from inkherd.languages.tibetan.syllables import Syllables, scan
from inkherd.languages.tibetan.word_features import REACH, Lexicon, lay_out, slots

MODEL_FILE = LANGUAGE.file("words.npz")
# Places tagged at once: their features then fit in the processor's cache, however long the text is.
_BLOCK = 2048

_SYLLABLE_ENDS = (
    "\N{TIBETAN MARK INTERSYLLABIC TSHEG}\N{TIBETAN MARK DELIMITER TSHEG BSTAR}\N{TIBETAN SIGN RNAM BCAD}"
    "\N{ZERO WIDTH SPACE}"
)
_LAST_SPACE = ord("\N{IDEOGRAPHIC SPACE}")
_IS_TSHEG, _IS_SPACE = np.zeros((2, _LAST_SPACE + 2), np.bool_)
_IS_TSHEG[list(map(ord, _SYLLABLE_ENDS))] = True
_IS_SPACE[[code for code in range(_LAST_SPACE + 1) if chr(code).isspace()]] = True


def segment(text: str) -> str:
    """The same characters, with a space added between words. Lines stay lines.

    A word keeps its tsheg. Punctuation, digits and other scripts are set apart from words, and not split further.
    """
    syllables = scan(text)
    if not len(syllables.starts):
        return text
    codes, starts, ends = syllables.codes, syllables.starts, syllables.ends
    after_tshegs, ends_clause = clauses(syllables)
    rows, places = lay_out(syllables, ends_clause)
    ends_word, has_affix = (_scores(rows)[places - REACH] > 0).T
    affix_sizes = (rows[2, places] & 3) * has_affix
    has_affix = affix_sizes > 0

    cut = np.zeros(len(codes) + 1, np.bool_)
    cut[(ends - affix_sizes)[has_affix]] = True
    cut[after_tshegs[ends_word | has_affix | ends_clause]] = True
    cut[starts[0]] = cut[starts[1:][ends_clause[:-1]]] = True
    is_space = _IS_SPACE.take(codes, mode="clip")
    cuts = 1 + np.flatnonzero(cut[1:-1] & ~is_space[:-1] & ~is_space[1:])
    return np.insert(codes, cuts, ord(" ")).tobytes().decode("utf-32-le", "surrogatepass")


def clauses(syllables: Syllables) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """Where each syllable's tshegs end, and whether anything but the next syllable follows there."""
    others = np.append(np.flatnonzero(~_IS_TSHEG.take(syllables.codes, mode="clip")), len(syllables.codes))
    after_tshegs = others[others.searchsorted(syllables.ends)]
    return after_tshegs, after_tshegs != np.append(syllables.starts[1:], -1)


def _scores(rows: Keys) -> NDArray[np.int16]:
    lexicon, weights = _model()
    blocks = (rows[:, start : start + _BLOCK + 2 * REACH] for start in range(0, rows.shape[1] - 2 * REACH, _BLOCK))
    return np.vstack([weights.take(slots(block, lexicon), axis=0).sum(axis=0, dtype=np.int16) for block in blocks])


@cache
def _model() -> tuple[Lexicon, NDArray[np.int8]]:
    with np.load(MODEL_FILE) as arrays:
        return Lexicon(arrays["keys"], arrays["codes"]), arrays["weights"]
