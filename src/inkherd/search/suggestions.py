"""Offer the collection's own words to someone who types their language in Latin letters."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from math import log
from typing import NamedTuple

from tantivy import Query as Clause
from tantivy import Searcher

from inkherd import languages
from inkherd.search import fields, ranking, vocabulary
from inkherd.search.keys import fold, keys_of
from inkherd.search.parsing import phrases_of
from inkherd.search.records import Suggestion

MOST_WORDS = 12
MOST_SUGGESTIONS = 50
_BEAM = 3
_LEAST_LIKENESS = 0.4
_UNFINISHED = 0.8
"""The likeness of a word to its beginning."""
_LIKENESS_WEIGHT = 25
"""Against the logarithm of a word's frequency."""
_TYPED_WORD = re.compile(r"[^\s/_,;\"-]+")


class _Draft(NamedTuple):
    text: str
    likeness: float
    pages: int

    @property
    def merit(self) -> float:
        return _LIKENESS_WEIGHT * self.likeness + log(self.pages)


def suggest(searcher: Searcher, latin_text: str, limit: int, names: Iterable[str]) -> list[Suggestion]:
    typed = _TYPED_WORD.findall(fold(latin_text))
    limit = min(limit, MOST_SUGGESTIONS)
    if not 0 < len(typed) <= MOST_WORDS or limit <= 0:
        return []
    tags = (language.tag for language in languages.choose(names) if language.tag in vocabulary.romanisations())
    drafts = [(draft, tag) for tag in tags for draft in _Speller(searcher, tag).spell(typed, limit)]
    drafts.sort(key=lambda pair: -pair[0].merit)
    return [Suggestion(draft.text, tag, ranking.pages(searcher, _match(draft.text))) for draft, tag in drafts[:limit]]


def _match(text: str) -> Clause:
    return fields.matching(phrases_of(text))


class _Speller:
    """Reads typed words one by one as one language, and keeps the likeliest readings that some page has."""

    def __init__(self, searcher: Searcher, tag: str) -> None:
        self._searcher = searcher
        self._language = languages.known()[tag]
        self._latin = vocabulary.romanisations()[tag]

    def spell(self, typed: list[str], limit: int) -> list[_Draft]:
        drafts = [_Draft("", 1, 1)]
        for number, word in enumerate(map(self._latin.tidy, typed), 1):
            last = number == len(typed)
            words = self._words_like(word, unfinished=last) if word else []
            # A word that is not part of the one before it may still be in the same page.
            drafts = self._extended(drafts, words, self._latin.SEPARATOR, limit if last else _BEAM) or self._extended(
                drafts, words[:_BEAM], " ", _BEAM
            )
        return [*drafts, *self._longer_words(drafts[0], limit)] if drafts else []

    def _words_like(self, typed: str, *, unfinished: bool) -> list[_Draft]:
        """Likeliest first, each in its commonest spelling."""
        tag, outline = self._language.tag, self._latin.outline(typed)
        whole = vocabulary.look_up(self._searcher, tag, outline, whole=True)
        begun = vocabulary.look_up(self._searcher, tag, outline, whole=False) if unfinished else {}
        words = []
        for word, pages in (begun | whole).items():
            letters = self._latin.romanise(word)
            likeness = SequenceMatcher(None, typed, letters).ratio() if word in whole else 0
            if unfinished and letters.startswith(typed):
                likeness = max(likeness, _UNFINISHED)
            if likeness >= _LEAST_LIKENESS:
                words.append(_Draft(word, likeness, pages))
        spellings: dict[tuple[str, ...], _Draft] = {}
        for found in sorted(words, key=lambda one: -one.pages):
            commonest = spellings.setdefault(keys := tuple(keys_of(found.text)), found)
            spellings[keys] = commonest._replace(likeness=max(commonest.likeness, found.likeness))
        return sorted(spellings.values(), key=lambda one: -one.merit)

    def _extended(self, drafts: list[_Draft], words: list[_Draft], separator: str, limit: int) -> list[_Draft]:
        guesses = []
        for draft in drafts:
            for word in words:
                text = draft.text + separator + word.text if draft.text else word.text
                if pages := self._at_most(text) if draft.text else word.pages:
                    guesses.append(_Draft(text, draft.likeness + word.likeness - 1, pages))
        guesses.sort(key=lambda guess: -guess.merit)
        return [guess for guess in guesses[: 2 * limit] if self._occurs(guess.text)][:limit]

    def _longer_words(self, draft: _Draft, limit: int) -> Iterator[_Draft]:
        """In a script that does not mark its words: those that go on for one more syllable."""
        if not (segmenter := self._language.words):
            return
        start = keys_of(draft.text)[-1] + fields.PAIR_JOINER
        following = (pair.removeprefix(start) for pair, _ in self._searcher.terms_with_prefix("pairs", start, limit=40))
        keys = list(filter(self._latin.WORD.fullmatch, following))
        lines = segmenter.segment("\n".join(draft.text + self._latin.SEPARATOR + key for key in keys)).splitlines()
        syllables = [
            found._replace(likeness=_UNFINISHED)
            for key, line in zip(keys, lines, strict=True)
            if " " not in line[-len(key) - 1 :]
            for found in self._words_like(self._latin.romanise(key), unfinished=False)
            if keys_of(found.text) == [key]
        ]
        yield from self._extended([draft], syllables, self._latin.SEPARATOR, limit)

    def _at_most(self, text: str) -> int:
        """An upper bound on the pages that have the text, for which no page is read."""
        terms = (term for phrase in phrases_of(text) for term in fields.terms_of(phrase))
        return min((self._searcher.doc_freq(*term) for term in terms), default=0)

    def _occurs(self, text: str) -> bool:
        return bool(self._searcher.search(_match(text), 1, count=False).hits)
