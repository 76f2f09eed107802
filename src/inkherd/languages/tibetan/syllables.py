"""Find Tibetan syllables, fold their spellings, and number them at the speed of arrays."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from inkherd.duplicates import MIXER

# Om, three marks that sit on a letter, letters, vowels and subjoined letters. Digits are left out, and with them
# the honorific ༧. So is the visarga, which stands in place of a tsheg.
SYLLABLE = re.compile("[\u0f00\u0f35\u0f37\u0f39\u0f40-\u0f6c\u0f71-\u0f7e\u0f80-\u0f84\u0f86-\u0fbc]+")

_SAME_LETTERS = str.maketrans(
    {
        "\N{TIBETAN SYLLABLE OM}": "ཨོཾ",
        "\N{TIBETAN LETTER FIXED-FORM RA}": "ར",
        "\N{TIBETAN SUBJOINED LETTER FIXED-FORM WA}": "\N{TIBETAN SUBJOINED LETTER WA}",
        "\N{TIBETAN SUBJOINED LETTER FIXED-FORM YA}": "\N{TIBETAN SUBJOINED LETTER YA}",
        "\N{TIBETAN SUBJOINED LETTER FIXED-FORM RA}": "\N{TIBETAN SUBJOINED LETTER RA}",
        # These two only underline.
        "\N{TIBETAN MARK NGAS BZUNG NYI ZLA}": None,
        "\N{TIBETAN MARK NGAS BZUNG SGOR RTAGS}": None,
    }
)
_MARKS = re.compile("[\u0f71-\u0f84\u0f8d-\u0fbc]{2,}")
_FIRST_SUBJOINED = "\u0f8d"
_LOAN_IN_TTA = re.compile("^ཕཊ$|\N{TIBETAN VOWEL SIGN AA}")
_AFFIXED = re.compile("(.+?)(འིས|འི|འོ|འང|འམ|ར|ས)")
# An affix fuses only with a syllable that has no final consonant: a root and its vowel, after at most a prefix.
_OPEN = re.compile("[གདབམའ]?[\u0f40-\u0f6c][\u0f8d-\u0fbc]*[\u0f71-\u0f7d\u0f80]*(?:འ[\u0f74\u0f7a\u0f7c])?")
_PREFIX_AND_ROOT = re.compile("ག[ཅཉཏདནཙཞཟཡཤས]|ད[ཀགངཔབམ]|བ[ཀགཅཏདཙཞཟཤས]|མ[ཁགངཆཇཉཐདནཚཛ]|འ[ཁགཆཇཐདཕབཚཛ]")

_BLOCK = 0x0F00
# The low byte of each letter, made non-zero for om; zero for everything else, up to a last entry for higher codes.
_LETTER_BYTES = np.zeros(_BLOCK + 0x101, np.uint8)
_LETTER_BYTES[_BLOCK:-1] = [(low or 1) if SYLLABLE.match(chr(_BLOCK + low)) else 0 for low in range(0x100)]
# Keeps a syllable's own bytes of the eight that are read at its start. A longer one gets zero: see Numbering.
_BYTE_MASKS = np.array([*((1 << 8 * length) - 1 for length in range(9)), 0], np.uint64)
_SLOT_BITS = 18


def fold(syllable: str) -> str:
    """One spelling for all the ways in which a syllable is typed."""
    # Marks are put in order first, since NFD takes quadratic time on a long run that is out of order.
    letters = "".join(unicodedata.normalize("NFD", letter) for letter in syllable.translate(_SAME_LETTERS))
    folded = _MARKS.sub(_order_marks, letters)
    if len(folded) > 1 and folded.endswith("ཊ") and not _LOAN_IN_TTA.search(folded):
        return folded[:-1] + "གས"
    return folded or syllable


def _order_marks(marks: re.Match[str]) -> str:
    """Subjoined letters as typed, then each vowel once."""
    subjoined = [mark for mark in marks[0] if mark >= _FIRST_SUBJOINED]
    return "".join(subjoined + sorted({mark for mark in marks[0] if mark < _FIRST_SUBJOINED}))


def split_affix(folded: str) -> tuple[str, str]:
    """The stem and the affix that a syllable may consist of, or the syllable and nothing.

    A final ར or ས is often just the last letter of a word; callers decide. The stem gets back the འ that it lost.
    """
    match = _AFFIXED.fullmatch(folded)
    if not match or (len(match[2]) == 1 and not _OPEN.fullmatch(match[1])):
        return folded, ""
    stem, affix = match.groups()
    return stem + "འ" if _PREFIX_AND_ROOT.fullmatch(stem) else stem, affix


def number(key: str) -> int:
    """64 bits that are the same in every process."""
    return int.from_bytes(blake2b(key.encode(), digest_size=8).digest())


class Syllables(NamedTuple):
    """Where a text's syllables are."""

    text: str
    codes: NDArray[np.uint32]
    starts: NDArray[np.intp]
    ends: NDArray[np.intp]
    spellings: NDArray[np.uint64]
    """Each syllable's letters as eight bytes; zero if it has more."""


def scan(text: str) -> Syllables:
    """The matches of SYLLABLE, as arrays."""
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
    letters = np.zeros(len(codes) + 9, np.uint8)
    _LETTER_BYTES.take(codes, mode="clip", out=letters[1:-8])
    inside = letters != 0
    edges = (inside[1:] != inside[:-1]).nonzero()[0]
    starts, ends = edges[::2], edges[1::2]
    eight_bytes_from = np.ndarray(len(codes) + 1, "<u8", letters, offset=1, strides=(1,))
    return Syllables(text, codes, starts, ends, eight_bytes_from[starts] & _BYTE_MASKS.take(ends - starts, mode="clip"))


def slots_of(spellings: NDArray[np.uint64], bits: int) -> NDArray[np.int64]:
    """The place of each in a table of 2**bits entries."""
    return ((spellings * MIXER) >> np.uint64(64 - bits)).view(np.int64)


class Numbering:
    """Applies a function from syllable to 64-bit number to whole texts, through a cache that arrays can read.

    A few thousand syllables make up nearly all text, so the function is rarely called, and can be plain Python.
    """

    def __init__(self, number: Callable[[str], int]) -> None:
        self._number = lru_cache(maxsize=1 << 15)(number)
        # A slot holds a number, and that number XOR its spelling: a slot that another thread has half written
        # is then just a miss.
        self._slots = np.zeros((1 << _SLOT_BITS, 2), np.uint64)

    def __call__(self, syllables: Syllables) -> NDArray[np.uint64]:
        text, _, starts, ends, spellings = syllables
        slots = slots_of(spellings, _SLOT_BITS)
        numbers, checks = self._slots.take(slots, axis=0).T
        missed = (((numbers ^ checks) != spellings) | (spellings == 0)).nonzero()[0]
        if len(missed):
            spans = zip(starts[missed].tolist(), ends[missed].tolist(), strict=True)
            numbers[missed] = found = np.array([self._number(text[start:end]) for start, end in spans], np.uint64)
            self._slots[slots[missed], 0] = found
            self._slots[slots[missed], 1] = found ^ spellings[missed]
        return np.ascontiguousarray(numbers)
