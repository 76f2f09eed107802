"""The collection's words as they are displayed, filed under their Latin letters."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from re import Pattern
from typing import Protocol, cast

from tantivy import Searcher

from inkherd import languages
from inkherd.languages.memo import Memo
from inkherd.search.keys import REMEMBERED_TOKENS

FIELD = "vocabulary"
_LONGEST_WORD = 40
_MOST_WORDS = 150


class Latin(Protocol):
    """A language folder's `latin.py`. A language without one has no suggestions."""

    VERSION: str
    """Changes whenever a word's outline does, so that indexes are rebuilt."""
    WORD: Pattern[str]
    """Matches what is typed between two spaces: a word or a syllable."""
    SEPARATOR: str
    """What the script writes for those spaces."""

    def romanise(self, word: str) -> str:
        """A match of WORD in ASCII letters."""

    def tidy(self, typed: str) -> str:
        """Latin letters in lower case and without accents, as `romanise` would write them."""

    def outline(self, latin: str) -> str:
        """What all likely ways of typing a word share. That of its beginning is the beginning of its own."""


@cache
def romanisations() -> Mapping[str, Latin]:
    parts = {tag: language.part("latin") for tag, language in languages.known().items()}
    return {tag: cast(Latin, part) for tag, part in parts.items() if part}


def terms_of(tokens: Iterable[str], tag: str) -> str:
    """What the index holds of a text in this language."""
    return " ".join(map(_filer(tag), set(tokens))) if tag in romanisations() else ""


def look_up(searcher: Searcher, tag: str, outline: str, *, whole: bool) -> dict[str, int]:
    """The commonest words whose outline is this one, or else begins with it, each with its number of pages."""
    found = searcher.terms_with_prefix(FIELD, f"{tag}:{outline}{':' * whole}", limit=_MOST_WORDS)
    return {term.rpartition(":")[2]: pages for term, pages in found}


@cache
def _filer(tag: str) -> Callable[[str], str]:
    """From a token to the terms of its words."""
    latin = romanisations()[tag]
    term = Memo(lambda word: f"{tag}:{latin.outline(latin.romanise(word))}:{word}", REMEMBERED_TOKENS)

    def terms(token: str) -> str:
        return " ".join([term[word] for word in latin.WORD.findall(token) if len(word) <= _LONGEST_WORD])

    return Memo(terms, REMEMBERED_TOKENS).__getitem__
