"""A model from a few keywords for each subject. It needs no labelled text, and its scores are not calibrated."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from inkherd.errors import InkherdError
from inkherd.languages import Language
from inkherd.languages.keytable import Keys
from inkherd.languages.reading import convert
from inkherd.topics import copies, features
from inkherd.topics.lessons import check_subjects, subject_name
from inkherd.topics.model import NO_SUBJECT, Scorer, TopicModel
from inkherd.topics.modelfile import MAX_RUN

Keywords = Mapping[str, Iterable[str]]
"""Words or phrases, by subject."""

TOKENS_A_HIT = 100
"""One keyword is enough for a text this long. Two are for four times the length, three for nine times."""
_DOUBT = 4.0
"""Log odds against a subject none of whose keywords occurs."""


class Phrase(NamedTuple):
    subject: str
    tokens: Keys


Phrases = Sequence[Phrase]


def phrases_of(keywords: Keywords, language: Language) -> Phrases:
    phrases = []
    for label, words in keywords.items():
        if (subject := subject_name(label)) in ("", NO_SUBJECT):
            raise InkherdError(f'Keywords need a subject, and "{label}" cannot be one.')
        if not (listed := [words] if isinstance(words, str) else list(words)):
            raise InkherdError(f'The subject "{subject}" has no keywords.')
        # In a script that does not mark its words, a space can only be meant to part two keywords.
        for word in " ".join(listed).split() if language.words else listed:
            if not len(tokens := features.tokens(convert(word), language)):
                raise InkherdError(f'The keyword "{word[:60]}" of "{subject}" is not written in {language.name}.')
            if len(tokens) > MAX_RUN:
                raise InkherdError(f'The keyword "{word[:60]}" is too long: put commas between keywords.')
            phrases.append(Phrase(subject, tokens))
    return phrases


def fit(phrases: Phrases, language: Language) -> TopicModel:
    subjects = check_subjects(phrase.subject for phrase in phrases)
    longest = max(len(phrase.tokens) for phrase in phrases)
    whole = np.concatenate([features.runs(phrase.tokens, len(phrase.tokens))[-1] for phrase in phrases])
    keys, rows = np.unique(whole, return_inverse=True)
    weights = np.zeros((len(keys), len(subjects)), np.float32)
    # A score is divided by the root of the text's number of features, which is about its length times `longest`.
    weights[rows, [subjects.index(phrase.subject) for phrase in phrases]] = _DOUBT * math.sqrt(TOKENS_A_HIT * longest)
    scorer = Scorer.of(np.ones(len(keys) + 1, np.float32), weights, np.full(len(subjects), -_DOUBT, np.float32))
    return TopicModel(
        language=language.tag,
        subjects=subjects,
        method="keywords",
        longest=longest,
        keys=keys,
        scorers=(scorer,),
        seen=copies.sign([]),
    )
