"""What shared code asks of a language about its legacy encodings."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, Protocol, cast

from inkherd.languages import known

if TYPE_CHECKING:
    from inkherd.languages.tables import CodeTable


@dataclass(frozen=True, slots=True)
class Styling:
    """What a page's markup says of how its text is drawn."""

    fonts: frozenset[str] = frozenset()
    """The font families that it names, in lower case."""
    vertical: bool = False


class Fit(NamedTuple):
    """How well a table reads some text. Words that prove nothing either way are not counted."""

    good: float
    words: int


class Decoder(Protocol):
    """Reads text with one table."""

    def fit(self, text: str) -> Fit:
        """How many words in the table's codes turn out to be words of the language. The text is short."""

    def decode(self, line: str) -> str:
        """The line with the table's codes in Unicode."""


class Legacy(Protocol):
    """A folder's `legacy.py`, for a language that has legacy encodings."""

    HACK_FONTS: tuple[str, ...]
    """How the names of fonts that draw the script over ASCII begin, in lower case."""
    TELLTALE_CODES: str
    """Signs that fill a text in an encoding that takes over the codes of Chinese, and are rare in Chinese."""
    CODE_SHARE: float
    """The share of letters that have private codes in a wholly legacy text; the rest are Unicode there too."""
    TABLES_ARE_SHARED: bool
    """Whether its tables also serve the other languages of its script, so that a good fit does not name it."""

    def decoder(self, table: "CodeTable") -> Decoder: ...

    def untabled(self, text: str, styling: Callable[[], Styling]) -> bool:
        """Whether private codes that no table reads behave like this language."""


@cache
def legacy_parts() -> Mapping[str, Legacy]:
    """By tag."""
    return {tag: cast(Legacy, part) for tag, language in known().items() if (part := language.part("legacy"))}
