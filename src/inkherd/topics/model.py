"""A subject model, and the arithmetic that scores a text with it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from inkherd.topics.features import Bag, Keys

Method = Literal["best", "bayes"]
Floats = NDArray[np.float32]


@dataclass(frozen=True, eq=False, kw_only=True)
class TopicModel:
    language: str
    subjects: tuple[str, ...]
    method: Method
    longest: int
    keys: Keys
    rarities: Floats
    weights: Floats
    gain: float
    biases: Floats

    def scores(self, bag: Bag) -> Floats:
        rows = self.keys.searchsorted(bag.keys)
        rows[self.keys.take(rows, mode="clip") != bag.keys] = len(self.keys)
        values = (1 + np.log(bag.counts)) * self.rarities[rows]
        logits = self.gain * (values @ self.weights[rows]) / np.sqrt(values @ values) + self.biases
        odds = np.exp(logits - logits.max())
        return odds / odds.sum()
