"""Near-duplicates by MinHash over runs of three terms, found by sorting bands, not by comparing all pairs."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

SIZE = 64
RUN = 3
LEAST_SIMILARITY = 0.7
MIXER = np.uint64(0x9E3779B97F4A7C15)
"""2**64 over the golden ratio: a product with it has well-spread high bits."""
_BLOCK = 1 << 16
_MULTIPLIERS = (np.frombuffer(hashlib.shake_128(b"inkherd").digest(4 * SIZE), "<u4") | 1)[:, None]


def signatures(texts: Sequence[NDArray[np.uint64]]) -> list[bytes]:
    """Sixteen bits from each of SIZE permutations, for the terms' hashes of each text. Many at once cost far less."""
    if not texts:
        return []
    padded = [hashes if len(hashes) >= RUN else np.pad(hashes, (0, RUN - len(hashes))) for hashes in texts]
    hashes = np.concatenate(padded)
    runs = hashes * MIXER
    for step in range(1, RUN):
        runs = ((runs[:-1] >> np.uint64(29)) ^ runs[:-1] ^ hashes[step:]) * MIXER
    shingles = (runs >> np.uint64(32)).astype(np.uint32)
    # Every second span holds the runs that straddle two texts.
    ends = np.cumsum([len(each) for each in padded])[:-1]
    spans = np.append(0, np.column_stack((ends - (RUN - 1), ends)))
    rows = max(1, _BLOCK // len(shingles))
    least = [np.minimum.reduceat(_MULTIPLIERS[at : at + rows] * shingles, spans, 1) for at in range(0, SIZE, rows)]
    return [column.tobytes() for column in np.concatenate(least)[:, ::2].T.astype("<u2")]


def groups(joined: bytes | bytearray) -> list[list[int]]:
    """The sets of near-duplicates among signatures laid end to end, as positions."""
    table = np.frombuffer(joined, "<u2").reshape(-1, SIZE)
    bands = table.view("<u8")
    # Neighbours in each band's order are compared, so ties must fall the same way in any order of arrival.
    by_content = np.argsort(table.view(f"S{2 * SIZE}").ravel(), kind="stable")
    pairs: set[int] = set()
    for band in bands.T:
        order = by_content[np.argsort(band[by_content], kind="stable")]
        tied = np.flatnonzero(band[order[1:]] == band[order[:-1]])
        first, second = order[tied], order[tied + 1]
        alike = (table[first] == table[second]).mean(axis=1) >= LEAST_SIMILARITY
        pairs.update((first[alike] * len(table) + second[alike]).tolist())
    return _connected([divmod(pair, len(table)) for pair in sorted(pairs)])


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
