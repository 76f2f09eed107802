"""CPU time of segmenting, classifying and training: python benchmarks/subjects.py.

If botok is installed it is timed too, and downloads its dictionary on first use.
"""

import random
from collections.abc import Callable, Sequence
from functools import partial
from importlib.util import find_spec

from common import timed

from inkherd.demo import texts
from inkherd.languages.tibetan.syllables import SYLLABLE
from inkherd.languages.tibetan.words import segment
from inkherd.topics import Classifier, Example, load_model, train
from inkherd.topics.classifier import shipped_file

SENTENCES = {"headline": 1, "article": 25, "tenfold article": 250}


def examples(count: int, sentences: int) -> list[Example]:
    rng = random.Random(1)
    subjects = rng.choices(list(texts.phrases()["tibetan"]["subjects"]), k=count)
    return [
        Example(" ".join(texts.sentence(rng, "tibetan", one) for _ in range(sentences)), (one,)) for one in subjects
    ]


def seconds(work: Callable[[str], object], inputs: Sequence[str]) -> float:
    """For each input, in the best of three rounds."""
    return min(timed(list, map(work, inputs)).cpu for _ in range(3)) / len(inputs)


def reading() -> None:
    jobs: dict[str, Callable[[str], object]] = {
        "segment": segment,
        "classify": partial(Classifier().classify, language="bo"),
        "classify, bayes": partial(Classifier(method="bayes").classify, language="bo"),
        "explain": partial(Classifier().explain, language="bo", topic="education"),
    }
    if find_spec("botok"):
        from botok import WordTokenizer

        jobs["segment, botok"] = WordTokenizer().tokenize
    for size, sentences in SENTENCES.items():
        inputs = [example.text for example in examples(1000 // sentences, sentences)]
        syllables = len(SYLLABLE.findall(" ".join(inputs))) / len(inputs)
        for name, job in jobs.items():
            each = seconds(job, inputs)
            print(
                f"{name:16}{size:16}{syllables:6,.0f} syllables {each * 1e3:9.3f} ms {syllables / each:12,.0f} a second"
            )


def main() -> None:
    loading = seconds(lambda text: Classifier((load_model(shipped_file("bo", "best")),)).classify(text, "bo"), ["ཀ"])
    print(f"load the shipped model, and use it once {loading * 1e3:.1f} ms")
    reading()
    train("bo", examples(60, 1))  # Imports scikit-learn.
    for count in (200, 2000):
        cost = timed(train, "bo", examples(count, 10))
        print(f"train on {count:,} texts {cost.cpu:.2f} s")


if __name__ == "__main__":
    main()
