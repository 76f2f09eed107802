"""Turn any text into the keys that are indexed: those of our languages, and of the other words between them."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from inkherd import languages

BREAK = "."
"""The key between two clauses, so that a phrase matches across them only if it has a break there too."""

_CLAUSE_ENDS = "\n!,.:;?…⁈⁉、。！，．：；？︐︑︒︓︔︕︖"
_HAN = "\u3007\u3040-\u30fa\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
# `\w` leaves out combining accents, and the vowel signs of the Indian scripts in which Sanskrit is quoted.
_MARKS = "\u0300-\u036f\u0900-\u0963\u0981-\u0dff\N{SOFT HYPHEN}"
_LATIN_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+|\N{SOFT HYPHEN}")
_MOST_UNITS = 255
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
        script, text = _scripts()[1][self.match.lastgroup], self.match.string
        units = [found.span() for found in script.unit.finditer(text, *self.match.span())]
        if script.joiners:
            units = [(start - (start > 0 and text[start - 1] in script.joiners), end) for start, end in units]
        return units

    def unit_of(self, key: int) -> tuple[int, int]:
        """Where the whole word is that gave the key with this number."""
        units, text, start = self.units(), self.match.string, self.match.start()
        if len(units) == len(self.keys):
            return units[key]
        # A key may depend on the words before it, so words cannot be keyed one by one.
        keys = _scripts()[1][str(self.match.lastgroup)].keys
        return units[bisect_right(units, key, hi=len(units) - 1, key=lambda unit: len(keys(text[start : unit[1]])))]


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
    keys: list[str] = []
    for _, more in runs(text):
        keys += more
    return keys[:-1] if keys[-1:] == [BREAK] else keys


def fold(word: str) -> str:
    """A word without its letter case, its width, and accents on Latin letters."""
    if word.isascii():
        return word.lower()
    # Letter by letter, since NFKD takes quadratic time on a long run of accents.
    return _LATIN_ACCENTS.sub("", "".join(unicodedata.normalize("NFKD", letter) for letter in word).casefold())


def _number_keys(digits: str) -> list[str]:
    return [digits if digits.isascii() else "".join(str(int(digit)) for digit in digits)]


def _word_keys(word: str) -> list[str]:
    return [fold(word).replace(" ", "")]


@cache
def _scripts() -> tuple[re.Pattern[str], Mapping[str, _Script]]:
    """A pattern that matches one run, in a group that is named for its script; a break is in no group."""
    known = list(languages.known().values())
    marks = [language.part("punctuation") for language in known]
    ends = re.escape(_CLAUSE_ENDS + "".join(part.CLAUSE_ENDS for part in marks if part))
    blocks = "".join(f"{chr(first)}-{chr(last)}" for language in known for first, last in language.script)
    patterns, scripts = {}, {}
    for number, (language, part) in enumerate(zip(known, marks, strict=True)):
        terms = language.terms
        honorific = f"[{part.HONORIFICS}]?" if part and part.HONORIFICS else ""
        unit = f"{honorific}(?>{terms.UNIT.pattern})"
        patterns[f"language{number}"] = rf"{unit}(?:[^\w{ends}]*+{unit}){{0,{_MOST_UNITS}}}+"
        scripts[f"language{number}"] = _Script(terms.UNIT, terms.terms, part.JOINERS if part else "")
    whole = re.compile(".+")
    letter = rf"[^\W\d_{blocks}{_HAN}]"
    patterns |= {"han": f"[{_HAN}]{{1,{_MOST_UNITS}}}", "number": r"\d+", "word": f"{letter}(?:{letter}|[{_MARKS}])*+"}
    scripts |= {
        "han": _Script(re.compile("."), list),
        "number": _Script(whole, _number_keys),
        "word": _Script(whole, _word_keys),
    }
    return re.compile("|".join([*(f"(?P<{name}>{run})" for name, run in patterns.items()), f"[{ends}]"])), scripts
