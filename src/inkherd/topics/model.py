"""A subject model, and the arithmetic that scores a text with it."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

from inkherd import languages
from inkherd.languages.keytable import Keys
from inkherd.topics import features
from inkherd.topics.copies import Signatures
from inkherd.topics.features import Bag

Method = Literal["best", "bayes"]
Floats = NDArray[np.float32]

MAX_SUBJECTS = 100
NO_SUBJECT = "none"
PROSE_LENGTH = 40
"""A text of fewer tokens is read as a headline."""
_DAMPED_COUNTS: Floats = (1 + np.log(np.arange(1024).clip(1))).astype(np.float32)


def damp(counts: NDArray[np.intp]) -> Floats:
    """A term's tenth use says less than its first."""
    return _DAMPED_COUNTS.take(counts, mode="clip")


@dataclass(frozen=True, eq=False)
class Scorer:
    """A row of `rarities` and `weights` for each of the model's keys, and a last one for every unknown feature."""

    rarities: Floats
    weights: NDArray[np.int8]
    gain: float
    biases: Floats
    """A row for each length of text; the last serves all longer ones."""

    @classmethod
    def of(cls, rarities: Floats, weights: Floats, biases: Floats) -> Self:
        """Rounds the weights of the known features to a byte each."""
        gain = float(np.abs(weights).max(initial=1e-9)) / 127
        rounded = np.rint(np.vstack([weights, np.zeros(weights.shape[1])]) / gain).astype(np.int8)
        return cls(rarities.astype(np.float32), rounded, gain, np.atleast_2d(biases).astype(np.float32))


@dataclass(frozen=True, eq=False, kw_only=True)
class TopicModel:
    language: str
    subjects: tuple[str, ...]
    method: Literal[Method, "keywords"]
    longest: int
    """Its features are runs of up to this many tokens."""
    keys: Keys
    scorers: tuple[Scorer, ...]
    """One for all texts, or one for headlines and one for prose."""
    seen: Signatures
    """The texts that it learnt from, so that it is never evaluated on them."""

    @cached_property
    def reads_words(self) -> bool:
        """Whether its tokens are a segmenter's words."""
        return self.method == "bayes" and languages.known()[self.language].words is not None

    def tokens(self, text: str) -> Keys:
        return features.tokens(text, languages.known()[self.language], words=self.reads_words)

    def scores(self, bag: Bag) -> list[float]:
        """The chance of each subject. What they leave of 1 is that of "none of these". Empty without evidence."""
        scorer, rows, values, scale = self._read(bag)
        evidence = values @ scorer.weights.take(rows, axis=0).astype(np.float32)
        if not any(sums := evidence.tolist()):
            return []  # A subject is never given for being common alone.
        biases = scorer.biases[min(bag.length, len(scorer.biases) - 1)]
        # A dozen numbers take less time in plain Python.
        logits = [scale * weight + bias for weight, bias in zip(sums, biases.tolist(), strict=True)]
        top = max(0.0, *logits)
        odds = [math.exp(logit - top) for logit in logits]
        total = sum(odds) + math.exp(-top)
        return [odd / total for odd in odds]

    def support(self, bag: Bag, subject: str) -> Floats:
        """How much each feature of the bag speaks for a subject."""
        scorer, rows, values, scale = self._read(bag)
        return np.asarray(scale * values * scorer.weights[rows, self.subjects.index(subject)])

    def _read(self, bag: Bag) -> tuple[Scorer, NDArray[np.intp], Floats, float]:
        scorer = self.scorers[-1 if bag.length >= PROSE_LENGTH else 0]
        # A bag is in order, which makes bisection as fast as a KeyTable, with nothing to build on loading.
        rows = self.keys.searchsorted(bag.keys)
        rows[self.keys.take(rows, mode="clip") != bag.keys] = len(self.keys)
        if self.method == "bayes":
            return scorer, rows, bag.counts.astype(np.float32), scorer.gain
        values = damp(bag.counts) * scorer.rarities.take(rows)
        return scorer, rows, values, scorer.gain / math.sqrt(values @ values)
