"""Read a query's text. Only paired quotation marks have a meaning, so no text is a syntax error."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from inkherd.search.keys import Phrase, keys_of
from inkherd.store import Collection

if TYPE_CHECKING:
    from inkherd.languages.tables import CodeTable

_QUOTES = '"“”„＂«»'
# The narrow space joins a Mongolian suffix to its stem.
_QUOTED_OR_WORD = re.compile(f"[{_QUOTES}]([^{_QUOTES}]*)[{_QUOTES}]|((?:[^\\s{_QUOTES}]|\N{NARROW NO-BREAK SPACE})+)")
_PRIVATE_USE = re.compile("[\ue000-\uf8ff\U000f0000-\U0010ffff]")


def phrases_of(text: str) -> list[Phrase]:
    """The keys of each quotation, and of each stretch between spaces outside them."""
    phrases = (tuple(keys_of(quoted or word)) for quoted, word in _QUOTED_OR_WORD.findall(text))
    return list(dict.fromkeys(filter(None, phrases)))


def in_unicode(text: str, collection: Collection) -> str:
    """Legacy codes are converted as those of the collection's pages were."""
    files = tuple(collection.attachments("table"))
    if not files and not _PRIVATE_USE.search(text):
        return text
    # Imported here, as few queries need them and they would slow the command's start.
    from inkherd.languages.conversion import convert
    from inkherd.languages.tables import with_shipped

    tables = _tables(files)
    text = convert(text, tables=tables)
    # Unlike a page, a query has no icons, so private codes that are too few to judge are letters too.
    for table in with_shipped(tables):
        if not table.glyphs.keys().isdisjoint(_PRIVATE_USE.findall(text)):
            text = convert(text, tables=tables, encoding=table.name)
    return text


@lru_cache(maxsize=1)
def _tables(files: tuple[tuple[bytes, str], ...]) -> "tuple[CodeTable, ...]":
    from inkherd.languages.tables import parse_table

    return tuple(parse_table(*file) for file in files)
