"""The rules of spelling that are left for a word that no lexicon knows. Words here are romanised."""

import re
from collections.abc import Iterator

_FOREIGN = re.compile("[EfkKCzhZJQ]")
_VOWEL = re.compile("[aeouOU]")
_TO_FRONT = str.maketrans("aou", "eOU")
_TO_BACK = str.maketrans("eOU", "aou")
_BACK_LOOK = re.compile("^AA|[Hh]|[AIO]NN")
_FRONT_LOOK = re.compile("^A[^AOIW]|^[^A]OI[^I]|^AOI[^I]|(?<!A)G[AaO]")

_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        # A long tooth is j before the first vowel, and y before a detached one.
        (r"^i(?=[aeiouOU])", "j"),
        (r"(?<=[aeiouOU])[ij](?=_)", "y"),
        # After a vowel it is the diphthong that dictionaries write with y.
        (r"(?<=[aeou])i?i(?=[^aeiouOU_])", "yi"),
        # A bare tooth after a vowel is n.
        (r"(?<=[aeiouOU])[ae](?![aeiouOU_nN])", "n"),
        # Of q and g, only g closes a syllable.
        (r"q(?![aeiouOUE_])", "g"),
        # Verb endings: the future participle, the causative, the passive, converbs and the habitual.
        (r"(?<=[aeiuU])g(?=U$)", "q"),
        (r"(?<=...)q(?=[uU]l|[ae]d$|Ui$|[ae]r$|[ae]ci$)", "g"),
        (r"(?<=g)t(?=[ae].)|(?<=...)t(?=[ae]g$)", "d"),
        (r"(?<=...)d(?=[ae]i$|[ae]l_[ae]$|[uU]$)", "t"),
        # The endings that have u have it after o too.
        (r"(?<=..[qjc])o$|(?<=...g)o(?=l)", "u"),
        (r"(?<=..[qjc])O$|(?<=...g)O(?=l)", "U"),
    )
]
_N_FOR_VOWEL = re.compile("(?<![aeiouOUEw])n(?![aeiouOUEw_])")
_W_FOR_VOWEL = re.compile("(?<=[^aeiouOU])w(?![aeiouOU_])")
_ROUNDED_RUN = re.compile("[^aeuUi]*")
_UNROUND = str.maketrans("oO", "uU")


def by_rule(stem: str, rest: str, shape: str) -> Iterator[str]:
    """Spellings, likeliest first, of a word whose `stem` is taken to be right and whose `rest` is as it was typed."""
    # Between consonants, or between one and the word's edge, the glyphs of n and w are those of a vowel.
    word = _W_FOR_VOWEL.sub("E", _N_FOR_VOWEL.sub("a", stem + rest))
    rest = word[len(stem) :]
    if _FOREIGN.search(word):
        yield stem + rest
        return
    front = _is_front(stem, rest, shape)
    yield _apply_rules(stem, rest.translate(_TO_FRONT if front else _TO_BACK))
    yield _apply_rules("", word.translate(_TO_BACK if front else _TO_FRONT))
    # The halves of a compound, as many names are, each keep their own harmony.
    yield _apply_rules(stem, rest)


def _apply_rules(stem: str, rest: str) -> str:
    word = stem + rest
    # After any other vowel, o and ö do not occur.
    rounded = max(len(stem), len(_ROUNDED_RUN.findall(word)[0]))
    word = word[:rounded] + word[rounded:].translate(_UNROUND)
    for pattern, replacement in _RULES:
        start = len(stem)
        while found := pattern.search(word, start):
            word = word[: found.start()] + replacement + word[found.end() :]
            start = found.start() + len(replacement)
    return word


def _is_front(stem: str, rest: str, shape: str) -> bool:
    if vowels := _VOWEL.findall(stem):
        return vowels[-1] in "eOU"
    back, front = _BACK_LOOK.search(shape), _FRONT_LOOK.search(shape)
    if bool(back) != bool(front):
        return bool(front)
    return sum(1 if vowel in "eOU" else -1 for vowel in _VOWEL.findall(rest)) > 0
