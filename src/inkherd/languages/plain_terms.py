"""Terms for a language whose folder has no `terms.py`."""

import re
import unicodedata
from collections.abc import Sequence
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from inkherd.languages.codepoints import character_class, letters_of, spans
from inkherd.languages.memo import Memo


class PlainTerms:
    """A word is a run of the script's letters and marks. Its key ignores case and how its letters are composed."""

    VERSION = "plain/1"

    def __init__(self, script: Sequence[tuple[int, int]]) -> None:
        # The bound keeps normalisation, which is quadratic in a run of marks, cheap.
        self.UNIT = re.compile(character_class(spans(letters_of(script))) + "{1,64}")
        self._digests = Memo(lambda key: blake2b(key.encode(), digest_size=8).digest())

    def terms(self, text: str) -> list[str]:
        return [unicodedata.normalize("NFC", word.casefold()) for word in self.UNIT.findall(text)]

    def hashes(self, text: str) -> NDArray[np.uint64]:
        return np.frombuffer(b"".join(map(self._digests.__getitem__, self.terms(text))), "<u8")
