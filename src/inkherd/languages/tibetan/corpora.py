"""Read the data folder that the Tibetan models are trained on. Only rows marked `train` ever leave this module."""

import gzip
import json
from pathlib import Path
from typing import Any, NamedTuple

from inkherd.languages.tibetan.syllables import SYLLABLE, fold


class Tagged(NamedTuple):
    """A syllable of segmented text."""

    letters: str
    ends_word: bool
    has_affix: bool


def read_lines(data: Path, name: str) -> list[str]:
    with gzip.open(data / "tibetan" / name, "rt", encoding="utf-8") as lines:
        return [line.rstrip("\n") for line in lines]


def training_rows(data: Path, name: str) -> list[dict[str, Any]]:
    """The rows of a JSON Lines file, without those kept for scoring."""
    rows = map(json.loads, read_lines(data, f"{name}.jsonl.gz"))
    return [row for row in rows if row.get("split", "train") == "train"]


def segmented_documents(data: Path) -> list[list[list[Tagged]]]:
    """The clauses of each document."""
    return [list(filter(None, map(tag, row["segments"]))) for row in training_rows(data, "nanhai_segmented")]


def tag(clause: str) -> list[Tagged]:
    """The syllables of a clause in which a space ends a word and a hyphen starts a fused affix."""
    tagged: list[Tagged] = []
    for word in clause.split():
        if word.startswith("-") and tagged:
            tagged[-1] = Tagged(tagged[-1].letters + word[1:], ends_word=True, has_affix=True)
        else:
            syllables = SYLLABLE.findall(word)
            tagged += (Tagged(fold(one), at == len(syllables), False) for at, one in enumerate(syllables, 1))
    return tagged
