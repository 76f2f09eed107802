"""Make a subject model from labelled texts, from keywords, or from both."""

from collections.abc import Iterable, Sequence
from typing import get_args

from inkherd import languages
from inkherd.errors import InkherdError, unknown
from inkherd.languages import Language
from inkherd.topics import keywords as keyword_models
from inkherd.topics.keywords import Keywords, Phrases
from inkherd.topics.lessons import FOLDS, Example, Lessons, prepare, require
from inkherd.topics.model import Method, TopicModel


def train(
    language: str, examples: Iterable[Example] = (), *, keywords: Keywords | None = None, method: Method = "best"
) -> TopicModel:
    """Texts and keywords may be in a legacy encoding. Labelled texts need the `train` extra; keywords alone do not."""
    found, labelled = languages.find(language), list(examples)
    phrases = phrases_for(keywords, found, method)
    if labelled:
        lessons = prepare(labelled, found)
        require(lessons, FOLDS)
        return fit(lessons, method, phrases)
    if not phrases:
        raise InkherdError("There is nothing to learn from: give labelled texts or keywords.")
    return keyword_models.fit(phrases, found)


def phrases_for(keywords: Keywords | None, language: Language, method: Method) -> Phrases:
    if method not in get_args(Method):
        raise unknown("method", method, get_args(Method))
    if keywords and method == "bayes":
        raise InkherdError("Naive Bayes learns from labelled texts only: leave out the keywords, or the method.")
    return keyword_models.phrases_of(keywords or {}, language)


def fit(lessons: Lessons, method: Method, phrases: Phrases = (), articles: Sequence[str] = ()) -> TopicModel:
    from inkherd.topics.learning import bayes, ensemble

    if untaught := sorted({phrase.subject for phrase in phrases}.difference(lessons.subjects)):
        raise InkherdError(f'The subject "{untaught[0]}" has keywords but no labelled texts.')
    return bayes.fit(lessons) if method == "bayes" else ensemble.fit(lessons, phrases, articles)
