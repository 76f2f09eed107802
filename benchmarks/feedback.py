"""Measure whether feedback raises precision: python benchmarks/feedback.py FOLDER [--split NAME].

It uses each *.jsonl.gz in the folder whose rows have a `text`, a `label` and a `split`.
A simulated reader searches for a word, wants one subject, and marks the first results by their labels.
Precision is then taken on the next ten, without the marked ones, before and after.
"""

import argparse
import gzip
import json
import random
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import mean, stdev

from inkherd import languages
from inkherd.model import UNICODE, Capture, Page
from inkherd.search import Index, Query
from inkherd.store import Collection

JUDGED = 10
LEAST_RESULTS = 40
LEAST_SEARCHES, SEARCHES = 20, 200


def read_rows(path: Path, splits: list[str], tag: str) -> list[dict[str, str]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        labelled = (row for row in map(json.loads, lines) if "label" in row and row.get("split") in splits)
        return [row for row in labelled if row.get("lang", tag).startswith(tag)]


def common_words(rows: list[dict[str, str]], language: languages.Language) -> list[str]:
    """In random order: the words of enough texts to rank, and of at most half of them."""
    segment = language.words.segment if language.words else str
    tokens = (segment(row["text"]).split() for row in rows)
    counts = Counter(word for text in tokens for word in {re.sub("[་།᠂᠃]+$", "", token) for token in text})
    words = sorted(word for word, count in counts.items() if LEAST_RESULTS <= count <= len(rows) / 2)
    return random.Random(1).sample(words, len(words))


def trials(collection: Collection, index: Index, words: list[str], marks: int) -> Iterator[tuple[float, float]]:
    """Precision before and after. The wanted subject is that of one of the marked results, chosen at random."""
    rng = random.Random(1)
    for word in words:
        query = Query(word, limit=marks + JUDGED)
        first = index.search(collection, query)
        if first.total < LEAST_RESULTS:
            continue
        seen = [hit.document for hit in first.hits[:marks]]
        wanted = rng.choice(seen).topics
        relevant = tuple(document.id for document in seen if document.topics == wanted)
        irrelevant = tuple(document.id for document in seen if document.topics != wanted)
        second = index.search(collection, replace(query, relevant=relevant, irrelevant=irrelevant))
        unseen = ([hit.document for hit in found.hits if hit.document not in seen] for found in (first, second))
        before, after = (mean(document.topics == wanted for document in rest[:JUDGED]) for rest in unseen)
        yield before, after


def measure(name: str, rows: list[dict[str, str]], language: languages.Language) -> None:
    if len(words := common_words(rows, language)[:SEARCHES]) < LEAST_SEARCHES:
        return
    with tempfile.TemporaryDirectory() as folder, Collection.open(folder, write=True) as collection:
        for number, row in enumerate(rows):
            # The labels are stored as subjects, which ranking never reads.
            page = Page(f"file:///{number}", "article", language.tag, UNICODE, text=row["text"], topics=(row["label"],))
            collection.pages.put(Capture(page.url, b""), page)
        collection.commit()
        with Index(folder) as index:
            for marks in (3, 10):
                results = list(trials(collection, index, words, marks))
                before, after = map(mean, zip(*results, strict=True))
                gains = [new - old for old, new in results]
                print(
                    f"{name}, {len(rows)} texts, {len(gains)} searches, {marks} marked: precision at {JUDGED} from"
                    f" {before:.3f} to {after:.3f} (standard error of the gain {stdev(gains) / len(gains) ** 0.5:.3f});"
                    f" better in {sum(gain > 0 for gain in gains)}, worse in {sum(gain < 0 for gain in gains)}"
                )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", action="append", help="Only rows whose `split` is this; dev and test by default.")
    parser.add_argument("--lang", default="bo")
    arguments = parser.parse_args()
    language = languages.find(arguments.lang)
    if not (files := sorted(arguments.folder.rglob("*.jsonl.gz"))):
        parser.error(f"{arguments.folder} holds no *.jsonl.gz.")
    for file in files:
        measure(file.name, read_rows(file, arguments.split or ["dev", "test"], language.tag), language)


if __name__ == "__main__":
    main()
