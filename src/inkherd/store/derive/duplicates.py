"""Near-duplicates by MinHash over runs of three terms, found by sorting bands, not by comparing all pairs."""

import hashlib
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

SIZE = 64
RUN = 3
LEAST_SIMILARITY = 0.7
_BLOCK = 4096
_MIX = np.uint64(0x9E3779B97F4A7C15)
_MULTIPLIERS = (np.frombuffer(hashlib.shake_128(b"inkherd").digest(4 * SIZE), "<u4") | 1)[:, None]


def signature(hashes: NDArray[np.uint64]) -> bytes:
    """Sixteen bits from each of SIZE permutations. `hashes` is not empty."""
    runs = hashes * _MIX
    for _ in range(min(RUN, len(hashes)) - 1):
        runs = ((runs[:-1] >> np.uint64(29)) ^ runs[:-1] ^ hashes[len(hashes) - len(runs) + 1 :]) * _MIX
    shingles = (runs >> np.uint64(32)).astype(np.uint32)
    least = (_MULTIPLIERS * shingles[:_BLOCK]).min(axis=1)
    for start in range(_BLOCK, len(shingles), _BLOCK):
        least = np.minimum(least, (_MULTIPLIERS * shingles[start : start + _BLOCK]).min(axis=1))
    return bytes(least.astype("<u2").tobytes())


def groups(signatures: bytes | bytearray) -> list[list[int]]:
    """The sets of near-duplicates among signatures laid end to end, as positions."""
    table = np.frombuffer(signatures, "<u2").reshape(-1, SIZE)
    bands = table.view("<u8")
    # Neighbours in each band's order are compared, so ties must fall the same way in any order of arrival.
    by_content = np.argsort(table.view(f"S{2 * SIZE}").ravel(), kind="stable")
    pairs = []
    for band in bands.T:
        order = by_content[np.argsort(band[by_content], kind="stable")]
        tied = np.flatnonzero(band[order[1:]] == band[order[:-1]])
        first, second = order[tied], order[tied + 1]
        alike = (table[first] == table[second]).mean(axis=1) >= LEAST_SIMILARITY
        pairs.append(first[alike] * len(table) + second[alike])
    return _connected([divmod(pair, len(table)) for pair in np.unique(np.concatenate(pairs)).tolist()])


def _connected(pairs: list[tuple[int, int]]) -> list[list[int]]:
    neighbours = defaultdict(list)
    for first, second in pairs:
        neighbours[first].append(second)
        neighbours[second].append(first)
    found = []
    while neighbours:
        start, waiting = neighbours.popitem()
        group = [start]
        while waiting:
            if (member := waiting.pop()) in neighbours:
                group.append(member)
                waiting += neighbours.pop(member)
        found.append(group)
    return found
