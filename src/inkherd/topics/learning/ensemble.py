"""The best method: several linear learners, blended by how they do on held-out texts."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from inkherd.languages.keytable import Keys
from inkherd.topics import features
from inkherd.topics.keywords import Phrases
from inkherd.topics.learning import background, calibration, learners, matrices, prose, vectors
from inkherd.topics.learning.learners import Learner
from inkherd.topics.learning.matrices import Matrix
from inkherd.topics.lessons import FOLDS, Lessons, folds
from inkherd.topics.model import Floats, Scorer, TopicModel

LEAST_ARTICLES = 5
"""That must have a feature, if no labelled text does."""
OPENING = 600
"""Tokens of each unlabelled article that teach the scorer for headlines."""


def fit(lessons: Lessons, phrases: Phrases, articles: Sequence[str]) -> TopicModel:
    """`articles` are unlabelled, each with its headline as its first line. They give a second scorer, for prose."""
    language, lessons = lessons.language, _with_background(lessons)
    unlabelled = [features.tokens(article, language) for article in articles]
    keys = matrices.common_keys([*lessons.tokens, *(phrase.tokens for phrase in phrases)])
    if unlabelled:
        keys = np.union1d(keys, matrices.common_keys(unlabelled, least=LEAST_ARTICLES))
    counts = matrices.count(lessons.tokens, keys)
    wordness = matrices.wordness([*(example.text for example in lessons.examples), *articles], keys, language)
    rarities = matrices.rarities_of(counts) * (0.5 + wordness)

    chosen: list[Learner] = [learners.margins, learners.log_odds]
    teachers: list[Learner] = [partial(learners.margins, cost=0.05, centred=True)]
    if phrases:
        hints = _hints(phrases, lessons.subjects, keys, rarities)
        chosen.append(lambda _rows, _answers: hints)
        teachers.append(chosen[-1])
    for window in vectors.WINDOWS if unlabelled else ():
        chosen.append(partial(vectors.weights, vectors.learn([*lessons.tokens, *unlabelled], window, keys, wordness)))
        teachers.append(chosen[-1])
    if articles:
        # Their headlines are left out, since the scorer for prose is calibrated on what this one makes of those.
        bodies = [features.tokens(article.partition("\n")[2], language)[:OPENING] for article in articles]
        openings = matrices.weigh(matrices.count([body for body in bodies if len(body)], keys), rarities)
        chosen.append(partial(learners.guided_log_odds, teachers, openings))
    scorer = _blend(chosen, lessons, matrices.weigh(counts, rarities), rarities)
    model = TopicModel(
        language=language.tag,
        subjects=lessons.subjects,
        method="best",
        longest=matrices.LONGEST,
        keys=keys,
        scorers=(scorer,),
        seen=lessons.signatures,
    )
    return prose.extend(model, lessons, articles, teachers, wordness) if articles else model


def _with_background(lessons: Lessons) -> Lessons:
    """The new texts have tokens and answers only."""
    texts, known = background.texts_for(lessons), len(lessons.tokens)
    on_none = np.eye(len(lessons.subjects) + 1, dtype=np.bool_)[[-1] * len(texts)]
    return lessons._replace(
        tokens=[*lessons.tokens, *texts],
        answers=np.vstack([lessons.answers, on_none]),
        originals=np.append(lessons.originals, known + np.arange(len(texts))),
    )


def _hints(phrases: Phrases, subjects: Sequence[str], keys: Keys, rarities: Floats) -> Floats:
    """Weights from keywords alone. Each keyword's weight is shared among its features."""
    rows = matrices.weigh(matrices.count([phrase.tokens for phrase in phrases], keys), rarities)
    answers = np.array([[phrase.subject == subject for subject in subjects] for phrase in phrases], np.float32)
    weights = np.minimum(rows.power(2).T @ answers, 1)
    return np.asarray(weights - weights.sum(axis=1, keepdims=True) / max(len(subjects), 2))


def _blend(chosen: Sequence[Learner], lessons: Lessons, rows: Matrix, rarities: Floats) -> Scorer:
    answers, fold_of = lessons.answers, folds(lessons)
    evidence = np.zeros((len(answers), len(lessons.subjects), len(chosen)), np.float32)
    for held in (fold_of == fold for fold in range(FOLDS)):
        for at, learner in enumerate(chosen):
            evidence[held, :, at] = rows[held] @ learner(rows[~held], answers[~held])
    lengths = np.array(list(map(len, lessons.tokens)))
    # Halfway between the subjects' shares among these texts and equal shares: the web's are unknown.
    shares, biases = calibration.blend(evidence, answers, lengths, learners.balance(answers, 0.5), priors=True)
    weights = np.stack([learner(rows, answers) for learner in chosen], axis=-1) @ shares
    return Scorer.of(rarities, weights, biases)
