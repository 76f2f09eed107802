"""Find the lines that a site repeats across its articles: slogans, bylines, notices and disguised error pages."""

import zlib
from collections import Counter
from collections.abc import Mapping

import numpy as np

FEWEST_ARTICLES = 3
SHARE_OF_ARTICLES = 0.3
MANY = 8
"""More copies than a site keeps of one article."""
LONGEST_ERROR_PAGE = 300
LEAST_SHARE_LEFT = 0.25

_LINE = np.dtype([("hash", "<u4"), ("length", "<u4")])


def fingerprint(text: str) -> bytes:
    """The checksum and length of each line."""
    return np.array([(zlib.crc32(line.encode("utf-16-le")), len(line)) for line in text.split("\n")], _LINE).tobytes()


def repeated_lines(fingerprints: Mapping[int, bytes]) -> dict[int, list[int]]:
    """The numbers of the lines to drop from one site's articles, by id. Most articles have none, and no entry."""
    copies = Counter(fingerprints.values())
    if not copies:
        return {}
    sizes = [len(lines) // _LINE.itemsize for lines in copies]
    keys = np.frombuffer(b"".join(copies), "<u8")
    distinct, key_numbers = np.unique(keys, return_inverse=True)
    # A refrain counts once for its article, and an article once for all its exact copies.
    pairs = np.sort(np.repeat(np.arange(len(sizes)), sizes) * len(distinct) + key_numbers)
    counts = np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] % len(distinct))[key_numbers].tolist()
    common = max(FEWEST_ARTICLES, SHARE_OF_ARTICLES * len(copies))
    dropped, start = {}, 0
    for (lines, times), size in zip(copies.items(), sizes, strict=True):
        own, start = counts[start : start + size], start + size
        if times >= MANY or max(own) >= FEWEST_ARTICLES:
            dropped[lines] = _to_drop(own, np.frombuffer(lines, _LINE)["length"].tolist(), times, common)
    return {page: dropped[lines] for page, lines in fingerprints.items() if dropped.get(lines)}


def _to_drop(counts: list[int], lengths: list[int], copies: int, common: float) -> list[int]:
    if copies >= MANY and sum(lengths) <= LONGEST_ERROR_PAGE:
        return list(range(len(counts)))
    # A formula that a few articles share is theirs, unless it only opens or closes them.
    body = [number for number, count in enumerate(counts) if count < min(MANY, common)] or [-1]
    numbers = [n for n, count in enumerate(counts) if count >= common or not body[0] <= n <= body[-1]]
    lost = sum(lengths[number] for number in numbers)
    if lost > (1 - LEAST_SHARE_LEFT) * sum(lengths) and (lost > LONGEST_ERROR_PAGE and len(numbers) > 2):
        # Versions of one article share most of their lines: those are duplicates, not furniture.
        return []
    return numbers
