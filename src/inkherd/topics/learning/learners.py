"""Linear learners. Each gives a weight for every feature and subject, so that any blend of them is one table."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from sklearn.svm import LinearSVC

from inkherd.topics.learning.matrices import Matrix
from inkherd.topics.model import Floats

Answers = NDArray[np.bool_]
"""A row for each text, with a column for each subject and a last one for "none of these"."""
Learner = Callable[[Matrix, Answers], Floats]


def balance(answers: Answers, power: float = 1.0) -> Floats:
    """A weight for each text, one on average. At power 1 every subject weighs the same in all."""
    weights = (answers / np.maximum(answers.sum(axis=0), 1) ** power).max(axis=1)
    return np.asarray(weights / weights.mean(), np.float32)


def margins(rows: Matrix, answers: Answers, *, cost: float = 0.4, centred: bool = False) -> Floats:
    """A support vector machine for each subject against the rest."""
    machine = LinearSVC(C=cost, tol=0.01, dual=True, fit_intercept=not centred, max_iter=10_000, random_state=0)
    importance = balance(answers)
    return np.column_stack([machine.fit(rows, wanted, importance).coef_[0] for wanted in answers.T[:-1]])


def log_odds(rows: Matrix, answers: Answers) -> Floats:
    """Naive Bayes on weighed features."""
    used = answers.any(axis=0)
    totals = rows.T @ (answers * balance(answers)[:, None])
    logs = np.log((totals + 0.05) / (totals + 0.05).sum(axis=0))
    return np.asarray((logs - logs[:, used].mean(axis=1, keepdims=True))[:, :-1] * totals.any(axis=1)[:, None])
