"""Rebuild the lexicon that restores spelling, from the dictionary and the word counts."""

import gzip
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from inkherd.languages.mongolian.lexicon import LEXICON_FILE, SAME_AS_KEY
from inkherd.languages.mongolian.roman import to_roman, to_script
from inkherd.languages.mongolian.shapes import key_of, shape_of

DICTIONARY_WEIGHT = 5
"""A headword counts as this many uses: people wrote the dictionary, and a program spelt the counted text."""
_WORD = re.compile("(?:[a-zA-Z][1-4]?)+(?:_[ae])?")


def rebuild(data: Path) -> None:
    LEXICON_FILE.write_bytes(pack(weights(data)))


def weights(data: Path) -> Counter[str]:
    """Romanised words, without suffixes that are written apart."""
    found: Counter[str] = Counter()
    for word, count, is_suffix in _rows(data / "mongolian" / "wordfreq_lyrics.tsv"):
        if is_suffix == "0":
            found[to_roman(word)] += int(count)
    entries = (entry for _, entry in _rows(data / "mongolian" / "dictionary_cyrillic_traditional.tsv"))
    # The dictionary puts a nirugu before detached vowels.
    found.update(dict.fromkeys((to_roman(entry).replace("~", "") for entry in entries), DICTIONARY_WEIGHT))
    return found


def pack(words: Counter[str]) -> bytes:
    entries = defaultdict(list)
    for word, weight in sorted(words.items(), key=lambda item: (-item[1], item[0])):
        if weight > 0 and _WORD.fullmatch(word):
            key = key_of(shape := shape_of(to_script(word)))
            entries[key].append(f"{word} {weight} {SAME_AS_KEY if shape == key else shape}")
    lines = sorted(" ".join([key, *entry]) + "\n" for key, entry in entries.items())
    return gzip.compress("".join(lines).encode("ascii"), mtime=0)


def _rows(path: Path) -> Iterator[list[str]]:
    return (line.split("\t") for line in path.read_text("utf-8").splitlines()[1:])
