"""What the word taggers see of each syllable: its neighbours, and the known words around it."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from inkherd.languages.keytable import MIXER, Keys, KeyTable
from inkherd.languages.tibetan.syllables import Numbering, Syllables, fold, number, split_affix

SLOT_BITS = 20
LONGEST_WORD = 5
REACH = LONGEST_WORD + 1
"""No feature looks further than this many syllables either way."""
BREAK = 1
"""The key that stands, twice, between clauses: as far as a feature looks past one."""
_SIZES = range(1, LONGEST_WORD + 1)

# The bits of a lexicon's code for a run of syllables. Those above say how the corpus treats the run.
LISTED, LISTED_WITH_ENDING, USUALLY_A_WORD, FIRST_FREE_BIT = 1, 2, 4, 8

# syllable, stem, affix: the syllable whole and in parts. runN: the lexicon's code for N syllables from here.
# usual, listed: the longest such word that goes from here, comes up to here, or spans the gap after here.
_COLUMNS = (
    *("nothing", "syllable", "stem", "affix"),
    *(f"run{size}" for size in _SIZES),
    *(f"{kind}_{place}" for kind in ("usual", "listed") for place in ("from", "to", "over")),
)
# Each feature joins up to three columns; @ gives an offset in syllables.
_FEATURES = (
    *("nothing", "syllable@-2", "syllable@-1", "syllable", "syllable@1", "syllable@2", "stem", "stem@1"),
    *("syllable@-1 syllable", "syllable@-1 stem", "syllable stem@1", "syllable syllable@1", "syllable@1 stem@2"),
    *("syllable@-1 stem@1", "syllable stem@2", "syllable@-2 syllable@-1", "affix affix@1", "affix syllable@1"),
    *("syllable@-2 syllable@-1 stem", "syllable@-1 syllable stem@1", "syllable syllable@1 stem@2"),
    *(f"run{size}@{offset}" for size in _SIZES for offset in range(1 - size, 2)),
    *("run2 run2@-1", "run2 run2@1", "run2 run3@-1", "run2 run3", "run1 run1@1 run2", "run2@-1 affix"),
    *("run2 stem@1", "run2@-1 stem@1", "run2 syllable", "run2@1 syllable", "usual_over listed_over run2"),
    *("usual_to usual_from@1 usual_over", "usual_to stem@1", "usual_from@1 syllable"),
    *("listed_to listed_from@1 listed_over", "listed_to stem@1", "listed_from@1 syllable"),
    *("listed_to syllable", "listed_from@1 stem@1"),
)


class Lexicon:
    """Runs of syllables, by ascending key, and a code for each."""

    def __init__(self, keys: Keys, codes: NDArray[np.uint8]) -> None:
        self.keys, self.codes = keys, codes
        self._table, self._codes_or_zero = KeyTable(keys), np.append(codes, np.uint8(0))

    def look_up(self, keys: Keys) -> NDArray[np.uint8]:
        return self._codes_or_zero.take(self._table.places(keys))


def _affix_code(syllable: str) -> int:
    """Tells affixes apart, and holds their length in its last two bits."""
    affix = split_affix(fold(syllable))[1]
    return 4 * ord(affix[-1]) + len(affix) if affix and syllable.endswith(affix) else 0


def _stem_number(syllable: str) -> int:
    return number(split_affix(fold(syllable))[0])


_PARTS = (Numbering(lambda syllable: number(fold(syllable))), Numbering(_stem_number), Numbering(_affix_code))


def lay_out(syllables: Syllables, ends_clause: NDArray[np.bool_]) -> tuple[Keys, NDArray[np.intp]]:
    """Three rows (syllable, stem, affix) with breaks around each clause, and where in them each syllable is."""
    places = REACH + np.arange(len(ends_clause)) + 2 * (ends_clause.cumsum() - ends_clause)
    rows = np.full((len(_PARTS), places[-1] + 1 + REACH), BREAK, np.uint32)
    for row, part in zip(rows, _PARTS, strict=True):
        row[places] = part(syllables)
    return rows, places


def run_keys(rows: Keys) -> tuple[Keys, Keys]:
    """For each length and start, the key of that run of syllables: as written, and without its last affix."""
    padded = np.zeros((2, rows.shape[1] + LONGEST_WORD), np.uint32)
    padded[:, :-LONGEST_WORD] = rows[:2]
    keys = np.empty((2, LONGEST_WORD, rows.shape[1]), np.uint32)
    keys[:, 0] = rows[:2]
    for more in range(1, LONGEST_WORD):
        keys[:, more] = keys[0, more - 1] * MIXER + padded[:, more : more - LONGEST_WORD]
    return keys[0], keys[1]


def slots(rows: Keys, lexicon: Lexicon) -> Keys:
    """The weight that each feature selects at each place, for all but the first and last REACH places."""
    written, bare = run_keys(rows)
    codes = lexicon.look_up(bare)
    has_ending = written != bare
    codes[has_ending] |= (lexicon.look_up(written[has_ending]) & LISTED) * np.uint8(LISTED_WITH_ENDING)
    longest = [row for bit in (USUALLY_A_WORD, LISTED) for row in _longest_words(codes & bit != 0)]
    columns = np.vstack([np.ones_like(rows[0]), rows, codes, *longest])
    windows = sliding_window_view(columns, rows.shape[1] - 2 * REACH, axis=1)
    mixed: Keys = windows[_TERM_COLUMNS[0], _TERM_OFFSETS[0]] * _TERM_FACTORS[0]
    for term in (1, 2):
        mixed += windows[_TERM_COLUMNS[term], _TERM_OFFSETS[term]] * _TERM_FACTORS[term]
    mixed >>= np.uint32(32 - SLOT_BITS)
    return mixed


def _longest_words(is_word: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """From which runs are words, the `from`, `to` and `over` columns."""
    sizes = is_word * np.array(_SIZES, np.uint8)[:, None]
    # at_least[n] is the longest word from here, if it has more than n syllables.
    at_least = np.maximum.accumulate(sizes[::-1])[::-1]
    start, end, over = found = np.zeros((3, is_word.shape[1]), np.uint8)
    start[:], end[:], over[:] = at_least[0], sizes[0], at_least[1]
    for back in range(1, LONGEST_WORD):
        np.maximum(end[back:], sizes[back, :-back], out=end[back:])
        if back + 1 < LONGEST_WORD:
            np.maximum(over[back:], at_least[back + 1, :-back], out=over[back:])
    return found


def _term(feature: str, term: int) -> tuple[int, int, int]:
    """The column, window offset and odd hash factor of one of a feature's three terms."""
    column, _, offset = [*feature.split(), "nothing", "nothing"][term].partition("@")
    return _COLUMNS.index(column), REACH + int(offset or 0), number(f"{feature}/{term}") % (1 << 32) | 1


_TERM_COLUMNS, _TERM_OFFSETS, _factors = np.array([[_term(one, term) for term in range(3)] for one in _FEATURES]).T
_TERM_FACTORS = _factors.astype(np.uint32)[:, :, None]
