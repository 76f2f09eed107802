"""Word vectors from unlabelled text: through them a model weighs words that no labelled text has."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from inkherd.languages.keytable import Keys
from inkherd.topics.learning import matrices
from inkherd.topics.learning.learners import Answers, balance
from inkherd.topics.learning.matrices import Matrix
from inkherd.topics.model import Floats

DIMENSIONS = 200
WINDOWS = (10, 200)
"""Near neighbours tell what kind of word it is, and far ones what it is about."""
LONGEST_READ = 2400
"""Tokens of each text, so that a few long ones do not prevail."""


def windows(texts: Sequence[Keys], size: int) -> list[Keys]:
    """The texts in pieces of this many tokens, without a last piece that is under half of that."""
    return [text[at : at + size] for text in texts for at in range(0, min(len(text) - size // 2, LONGEST_READ), size)]


def learn(texts: Sequence[Keys], window: int, keys: Keys, wordness: Floats) -> Floats:
    """A row for each key: its pointwise mutual information with common words nearby, reduced by SVD."""
    counts = matrices.count(windows(texts, window), keys)
    frequencies, is_word = matrices.frequencies(counts), wordness[:-1] > 0.4
    present = (counts[:, :-1] > 0).astype(np.float32)
    described = np.flatnonzero(is_word & (frequencies >= 4))
    contexts = np.flatnonzero(is_word & (frequencies >= 25) & (frequencies < counts.shape[0] / 20))
    pairs = (present[:, described].T @ present[:, contexts]).tocoo()
    own, others = pairs.sum(axis=1), pairs.sum(axis=0) ** 0.75
    pairs.data = np.maximum(np.log(pairs.data * others.sum() / own[pairs.row] / others[pairs.col]) - 0.5, 0)
    pairs.eliminate_zeros()
    left, strengths, _ = randomized_svd(pairs.tocsr(), DIMENSIONS, n_iter=2, random_state=0)
    reduced = normalize(left * np.sqrt(strengths))
    vectors = np.zeros((len(keys), reduced.shape[1]), np.float32)
    vectors[described] = reduced - reduced.mean(axis=0)
    return vectors


def weights(vectors: Floats, rows: Matrix, answers: Answers) -> Floats:
    """A learner that sees each text as the sum of its words' vectors. It needs three subjects or more."""
    fitted = LogisticRegression(C=1.5, tol=1e-3, max_iter=300).fit(
        rows @ vectors, answers.argmax(axis=1), balance(answers)
    )
    return np.asarray(vectors @ fitted.coef_[: answers.shape[1] - 1].T, np.float32)
