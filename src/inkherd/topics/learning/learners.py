"""Linear learners. Each gives a weight for every feature and subject, so that any blend of them is one table."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax
from sklearn.svm import LinearSVC

from inkherd.topics.learning.matrices import Matrix
from inkherd.topics.model import Floats

Answers = NDArray[np.bool_]
"""A row for each text, with a column for each subject and a last one for "none of these"."""
Learner = Callable[[Matrix, Answers], Floats]

_SHARPNESS = 2.5
_GUESSED_TEXTS = 400
"""For each subject, the unlabelled texts together count as this many labelled ones."""


def balance(answers: Answers, power: float = 1.0) -> Floats:
    """A weight for each text, one on average. At power 1 every subject weighs the same in all."""
    weights = (answers / np.maximum(answers.sum(axis=0), 1) ** power).max(axis=1)
    return np.asarray(weights / weights.mean(), np.float32)


def margins(rows: Matrix, answers: Answers, *, cost: float = 0.4, centred: bool = False) -> Floats:
    """A support vector machine for each subject against the rest."""
    machine = LinearSVC(C=cost, tol=0.01, dual=True, fit_intercept=not centred, max_iter=10_000, random_state=0)
    importance = balance(answers)
    return np.column_stack([machine.fit(rows, wanted, importance).coef_[0] for wanted in answers.T[:-1]])


def log_odds(rows: Matrix, answers: Answers, guessed: Floats | float = 0.0) -> Floats:
    """Naive Bayes on weighed features. `guessed` is added to each feature's total for each subject."""
    used = answers.any(axis=0)
    totals = rows.T @ (answers * balance(answers)[:, None]) + guessed
    logs = np.log((totals + 0.05) / (totals + 0.05).sum(axis=0))
    return np.asarray((logs - logs[:, used].mean(axis=1, keepdims=True))[:, :-1] * totals.any(axis=1)[:, None])


def guided_log_odds(teachers: Sequence[Learner], unlabelled: Matrix, rows: Matrix, answers: Answers) -> Floats:
    """Naive Bayes that also counts unlabelled texts, each shared among the subjects that the teachers find in it."""
    evidence = unlabelled @ consensus(teachers, unlabelled, rows, answers)
    # Halfway to the median: the unlabelled texts' usual subjects would otherwise take nearly all of them.
    chances = softmax(_SHARPNESS * (evidence - np.median(evidence, axis=0) / 2), axis=1)
    guessed = unlabelled.T @ (chances / chances.sum(axis=0)) * _GUESSED_TEXTS
    return log_odds(rows, answers, np.pad(guessed, ((0, 0), (0, 1))))


def consensus(teachers: Sequence[Learner], unlabelled: Matrix, rows: Matrix, answers: Answers) -> Floats:
    """The sum of the teachers' weights, each with an equal say on the unlabelled texts."""
    return scaled(np.sum([scaled(teacher(rows, answers), unlabelled) for teacher in teachers], axis=0), unlabelled)


def scaled(weights: Floats, rows: Matrix) -> Floats:
    """So that the evidence in these rows has a mean of zero and a spread of one."""
    centred = weights - weights.mean(axis=1, keepdims=True)
    return np.asarray(centred / (rows @ centred).std())
