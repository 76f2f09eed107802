"""The paper's method: words, the best of them by TF-IDF, and naive Bayes."""

import numpy as np
from sklearn.naive_bayes import MultinomialNB

from inkherd.topics import features
from inkherd.topics.learning import matrices
from inkherd.topics.lessons import Lessons
from inkherd.topics.model import Scorer, TopicModel

WORDS_A_SUBJECT = 1000
SMOOTHING = 0.1
NEVER = 30.0
"""Log odds against "none of these", when no text was labelled so."""


def fit(lessons: Lessons) -> TopicModel:
    texts = [features.tokens(example.text, lessons.language, words=True) for example in lessons.examples]
    keys = matrices.common_keys(texts, longest=1)
    counts = matrices.count(texts, keys, longest=1)
    worth = matrices.weigh(counts, matrices.rarities_of(counts)).T @ lessons.answers.astype(np.float32)
    best = np.argsort(-worth, axis=0, kind="stable")[:WORDS_A_SUBJECT]
    chosen = np.unique(best[np.take_along_axis(worth, best, axis=0) > 0])
    rows, labels = lessons.answers.nonzero()
    bayes = MultinomialNB(alpha=SMOOTHING).fit(counts[rows][:, chosen], labels)
    # A model's logits are odds against "none of these". Without such texts, the average subject is the base.
    subjects, has_none = len(lessons.subjects), lessons.answers[:, -1].any()
    logs, priors = bayes.feature_log_prob_.T, bayes.class_log_prior_
    weights = (logs - (logs[:, -1:] if has_none else logs.mean(axis=1, keepdims=True)))[:, :subjects]
    biases = (priors - (priors[-1] if has_none else priors.min() - NEVER))[:subjects]
    return TopicModel(
        language=lessons.language.tag,
        subjects=lessons.subjects,
        method="bayes",
        longest=1,
        keys=keys[chosen],
        scorers=(Scorer.of(np.ones(len(chosen) + 1, np.float32), weights, biases),),
        seen=lessons.signatures,
    )
