"""Turn any text into the keys that are indexed: those of our languages, and of the other words between them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import chain
from typing import NamedTuple

from inkherd import languages
from inkherd.languages.memo import Memo

BREAK = "."
"""The key between two clauses, so that a phrase matches across them only if it has a break there too."""
REMEMBERED_TOKENS = 1 << 18
"""Mongolian has many: each stem comes with each of its suffixes."""

_BREAKS = re.compile(f"[{BREAK}][ {BREAK}]+")
_CLAUSE_ENDS = "\n!,.:;?…⁈⁉、。！，．：；？︐︑︒︓︔︕︖"
_HAN = "\u3007\u3040-\u30fa\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
# `\w` leaves out combining accents, and the vowel signs of the Indian scripts in which Sanskrit is quoted.
_MARKS = "\u0300-\u036f\u0900-\u0963\u0981-\u0dff\N{SOFT HYPHEN}"
_LATIN_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+|\N{SOFT HYPHEN}")
_LEAST_PASSAGE = 250
_MOST_UNITS = 100
"""In one run, so that finding a key's place stays cheap in a text without punctuation."""

Phrase = tuple[str, ...]


class _Script(NamedTuple):
    unit: re.Pattern[str]
    keys: Callable[[str], list[str]]
    joiners: str = ""


class Run(NamedTuple):
    """Words of one script within one clause, or the end of a clause."""

    match: re.Match[str]
    keys: list[str]

    def units(self) -> list[tuple[int, int]]:
        """Where its words or syllables are in the text, each with the joiner before it."""
        if not self.match.lastgroup:
            return []
        (unit, _, joiners), text = _scripts()[1][self.match.lastgroup], self.match.string
        spans = map(re.Match.span, unit.finditer(text, *self.match.span()))
        return [(start - (start > 0 and text[start - 1] in joiners), end) for start, end in spans]

    def places(self) -> list[tuple[int, int]]:
        """For each key, where the whole word is that gave it."""
        units, text, start = self.units(), self.match.string, self.match.start()
        if len(units) == len(self.keys):
            return units
        places = [unit for unit in units for _ in _token_keys[text[unit[0] : unit[1]]].split()]
        if len(places) == len(self.keys):
            return places
        # A key depends on the words before it, so the words cannot be keyed one by one.
        keys, places = _scripts()[1][str(self.match.lastgroup)].keys, []
        for unit in units:
            places += [unit] * (len(keys(text[start : unit[1]])) - len(places))
        return places


def runs(text: str) -> Iterator[tuple[re.Match[str], list[str]]]:
    """The fields of each `Run`, as plain tuples for speed. A break never follows a break, nor comes first."""
    pattern, scripts = _scripts()
    after_break = True
    for match in pattern.finditer(text):
        if name := match.lastgroup:
            if keys := scripts[name].keys(match[0]):
                after_break = False
                yield match, keys
        elif not after_break:
            after_break = True
            yield match, [BREAK]


def keys_of(text: str) -> list[str]:
    """The keys of all its runs, without a break at the end."""
    return keys_of_tokens(tokens_of(text))


def tokens_of(text: str) -> list[str]:
    """The stretches between spaces. Few are new, so looking them up is several times as fast as matching runs."""
    for space in _marks("SPACES"):
        text = text.replace(space, " ")
    return text.replace("\n", " \n ").split(" ")


def keys_of_tokens(tokens: Iterable[str]) -> list[str]:
    keys = _BREAKS.sub(f"{BREAK} ", " ".join(map(_token_keys.__getitem__, tokens))).strip(f" {BREAK}").split()
    for in_context in _contexts():
        keys = in_context(keys)
    return keys


def passages(text: str) -> Iterator[re.Match[str]]:
    """The text in pieces of a few clauses."""
    return _passage().finditer(text)


@cache
def _passage() -> re.Pattern[str]:
    return re.compile(f"(?s:.{{1,{_LEAST_PASSAGE}}})[^{_ends()}]*[{_ends()} ]*")


def _spell_out(token: str) -> str:
    pattern, scripts = _scripts()
    found = (scripts[run.lastgroup].keys(run[0]) if run.lastgroup else [BREAK] for run in pattern.finditer(token))
    return " ".join(chain.from_iterable(found))


_token_keys = Memo(_spell_out, REMEMBERED_TOKENS)


@cache
def _marks(name: str) -> str:
    """One kind of mark, from each language's `punctuation.py`."""
    parts = (language.part("punctuation") for language in languages.known().values())
    return "".join(getattr(part, name, "") for part in parts)


def _ends() -> str:
    return re.escape(_CLAUSE_ENDS + _marks("CLAUSE_ENDS"))


@cache
def _contexts() -> list[Callable[[list[str]], list[str]]]:
    """A language in which a key depends on the words before it has `in_context` in its `terms.py`."""
    all_terms = (language.terms for language in languages.known().values())
    return [terms.in_context for terms in all_terms if hasattr(terms, "in_context")]


def fold(word: str) -> str:
    """A word without its letter case, its width, and accents on Latin letters."""
    if word.isascii():
        return word.lower()
    # Letter by letter, since NFKD takes quadratic time on a long run of accents.
    return _LATIN_ACCENTS.sub("", "".join(unicodedata.normalize("NFKD", letter) for letter in word).casefold())


def _number_keys(digits: str) -> list[str]:
    return [digits if digits.isascii() else "".join(str(int(digit)) for digit in digits)]


def _word_keys(word: str) -> list[str]:
    return [fold(word).replace(" ", "").replace(BREAK, "")]


@cache
def _scripts() -> tuple[re.Pattern[str], Mapping[str, _Script]]:
    """A pattern that matches one run, in a group that is named for its script; a break is in no group."""
    known = list(languages.known().values())
    ends = _ends()
    blocks = "".join(f"{chr(first)}-{chr(last)}" for language in known for first, last in language.script)
    patterns, scripts = {}, {}
    for number, language in enumerate(known):
        terms, joiners = language.terms, getattr(language.part("punctuation"), "JOINERS", "")
        unit = f"[{_marks('HONORIFICS')}]?(?>{terms.UNIT.pattern})"
        # A joiner after a space is keyed with its word, as it is in a token.
        gap, joiner = rf"[^\w{ends}]*+", f"(?:(?<![^ \n])[{_marks('JOINERS')}]+)?"
        patterns[f"language{number}"] = f"{joiner}{unit}(?:{gap}{unit}){{0,{_MOST_UNITS}}}+"
        scripts[f"language{number}"] = _Script(terms.UNIT, terms.terms, joiners)
    whole = re.compile(".+")
    letter = rf"[^\W\d_{blocks}{_HAN}]"
    patterns |= {"han": f"[{_HAN}]{{1,{_MOST_UNITS}}}", "number": r"\d+", "word": f"{letter}(?:{letter}|[{_MARKS}])*+"}
    scripts |= {
        "han": _Script(re.compile("."), list),
        "number": _Script(whole, _number_keys),
        "word": _Script(whole, _word_keys),
    }
    return re.compile("|".join([*(f"(?P<{name}>{run})" for name, run in patterns.items()), f"[{ends}]"])), scripts
