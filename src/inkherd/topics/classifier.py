"""Say what a text is about."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache

from inkherd import languages
from inkherd.topics import features
from inkherd.topics.model import Method, TopicModel
from inkherd.topics.modelfile import parse_model


@dataclass(frozen=True)
class Verdict:
    best: str | None
    """The likeliest subject, accepted or not; None for a text with nothing in the language's script."""
    topics: tuple[str, ...]
    """The accepted subjects, best first. Empty means "none of these"."""
    scores: Mapping[str, float]


@cache
def _shipped(language: str) -> TopicModel | None:
    path = languages.find(language).file("subjects-best.model") if language in languages.known() else None
    return parse_model(path.read_bytes(), path.name) if path and path.exists() else None


@dataclass(frozen=True)
class Classifier:
    models: tuple[TopicModel, ...] = ()
    method: Method = "best"

    def _model(self, language: str) -> TopicModel | None:
        return next((model for model in self.models if model.language == language), None) or _shipped(language)

    def subjects(self, language: str) -> tuple[str, ...]:
        return model.subjects if (model := self._model(language)) else ()

    def classify(self, text: str, language: str) -> Verdict | None:
        if not (model := self._model(language)):
            return None
        bag = features.bag(features.tokens(text, languages.known()[language], words=False), model.longest)
        if not bag.length:
            return Verdict(None, (), {})
        scores = dict(sorted(zip(model.subjects, model.scores(bag).tolist(), strict=True), key=lambda pair: -pair[1]))
        return Verdict(next(iter(scores)), tuple(name for name, score in scores.items() if score >= 0.5), scores)

    def explain(self, text: str, language: str, topic: str) -> list[str]:
        units = dict.fromkeys(features.spellings(text, languages.known()[language], words=False))
        return sorted(units, key=lambda unit: -(self.relevance(unit, language, (topic,)) or 0))[:8]

    def relevance(self, snippet: str, language: str, topics: Collection[str]) -> float | None:
        verdict = self.classify(snippet, language)
        return sum(verdict.scores.get(topic, 0.0) for topic in topics) if verdict and verdict.best else None
