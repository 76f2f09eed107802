"""Quick tests for our scripts, on scraps of text that are too many to read with care."""

import re
from functools import cache

from inkherd.languages import known
from inkherd.languages.codepoints import PRIVATE_USE, character_class, letters_of, spans
from inkherd.languages.tables import shipped_tables


def language_of_snippet(text: str) -> str | None:
    """The language whose script, in Unicode or an encoding that we ship, turns up first. One code may be an icon."""
    if text.isascii():
        return None
    first_letters, tags = _first_letters()
    found = first_letters.search(text)
    return tags.get(found[0][0]) if found else None


@cache
def _first_letters() -> tuple[re.Pattern[str], dict[str, str]]:
    tags = {code: table.language for table in shipped_tables() for code in table.glyphs}
    for tag, language in known().items():
        tags |= dict.fromkeys(letters_of(language.script), tag)
    scripts = [block for language in known().values() for block in language.script]
    return re.compile(character_class(spans(tags)) + character_class([*scripts, *spans(tags)])), tags


@cache
def letter_pattern() -> re.Pattern[str]:
    """Matches a run of letters of any of our scripts, or of the private codes that legacy encodings use."""
    letters = (letter for language in known().values() for letter in letters_of(language.script))
    return re.compile(character_class([*spans(letters), PRIVATE_USE]) + "+")
