"""What to ask: frequent morphemes in each encoding, shipped or learned from the collection in its own codes."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import chain, zip_longest

from inkherd import languages
from inkherd.languages import Language
from inkherd.languages.codepoints import PRIVATE_CODE, PRIVATE_USE, character_class, spans
from inkherd.languages.discovery import shipped
from inkherd.model import UNICODE, UNKNOWN_LEGACY
from inkherd.store import scouting
from inkherd.store.database import Database

WORDS_PER_HOST = 8
LONGEST_WORD = 24

Queries = dict[tuple[str, str], list[str]]
"""By language tag and encoding, best first."""


def queries_for(db: Database, tags: Iterable[str]) -> Queries:
    """Shipped and learned queries take turns, so that neither kind waits for the other to run out."""
    found: Queries = {}
    for tag in tags:
        language = languages.known()[tag]
        given, learned = shipped(language).queries, _learned(db, language)
        for encoding in {**given, **learned}:
            in_turn = chain.from_iterable(zip_longest(given.get(encoding, ()), learned.get(encoding, ())))
            found[tag, encoding] = list(dict.fromkeys(filter(None, in_turn)))
    return found


def frequent_words(text: str, language: Language, encoding: str) -> list[str]:
    """The text's commonest words or syllables, exactly as it spells them."""
    words = _word_pattern(language).findall(text)
    if encoding == UNKNOWN_LEGACY and 2 * sum(map(len, words)) < len(text):
        words = _borrowed_words(text)
    elif encoding != UNKNOWN_LEGACY:
        words = [word for word in words if bool(PRIVATE_CODE.search(word)) != (encoding == UNICODE)]
    counts = Counter(word for word in words if 1 < len(word) <= LONGEST_WORD)
    return [word for word, _ in counts.most_common(WORDS_PER_HOST)]


def _learned(db: Database, language: Language) -> dict[str, list[str]]:
    """Each host has a say, since hosts differ in spelling, and one label covers every encoding that has no table."""
    by_host = defaultdict(list)
    for encoding, text in scouting.original_texts(db, language.tag, hosts=20, pages=3, length=4000):
        by_host[encoding].append(frequent_words(text, language, encoding))
    return {encoding: list(filter(None, chain(*zip_longest(*lists)))) for encoding, lists in by_host.items()}


@cache
def _word_pattern(language: Language) -> re.Pattern[str]:
    """Selectors and the vowel separator are spelling. U+202F ends a word, as it would not survive in a query."""
    characters = (chr(code) for first, last in language.script for code in range(first, last + 1))
    letters = [
        character for character in characters if unicodedata.category(character) in ("Lo", "Lm", "Mn", "Mc", "Cf")
    ]
    return re.compile(character_class([*spans(letters), PRIVATE_USE]) + "+")


def _borrowed_words(text: str) -> list[str]:
    """Of a font that draws the script over ASCII or Chinese. Its commonest sign is what parts the words."""
    signs = Counter(sign for sign in text if not sign.isalnum() and not PRIVATE_CODE.match(sign))
    words = text.replace(signs.most_common(1)[0][0], " ").split() if signs else []
    # Engines take such signs for commands.
    return [word for word in words if not re.search(r'^[!-/:-@]|[:"]', word) and not word.isdigit()]
