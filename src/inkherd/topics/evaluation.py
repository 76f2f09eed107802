"""Score a model, or a way of training one, on texts that it has not seen."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

import numpy as np

from inkherd import languages
from inkherd.errors import InkherdError
from inkherd.topics import copies, training
from inkherd.topics.classifier import verdict_of
from inkherd.topics.keywords import Keywords
from inkherd.topics.lessons import FOLDS, Example, Lessons, folds, prepare, require
from inkherd.topics.model import NO_SUBJECT, Method, TopicModel

Answer = tuple[tuple[str, ...], tuple[str, ...]]
"""A text's true subjects, and those that were accepted."""


class SubjectScore(NamedTuple):
    subject: str
    texts: int
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class Evaluation:
    scores: tuple[SubjectScore, ...]
    """Of accepted subjects, which are what a crawl acts on."""
    confusion: Mapping[tuple[str, str], int]
    """Texts by their true subject and the first accepted one. Either may be "none"."""
    copies: int
    """Texts left out as copies of another, or of one that the model learnt from."""

    @property
    def macro_f1(self) -> float:
        return fmean(score.f1 for score in self.scores)


def evaluate(model: TopicModel, examples: Iterable[Example]) -> Evaluation:
    """Texts that the model learnt from, and near-copies of them, are left out."""
    lessons = prepare(examples, languages.known()[model.language])
    if unknown := [subject for subject in lessons.subjects if subject not in model.subjects]:
        raise InkherdError(f'Unknown subject "{unknown[0]}": the model has {", ".join(model.subjects)}.')
    originals = copies.originals(np.vstack([model.seen, lessons.signatures]))[len(model.seen) :] - len(model.seen)
    if not len(fresh := np.flatnonzero(originals == np.arange(len(originals)))):
        raise InkherdError("The model learnt from all of these texts: give others, or evaluate without a model.")
    return _summarise(list(_answers(model, lessons, fresh.tolist())), len(originals))


def cross_validate(
    language: str, examples: Iterable[Example], *, keywords: Keywords | None = None, method: Method = "best"
) -> Evaluation:
    """Each text is judged by a model that was trained on the other four fifths."""
    lessons = prepare(examples, found := languages.find(language))
    require(lessons, 2 * FOLDS)
    phrases, fold_of = training.phrases_for(keywords, found, method), folds(lessons)
    answers: list[Answer] = []
    for fold in range(FOLDS):
        rest = [example for example, other in zip(lessons.examples, fold_of, strict=True) if other != fold]
        model = training.fit(prepare(rest, found), method, phrases)
        answers += _answers(model, lessons, np.unique(lessons.originals[fold_of == fold]).tolist())
    return _summarise(answers, len(fold_of))


def _answers(model: TopicModel, lessons: Lessons, chosen: Iterable[int]) -> Iterator[Answer]:
    for text, subjects in map(lessons.examples.__getitem__, chosen):
        yield subjects, verdict_of(model, text).topics


def _summarise(answers: Sequence[Answer], texts: int) -> Evaluation:
    true: Counter[str] = Counter()
    said: Counter[str] = Counter()
    right: Counter[str] = Counter()
    confusion: Counter[tuple[str, str]] = Counter()
    for wanted, accepted in ((one or (NO_SUBJECT,), other or (NO_SUBJECT,)) for one, other in answers):
        true.update(wanted)
        said.update(accepted)
        right.update(set(wanted) & set(accepted))
        confusion[accepted[0] if accepted[0] in wanted else wanted[0], accepted[0]] += 1
    scores = (
        SubjectScore(
            name, count, right[name] / max(said[name], 1), right[name] / count, 2 * right[name] / (count + said[name])
        )
        for name, count in sorted(true.items(), key=lambda item: (item[0] == NO_SUBJECT, item))
    )
    return Evaluation(tuple(scores), confusion, texts - len(answers))
