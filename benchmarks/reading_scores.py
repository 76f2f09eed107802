"""How often reading is right, on rows that no model was trained on: python benchmarks/reading_scores.py DATA.

DATA is the folder of real text that the cards in docs/models describe.
"""

import gzip
import json
import random
import re
import sys
from collections import Counter
from pathlib import Path

from inkherd.analysis import Settings, analyse
from inkherd.languages import known
from inkherd.languages.conversion import convert
from inkherd.languages.mongolian.glyphs import Glyphs
from inkherd.languages.mongolian.shapes import JOINER, LETTERS, SELECTORS, STRETCHERS, VOWEL_SEPARATOR, shape_of
from inkherd.languages.reading import Styling, read
from inkherd.languages.tables import shipped_tables
from inkherd.languages.tibetan.corpora import tag
from inkherd.languages.tibetan.syllables import split_affix
from inkherd.languages.tibetan.terms import AFFIX_MARK, terms
from inkherd.model import Capture

TESTS = ("codes", "morphemes")
WORD = re.compile(f"{JOINER}?[{LETTERS}{SELECTORS}{STRETCHERS}{VOWEL_SEPARATOR}]+")


def held_out(path: Path) -> list[dict]:
    lines = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [row for row in map(json.loads, lines.splitlines()) if row.get("split") != "train"]


def compare_tests(data: Path) -> None:
    sentences = held_out(data / "tibetan/sib200_bod_dzo.jsonl.gz")
    lyrics = held_out(data / "mongolian/lyrics.jsonl.gz")
    samples = held_out(data / "mongolian/script_id_samples.jsonl")
    sets = {
        "Tibetan articles": ("bo", [row["text"] for row in held_out(data / "tibetan/topic_articles.jsonl.gz")]),
        "Tibetan headlines": ("bo", [row["text"] for row in held_out(data / "tibetan/tncc_title.jsonl.gz")]),
        "Tibetan sentences": ("bo", [row["text"] for row in sentences if row["lang"] == "bod"]),
        "Dzongkha sentences": ("dz", [row["text"] for row in sentences if row["lang"] == "dzo"]),
        "Mongolian lines": ("mn-Mong", [row["unicode"] for row in lyrics]),
        "Menksoft lines": ("mn-Mong", [row["menksoft"] for row in lyrics]),
        "Menksoft, 20 lines": (
            "mn-Mong",
            ["\n".join(row["menksoft"] for row in lyrics[at : at + 20]) for at in range(0, len(lyrics), 20)],
        ),
        "Manchu": ("mnc", [row["text"] for row in samples if row["label"] == "manchu"]),
        "Todo": ("xal-Mong", [row["text"] for row in samples if row["label"] == "todo"]),
    }
    for name, (language, texts) in sets.items():
        readings = {test: [read(text.split("\n"), styling=Styling, test=test) for text in texts] for test in TESTS}
        right = {test: sum(reading.language == language for reading in readings[test]) for test in TESTS}
        print(f"{name}: of {len(texts)}, right {right}, unsure {sum(one.unsure for one in readings['codes'])}")
    labels = [row for row in held_out(data / "pages/labels.jsonl") if "+" not in row["language"]]
    for test in TESTS:
        right = Counter()
        for row in labels:
            said = analyse(
                Capture("http://a.example/", (data / "pages" / row["file"]).read_bytes()), Settings(test=test)
            )
            ours = row["language"] in known()
            right[
                "ours" if ours else "other", said.language == row["language"] if ours else said.language not in known()
            ] += 1
        print(f"Real pages, by {test}: {dict(right)}")


def short_menus(data: Path) -> None:
    """Twelve labels, each the first three syllables of a sentence."""
    rng, rows = random.Random(1), held_out(data / "tibetan/sib200_bod_dzo.jsonl.gz")
    for name, language in (("bod", "bo"), ("dzo", "dz")):
        labels = ["་".join(row["text"].split("་")[:3]) for row in rows if row["lang"] == name]
        readings = [read(rng.sample(labels, 12), styling=Styling) for _ in range(500)]
        wrong = [reading for reading in readings if reading.language != language]
        print(f"Menus in {language}: {len(wrong)} of 500 wrong, {sum(not one.unsure for one in wrong)} of them sure")


def look_of_real_typing(data: Path) -> None:
    glyphs = Glyphs(next(table for table in shipped_tables() if table.name == "menksoft"))
    fates: dict[str, Counter] = {}
    for row in held_out(data / "mongolian/menksoft_real_pages.jsonl"):
        lines = WORD.sub(" ", row["text"])  # Words that were in Unicode already.
        for line, converted in zip(lines.split("\n"), convert(lines, encoding="menksoft").split("\n"), strict=True):
            typed, words = glyphs.word.findall(line), WORD.findall(converted)
            for at, word in enumerate(typed):
                run = glyphs.read(word)
                if len(words) != len(typed):
                    fate = "not aligned" if words else "left as typed"
                else:
                    fate = "same look" if shape_of(words[at]) == run.shape else "another look"
                for name in (fate, "of a known shape" if run.known else "of no known shape"):
                    fates.setdefault(name, Counter())[word] += 1
    for fate, words in fates.items():
        print(f"Really typed words, {fate}: {words.total()}, {len(words)} distinct")


def look_of_listed_pairs(data: Path) -> None:
    """Others wrote these words in both encodings, so the look is not taken from our table."""
    rows = [line.split("\t") for line in (data / "mongolian/pairs_eac_rule_words.tsv").read_text("utf-8").split("\n")]
    pairs = [(row[1], convert(row[2], encoding="menksoft")) for row in rows if row[-1] == "1"]
    same = sum(bool(WORD.fullmatch(converted)) and shape_of(converted) == shape_of(word) for word, converted in pairs)
    print(f"Listed pairs with the same look: {same} of {len(pairs)}")


def fused_affixes(data: Path) -> None:
    """Syllables whose final ར or ས may be an affix, each judged after the syllable before it."""
    counts = Counter()
    for row in held_out(data / "tibetan/nanhai_segmented.jsonl.gz"):
        for clause in map(tag, row["segments"]):
            for at, syllable in enumerate(clause):
                if len(split_affix(syllable.letters)[1]) == 1:
                    keys = terms("་".join(one.letters for one in clause[max(0, at - 1) : at + 1]))
                    counts[syllable.has_affix, keys[-1].startswith(AFFIX_MARK)] += 1
    hits = counts[True, True]
    precision, recall = hits / (hits + counts[False, True]), hits / (hits + counts[True, False])
    print(f"Fused ར and ས, in {counts.total()} syllables: precision {precision:.3f}, recall {recall:.3f}")


if __name__ == "__main__":
    for score in (compare_tests, short_menus, look_of_real_typing, look_of_listed_pairs, fused_affixes):
        score(Path(sys.argv[1]))
