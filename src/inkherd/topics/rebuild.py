"""Rebuild every shipped model from a folder of data."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import Any, get_args

from inkherd import languages
from inkherd.errors import InkherdError, unknown
from inkherd.languages import Language
from inkherd.topics import features, training
from inkherd.topics.classifier import shipped_file
from inkherd.topics.datafiles import read_keywords
from inkherd.topics.keywords import phrases_of
from inkherd.topics.lessons import prepare
from inkherd.topics.model import Method
from inkherd.topics.modelfile import save_model

_PREFIX = "rebuild_"


def steps() -> dict[str, Callable[[Path], None]]:
    """By name: each `rebuild_*` module of a language, and then its subjects, which build on those."""
    found: dict[str, Callable[[Path], None]] = {}
    for language in languages.known().values():
        for module in iter_modules(import_module(language.package).__path__):
            if module.name.startswith(_PREFIX):
                name = f"{language.tag}/{module.name.removeprefix(_PREFIX)}"
                found[name] = import_module(f"{language.package}.{module.name}").rebuild
        if sources := language.part("subjects"):
            found[f"{language.tag}/subjects"] = partial(_rebuild_subjects, language, sources)
    return found


def rebuild(data: Path, only: Iterable[str] = ()) -> Iterator[str]:
    """Replaces the files of the installed package. Gives each step's name when it is done."""
    known, wanted = steps(), list(only)
    if strange := [name for name in wanted if name not in known]:
        raise unknown("model", strange[0], known)
    for name, step in known.items():
        if name in wanted or not wanted:
            try:
                step(data)
            except FileNotFoundError as error:
                raise InkherdError(f"{name} needs {error.filename}, which is not there.") from error
            yield name


def _rebuild_subjects(language: Language, sources: Any, data: Path) -> None:
    from inkherd.topics.learning import background

    lessons = prepare(sources.headlines(data), language)
    phrases = phrases_of(read_keywords(sources.KEYWORDS_FILE), language)
    articles = sources.articles(data)
    background.rebuild(language, [features.tokens(article, language) for article in articles])
    for method in get_args(Method):
        save_model(training.fit(lessons, method, phrases, articles), shipped_file(language.tag, method))
