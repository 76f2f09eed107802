"""Blend the learners' evidence on held-out texts into honest chances, with one for "none of these"."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax

from inkherd.topics.learning.learners import Answers
from inkherd.topics.model import PROSE_LENGTH, Floats

EXPECTED_SUBJECTS = 12
"""The fewer subjects a model has, the more of the web is on none of them."""
_PENALTY = 0.1
# How far each length lies in each of a few overlapping bands. Prose lies in none: only a headline's length tells.
_BANDS = np.exp(-((np.log1p(np.arange(PROSE_LENGTH + 1))[:, None] - np.linspace(0.7, 3.0, 5)) ** 2) / 0.4) / 2
_BANDS[-1] = 0


class Blend(NamedTuple):
    shares: Floats
    """Of each learner."""
    biases: Floats
    """For each length of text and each subject."""


def blend(evidence: Floats, answers: Answers, lengths: NDArray[np.intp], weights: Floats, *, priors: bool) -> Blend:
    """`evidence` is by text, subject and learner. Without `priors`, all subjects and lengths get one bias."""
    texts, subjects, learners = evidence.shape
    spreads = np.maximum(evidence.std(axis=(0, 1)), 1e-9)
    strays = _strays(evidence, answers)
    stray_weight = max(0.05, 0.8 * (1 - subjects / EXPECTED_SUBJECTS)) if subjects > 1 else 0.0
    given = np.concatenate([evidence, strays]) / spreads
    wanted = np.vstack([answers / answers.sum(axis=1, keepdims=True), np.eye(subjects + 1)[[-1] * texts]])
    weights = np.concatenate([weights, stray_weight * weights])
    bands = np.column_stack([np.ones(len(_BANDS)), _BANDS]) * priors
    traits = np.tile(bands.take(lengths, axis=0, mode="clip"), (2, 1))

    def loss(values: Any) -> tuple[float, Any]:
        logits = given @ values[:learners] + values[learners] + traits @ values[learners + 1 :].reshape(-1, subjects)
        logs = log_softmax(np.pad(logits, ((0, 0), (0, 1))), axis=1)
        errors = (weights[:, None] * (np.exp(logs) - wanted))[:, :-1]
        slope = np.concatenate([np.tensordot(errors, given, 2), [errors.sum()], (traits.T @ errors).ravel()])
        return _PENALTY * values @ values - weights @ (wanted * logs).sum(axis=1), slope + 2 * _PENALTY * values

    bounds = [(0, None)] * learners + [(None, None)] * (1 + bands.shape[1] * subjects)
    best = minimize(loss, np.zeros(len(bounds)), jac=True, method="L-BFGS-B", bounds=bounds).x
    return Blend(best[:learners] / spreads, best[learners] + bands @ best[learners + 1 :].reshape(-1, subjects))


def _strays(evidence: Floats, answers: Answers) -> Floats:
    """Stand-ins for texts on other subjects: each text's evidence, less what its subject usually brings."""
    labels = answers.argmax(axis=1)
    strays = evidence.copy()
    for label in np.unique(labels):
        strays[labels == label] -= evidence[labels == label].mean(axis=0)
    return strays
