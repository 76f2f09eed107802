"""Keys for Mongolian words: their shapes, since typists choose among letters that look the same."""

import hashlib
import re
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from inkherd.languages.memo import Memo
from inkherd.languages.mongolian.shapes import (
    JOINER,
    LETTERS,
    SELECTORS,
    STRETCHERS,
    VOWEL_SEPARATOR,
    key_of,
    shape_of,
)
from inkherd.languages.mongolian.suffixes import SUFFIXES

VERSION = "mongol-norm-0.3.1/2"

_ANY_LETTER = "\N{MONGOLIAN LETTER A}-\N{MONGOLIAN LETTER MANCHU ALI GALI LHA}"
_JOINERS = JOINER + VOWEL_SEPARATOR
_IGNORED = "\N{SOFT HYPHEN}\N{WORD JOINER}\N{ZERO WIDTH NON-JOINER}"
_INSIDE = f"[{_ANY_LETTER}{SELECTORS}{STRETCHERS}{_IGNORED}]"
UNIT = re.compile(f"[{_ANY_LETTER}]{_INSIDE}*+(?:[{_JOINERS}]++{_INSIDE}++)*+")

_HINTS = re.compile(f"[{SELECTORS}{STRETCHERS}{_IGNORED}]")
_PIECE = re.compile(f"{VOWEL_SEPARATOR}?[{_ANY_LETTER}]+(?:{VOWEL_SEPARATOR}[ᠠᠡ](?![{_ANY_LETTER}]))?")
_OWN_LETTERS = re.compile(f"[{LETTERS}{VOWEL_SEPARATOR}]{{1,100}}")
_TYPED_BY_LOOK = str.maketrans("ᠣᠥᠦᠡᠭ", "ᠤᠤᠤᠠᠬ")
_SUFFIX_BY_LOOK = {suffix.translate(_TYPED_BY_LOOK): suffix for suffix in SUFFIXES}
_SUFFIXES = frozenset(SUFFIXES)


def terms(text: str) -> list[str]:
    """The keys of the text's stems and suffixes, in order."""
    return list(chain.from_iterable(map(_keys.__getitem__, _tokens(text))))


def hashes(text: str) -> NDArray[np.uint64]:
    """A number for each of `terms`."""
    return np.frombuffer(b"".join(map(_digests.__getitem__, _tokens(text))), "<u8")


def _tokens(text: str) -> list[str]:
    # Splitting at spaces and looking the tokens up is several times as fast as matching words.
    return text.replace("\n", " ").split(" ")


def _token_keys(token: str) -> tuple[str, ...]:
    return tuple(map(_piece_keys.__getitem__, _pieces(token)))


def _token_digests(token: str) -> bytes:
    return b"".join(map(_piece_digests.__getitem__, _pieces(token)))


def _pieces(token: str) -> list[str]:
    return _PIECE.findall(_HINTS.sub("", token).replace(JOINER, VOWEL_SEPARATOR))


def _key(piece: str) -> str:
    """A piece is a stem or a suffix. All joiners in it are vowel separators."""
    word = piece.removeprefix(VOWEL_SEPARATOR)
    if not _OWN_LETTERS.fullmatch(word):  # The shaper would drop Manchu and Todo letters.
        return word
    if word != piece:
        word = _SUFFIX_BY_LOOK.get(word.translate(_TYPED_BY_LOOK), word)
    # A suffix after a plain space is drawn like a word, so shape it as if it had its joiner.
    key = key_of(shape_of(JOINER + word if word in _SUFFIXES else word))
    # Only a suffix begins with the medial form of d, and it is the same suffix with t.
    return "T" + key[1:] if key.startswith("D") else key


_piece_keys = Memo(_key)
_piece_digests = Memo(lambda piece: hashlib.blake2b(_piece_keys[piece].encode(), digest_size=8).digest())
_keys = Memo(_token_keys)
_digests = Memo(_token_digests)
