"""The rules of spelling that are left for a word that no lexicon knows. Words here are romanised."""

import re

_FOREIGN = re.compile("[EfkKCzhZJQ]")
_VOWEL = re.compile("[aeouOU]")
_TO_FRONT = str.maketrans("aou", "eOU")
_TO_BACK = str.maketrans("eOU", "aou")
_BACK_LOOK = re.compile("^AA|[Hh]|[AIO]NN")
_FRONT_LOOK = re.compile("^A[^AOIW]|^[^A]OI[^I]|^AOI[^I]|(?<!A)G[AaO]")

_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        # A long tooth after a vowel is the diphthong that dictionaries write with y.
        (r"(?<=[aeou])i?i(?=[^aeiouOU_])", "yi"),
        # A bare tooth between a vowel and a consonant is n.
        (r"(?<=[aeiouOU])[ae](?=[^aeiouOU_nN])", "n"),
        # Only g closes a syllable, and only d.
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
_ROUNDED_RUN = re.compile("[^aeuUi]*")
_UNROUND = str.maketrans("oO", "uU")


def by_rule(stem: str, rest: str, shape: str) -> str:
    """A word whose `stem` is known to be right, and whose `rest` is as it was typed."""
    word = stem + rest
    if _FOREIGN.search(word):
        return word
    word = stem + rest.translate(_TO_FRONT if _is_front(stem, rest, shape) else _TO_BACK)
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
