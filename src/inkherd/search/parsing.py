"""Read a query's text. Only paired quotation marks have a meaning, so no text is a syntax error."""

import re

from inkherd.search.keys import Phrase, keys_of
from inkherd.store import Collection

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
    has_tables = bool(collection.attachments("table"))
    if not has_tables and not _PRIVATE_USE.search(text):
        return text
    # Imported here, as few queries need them and they would double the command's start-up.
    from inkherd.languages.reading import convert
    from inkherd.languages.tables import with_shipped

    tables = ()
    if has_tables:
        from inkherd.intake import settings_for

        tables = settings_for(collection).tables
    text = convert(text, tables=tables)
    # Unlike a page, a query has no icons, so codes that are too few to judge are letters too.
    for table in with_shipped(tables):
        text = convert(text, tables=tables, encoding=table.name)
    return text
