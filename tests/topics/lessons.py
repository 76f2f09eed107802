"""Labelled texts made from the demo's phrases, and the command line that reads them."""

import csv
import json
import random

from click.testing import CliRunner

from inkherd.cli import inkherd
from inkherd.demo import texts
from inkherd.topics import Example

SUBJECTS = ("education", "politics", "religion")
COOKING = "ཨ་མས་ཐབ་ཚང་ནས་ལུག་ཤ་དང་ཞོག་ཁོག་བཙོས་ཏེ་ཚྭ་དང་སྔོ་ཚལ་བསྲེས།"
SCHOOL, SHEEP, TEACHER, MORNING = "ᠰᠤᠷᠭᠠᠭᠤᠯᠢ", "ᠬᠣᠨᠢ ᠮᠠᠯ", "ᠪᠠᠭᠰᠢ", "ᠥᠷᠯᠦᠭᠡ ᠪᠦᠷᠢ"


def examples(each=12, seed=1, subjects=SUBJECTS, sentences=2):
    rng = random.Random(seed)
    return [
        Example(" ".join(texts.sentence(rng, "tibetan", subject) for _ in range(sentences)), (subject,))
        for subject in subjects
        for _ in range(each)
    ]


def write_table(path, rows, separator=",", encoding="utf-8"):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator).writerows([("Label", "Text"), *((";".join(s), t) for t, s in rows)])
    return path


def run(*words, given=None):
    return CliRunner().invoke(inkherd, list(map(str, words)), input=given)


def records(result):
    assert result.exit_code == 0, result.output
    return list(map(json.loads, result.stdout.splitlines()))
