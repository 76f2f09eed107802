"""The languages that inkherd collects. Every folder here is one."""

from collections.abc import Iterable, Mapping
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from inkherd.errors import unknown
from inkherd.languages.language import Language

__all__ = ["Language", "choose", "find", "known", "term_versions"]


@cache
def known() -> Mapping[str, Language]:
    """Every language, by tag."""
    folders = (import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__) if module.ispkg)
    return {folder.LANGUAGE.tag: folder.LANGUAGE for folder in folders}


def find(name: str) -> Language:
    """The language with this tag, alias or name, in any letter case."""
    for language in known().values():
        if name.casefold() in map(str.casefold, (language.tag, language.name, *language.aliases)):
            return language
    raise unknown("language", name, known())


def choose(names: Iterable[str]) -> tuple[Language, ...]:
    """The named languages, or all of them when none is named."""
    return tuple(dict.fromkeys(map(find, names))) or tuple(known().values())


def term_versions() -> list[str]:
    """What is derived from terms must be rebuilt when one of these changes."""
    return [f"{tag} {language.terms.VERSION}" for tag, language in known().items()]
