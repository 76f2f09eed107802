"""What shared code knows of a language: a few facts, and the modules in its folder."""

from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from re import Pattern
from types import ModuleType
from typing import TYPE_CHECKING, Protocol, cast

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Terms(Protocol):
    """A folder's `terms.py`: keys that are equal when a reader would call two words or syllables the same."""

    VERSION: str
    """Changes whenever a key does, so that indexes and signatures made with the old keys are rebuilt."""
    UNIT: Pattern[str]
    """Matches one word or syllable of Unicode display text, whole, with any suffix that is joined to it."""

    def terms(self, text: str) -> list[str]:
        """The keys of the text's words or syllables in this script, in order. Suffixes and affixes stand alone."""

    def hashes(self, text: str) -> "NDArray[np.uint64]":
        """A number for each word or syllable in order, the same in every process and for every spelling."""


class Words(Protocol):
    """A folder's `words.py`, for a script that does not mark its words."""

    def segment(self, text: str) -> str:
        """The same characters, with a space added between words. Lines stay lines."""


@dataclass(frozen=True)
class Language:
    """Each language's folder declares one of these as `LANGUAGE`."""

    tag: str
    name: str
    chinese_name: str
    package: str
    script: tuple[tuple[int, int], ...]
    """The Unicode blocks that it is written in: first and last code point."""
    aliases: tuple[str, ...] = ()
    vertical: bool = False
    fonts: tuple[str, ...] = ()
    """System fonts that show it, for CSS."""
    link_words: tuple[str, ...] = ()
    """What a link to it says on a page in another language, in lower case."""
    url_words: tuple[str, ...] = ()
    """Subdomains and folders that usually hold it."""
    common_crawl_labels: tuple[str, ...] = ()
    """What Common Crawl calls it. One that names other scripts too is narrowed to a top-level domain: `mon.cn`."""
    comment_words: tuple[str, ...] = ()
    """What its pages write above readers' comments."""

    def part(self, name: str) -> ModuleType | None:
        """A module of the language's folder, imported on first use; None if the language has no such part."""
        return _module(f"{self.package}.{name}")

    def file(self, name: str) -> Path:
        """A data file of the language's folder, which need not exist."""
        return Path(import_module(self.package).__path__[0], name)

    @property
    def terms(self) -> Terms:
        return cast(Terms, self.part("terms") or _plain_terms(self.script))

    @property
    def words(self) -> Words | None:
        return cast(Words | None, self.part("words"))


@cache
def _module(name: str) -> ModuleType | None:
    return import_module(name) if find_spec(name) else None


@cache
def _plain_terms(script: tuple[tuple[int, int], ...]) -> Terms:
    from inkherd.languages.plain_terms import PlainTerms

    return PlainTerms(script)
