"""The scores in the cards of the segmenter and the subject models: python benchmarks/subjects_scores.py DATA."""

import json
import sys
from itertools import accumulate
from pathlib import Path

import numpy as np
from sklearn.metrics import accuracy_score, f1_score, precision_recall_fscore_support

from inkherd.languages.tibetan.corpora import read_lines
from inkherd.languages.tibetan.syllables import SYLLABLE
from inkherd.languages.tibetan.words import segment
from inkherd.topics import Classifier


def held_out(data: Path, name: str) -> list[dict]:
    return [row for row in map(json.loads, read_lines(data, f"{name}.jsonl.gz")) if row["split"] != "train"]


def spans(line: str) -> set[tuple[int, int]]:
    ends = list(accumulate(filter(None, (len("".join(SYLLABLE.findall(word))) for word in line.split()))))
    return set(zip([0, *ends], ends, strict=False))


def words(data: Path, name: str) -> None:
    gold = [line for row in held_out(data, name) for line in row["segments"]]
    said = segment("\n".join(line.replace(" -", "").replace(" ", "་") + "།" for line in gold)).split("\n")
    pairs = list(zip(map(spans, gold), map(spans, said), strict=True))
    right, wanted, given = np.sum([(len(one & other), len(one), len(other)) for one, other in pairs], axis=0)
    print(f"{name}: {wanted:,} words, F1 {2 * right / (wanted + given):.3f}")


def subjects(data: Path, name: str, classifier: Classifier) -> None:
    rows, known = held_out(data, name), classifier.subjects("bo")
    labels = [row["label"] for row in rows]
    verdicts = [classifier.classify(row["text"], "bo") for row in rows]
    best = [verdict.best or "none" for verdict in verdicts]
    macro = f1_score(labels, best, labels=sorted(set(labels) & set(known)), average="macro")
    print(f"{name}, {classifier.method}: accuracy {accuracy_score(labels, best):.3f}, macro-F1 {macro:.3f}")
    for subject in sorted(set(labels) & set(known)):
        true, said = np.equal(labels, subject), [subject in verdict.topics for verdict in verdicts]
        precision, recall, f1, _ = precision_recall_fscore_support(true, said, average="binary", zero_division=0)
        print(f"  {subject:12}{true.sum():4} texts, accepted: P {precision:.2f} R {recall:.2f} F1 {f1:.3f}")
    if others := [not one.topics for one, label in zip(verdicts, labels, strict=True) if label not in known]:
        print(f"  on other subjects: {sum(others)} of {len(others)} get none")
    scores = np.array([max(verdict.scores.values(), default=0) for verdict in verdicts])
    for band in range(5):
        if (inside := np.minimum(scores * 5, 4).astype(int) == band).any():
            right = np.equal(labels, best)[inside].mean()
            print(f"  best score about {scores[inside].mean():.2f}: right in {right:.2f} of {inside.sum()}")


def main(data: Path) -> None:
    for name in ("nanhai_segmented", "soas_classical_segmented"):
        words(data, name)
    for name in ("tncc_title", "topic_articles"):
        for method in ("best", "bayes"):
            subjects(data, name, Classifier(method=method))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
