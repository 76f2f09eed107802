"""Teach a model that learnt from headlines to read whole articles, without a labelled article.

Headlines lack the little words of prose, so their weights are noise. Here the model picks the passages that are
most plainly on each subject; those words occur in all of them alike, and a learner finds that they say nothing.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import vstack

from inkherd.topics.classifier import verdict_of
from inkherd.topics.learning import calibration, learners, matrices, vectors
from inkherd.topics.learning.learners import Answers, Learner
from inkherd.topics.lessons import Lessons
from inkherd.topics.model import PROSE_LENGTH, Floats, Scorer, TopicModel

PASSAGE = 100
PASSAGES_A_SUBJECT = 600
HIGHEST_RARITY = 7.0
SURE = 0.75
"""A headline with such a score stands as its article's label, to calibrate the scores."""


def extend(
    model: TopicModel, lessons: Lessons, articles: Sequence[str], teachers: Sequence[Learner], wordness: Floats
) -> TopicModel:
    counts = matrices.count(vectors.windows(list(map(model.tokens, articles)), PASSAGE), model.keys)
    rarities: Floats = (matrices.rarities_of(counts) - 1).clip(0.01, HIGHEST_RARITY) * (0.5 + wordness)
    passages = matrices.weigh(counts, rarities)
    headlines = matrices.weigh(matrices.count(lessons.tokens, model.keys), rarities)
    teacher = learners.consensus(teachers, passages, headlines, lessons.answers)
    picked = _plainest(passages @ teacher)
    used = picked.any(axis=1)
    rows, answers = vstack([headlines, passages[used]]), np.vstack([lessons.answers, picked[used]])
    weights: Floats = teacher + learners.scaled(learners.margins(rows, answers, cost=0.1, centred=True), passages)
    share, biases = _calibrate(model, articles, rarities, weights)
    return replace(model, scorers=(*model.scorers, Scorer.of(rarities, share * weights, biases[-1])))


def _plainest(evidence: Floats) -> Answers:
    """For each subject, the passages in which it leads the next by most."""
    unusual = evidence - np.median(evidence, axis=0)
    leads = unusual - np.sort(unusual, axis=1)[:, [-2]]
    ranks = (-leads).argsort(axis=0).argsort(axis=0)
    return np.pad((ranks < PASSAGES_A_SUBJECT) & (leads > 0), ((0, 0), (0, 1)))


def _calibrate(model: TopicModel, articles: Sequence[str], rarities: Floats, weights: Floats) -> calibration.Blend:
    bodies, labels = [], []
    for headline, _, body in (article.partition("\n") for article in articles):
        verdict, tokens = verdict_of(model, headline), model.tokens(body)
        if verdict.best and verdict.scores[verdict.best] >= SURE and len(tokens) >= PROSE_LENGTH:
            bodies.append(tokens)
            labels.append(model.subjects.index(verdict.best))
    rows = matrices.weigh(matrices.count(bodies, model.keys), rarities)
    answers = np.eye(len(model.subjects) + 1, dtype=np.bool_)[labels]
    lengths = np.array(list(map(len, bodies)))
    return calibration.blend(
        (rows @ weights)[:, :, None], answers, lengths, learners.balance(answers, 0.5), priors=False
    )
