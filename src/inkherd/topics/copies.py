"""Find texts that are nearly the same, so that no model is scored on what it learnt from."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from inkherd import duplicates
from inkherd.languages.keytable import Keys

Signatures = NDArray[np.uint16]
"""A row of MinHash values for each text."""


def sign(texts: Sequence[Keys]) -> Signatures:
    joined = b"".join(duplicates.signatures([tokens.astype(np.uint64) for tokens in texts]))
    return np.frombuffer(joined, "<u2").reshape(-1, duplicates.SIZE)


def originals(signatures: Signatures) -> NDArray[np.intp]:
    """For each text, the first of its copies, which may be itself."""
    found = np.arange(len(signatures))
    for group in duplicates.groups(signatures.tobytes()):
        found[group] = min(group)
    return found
