"""Say what a text is about."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from operator import itemgetter
from pathlib import Path

from inkherd import languages
from inkherd.errors import InkherdError
from inkherd.topics import features
from inkherd.topics.explanation import deciding_words
from inkherd.topics.model import Method, TopicModel
from inkherd.topics.modelfile import unpack

ACCEPTED = 0.4
"""The least score of an accepted subject. F1 is highest at about half of its own value."""


@dataclass(frozen=True)
class Verdict:
    best: str | None
    """The likeliest subject, accepted or not; None if the model knows no term of the text."""
    topics: tuple[str, ...]
    """The accepted subjects, best first. Empty means "none of these"."""
    scores: Mapping[str, float]
    """Each subject's chance, best first."""


def shipped_file(language: str, method: Method) -> Path:
    return languages.known()[language].file(f"subjects-{method}.model")


@cache
def _shipped(language: str, method: Method) -> TopicModel | None:
    if language in languages.known() and (path := shipped_file(language, method)).exists():
        return unpack(path.read_bytes(), path.name)[0]
    return None


@dataclass(frozen=True)
class Classifier:
    """Each of `models` replaces the shipped one of its language; `method` chooses among the shipped."""

    models: tuple[TopicModel, ...] = ()
    method: Method = "best"

    def model(self, language: str) -> TopicModel | None:
        for model in reversed(self.models):
            if model.language == language:
                return model
        return _shipped(language, self.method)

    def required(self, language: str) -> TopicModel:
        """The model for a command that reads this language only, and so has no use for another's."""
        if others := [model.language for model in self.models if model.language != language]:
            raise InkherdError(f"The model reads {others[0]}, not {language}.")
        if not (model := self.model(language)):
            raise InkherdError(f"No subject model reads {language}: make one with `inkherd topics train`.")
        return model

    def subjects(self, language: str) -> tuple[str, ...]:
        return model.subjects if (model := self.model(language)) else ()

    def classify(self, text: str, language: str) -> Verdict | None:
        """For Unicode text and a language's tag. None if no model reads the language."""
        return verdict_of(model, text) if (model := self.model(language)) else None

    def explain(self, text: str, language: str, topic: str) -> list[str]:
        """The words of the text that spoke most for the subject, strongest first."""
        model = self.model(language)
        return deciding_words(model, text, topic) if model and topic in model.subjects else []

    def relevance(self, snippet: str, language: str, topics: Collection[str]) -> float | None:
        """The chance that a link's text is on any of the subjects; None if it cannot be judged."""
        verdict = self.classify(snippet, language)
        return sum(verdict.scores.get(topic, 0.0) for topic in topics) if verdict and verdict.scores else None


def verdict_of(model: TopicModel, text: str) -> Verdict:
    if not len(tokens := model.tokens(text)):
        return Verdict(None, (), {})
    if not (chances := model.scores(features.bag(tokens, model.longest))):
        return Verdict(None, (), dict.fromkeys(model.subjects, 0.0))
    ranked = sorted(zip(model.subjects, chances, strict=True), key=itemgetter(1), reverse=True)
    scores = {name: int(chance * 1e4) / 1e4 for name, chance in ranked}
    return Verdict(next(iter(scores)), tuple([name for name, score in scores.items() if score >= ACCEPTED]), scores)
