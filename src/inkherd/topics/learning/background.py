"""Text on no subject, drawn from counts of neighbouring tokens.

A model that has seen only two or three subjects tells them apart by style as much as by words, and so accepts
half of all other text. Against this background it has to find what is particular to each.
"""

from collections.abc import Sequence

import numpy as np

from inkherd.languages import Language
from inkherd.languages.keytable import Keys
from inkherd.topics.learning.calibration import EXPECTED_SUBJECTS
from inkherd.topics.lessons import Lessons

FILE_NAME = "subjects-background.npz"
LEAST_COUNT = 3
FEWEST_TEXTS, MOST_TEXTS = 100, 1000
LONGEST_TEXT = 1000


def rebuild(language: Language, texts: Sequence[Keys]) -> None:
    tokens, numbers = np.unique(np.concatenate(texts), return_inverse=True)
    pairs, counts = np.unique(numbers[:-1] * len(tokens) + numbers[1:], return_counts=True)
    firsts, seconds = np.divmod(pairs[counts >= LEAST_COUNT], len(tokens))
    kept = counts[counts >= LEAST_COUNT].astype(np.uint32)
    np.savez_compressed(language.file(FILE_NAME), firsts=tokens[firsts], seconds=tokens[seconds], counts=kept)


def texts_for(lessons: Lessons) -> list[Keys]:
    """As long as the lessons' own. None for a language without counts, or where the subjects cover most text."""
    path = lessons.language.file(FILE_NAME)
    wanted = int(np.clip(len(lessons.tokens), FEWEST_TEXTS, MOST_TEXTS) - lessons.answers[:, -1].sum())
    if wanted <= 0 or len(lessons.subjects) >= EXPECTED_SUBJECTS or not path.exists():
        return []
    with np.load(path) as arrays:
        firsts, seconds, edges = (
            arrays["firsts"],
            arrays["seconds"],
            np.append(0, arrays["counts"].cumsum(dtype=np.int64)),
        )
    rng = np.random.default_rng(0)
    lengths = rng.choice([min(len(tokens), LONGEST_TEXT) for tokens in lessons.tokens], wanted)
    columns = [np.zeros(wanted, np.uint32)]
    for _ in range(lengths.max()):
        low, high = edges[firsts.searchsorted(columns[-1])], edges[firsts.searchsorted(columns[-1], "right")]
        # At the start, and after a token that nothing follows, any pair may come.
        draws = np.where(low < high, low + rng.random(wanted) * (high - low), rng.random(wanted) * edges[-1])
        columns.append(seconds[edges.searchsorted(draws.astype(np.int64), "right") - 1])
    return [text[:length] for text, length in zip(np.column_stack(columns[1:]), lengths, strict=True)]
