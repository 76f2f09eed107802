"""Find the letters of a word from its look. Words here are romanised.

Typists pick glyphs by look, so the letters that a code table gives are only weak evidence.
"""

import math
import re
from collections.abc import Iterator
from os.path import commonprefix

from inkherd.languages.mongolian.lexicon import look_up, relatives
from inkherd.languages.mongolian.orthography import by_rule
from inkherd.languages.mongolian.roman import to_script
from inkherd.languages.mongolian.shapes import key_of, shape_of

LONGEST_WORD = 48
SHORTEST_STEM = 4
"""In strokes. A shorter beginning is shared by words that have nothing to do with each other."""

# What it costs, in nats, to suppose that the first letter was typed for the second. Most typists use u and ü for o
# and ö, t for d and q for g; few do the reverse.
_SLIPS = {
    "uo": 0.8, "UO": 0.5, "td": 0.7, "dt": 0.7, "qg": 0.8, "gq": 1.5, "ae": 1.5, "ea": 1.5,
    "uU": 1.0, "uO": 1.0, "Uu": 2.0, "Uo": 2.0, "ou": 2.0, "oU": 2.0, "oO": 2.0, "OU": 1.5, "Ou": 2.0, "Oo": 2.0,
}
_OTHER_SLIP = 2.0
_OTHER_SHAPE = 2.0
_DIPHTHONG = re.compile("(?<=[aeouOU])[yi]i")
_BARE = str.maketrans("", "", "1234")


def spell(typed: str, shape: str) -> str:
    """The likeliest word with this look. Where it needs variation selectors to look so, it has them."""
    if len(typed) > LONGEST_WORD:
        return typed
    for word in _candidates(typed, shape):
        if drawn := with_look(word, shape):
            return drawn
    return typed


def _candidates(typed: str, shape: str) -> Iterator[str]:
    if "~" not in typed:  # A nirugu marks an initial or an abbreviation.
        key = key_of(shape)
        known = look_up(key)
        if len(known) > 1:
            known.sort(key=lambda entry: _cost(typed, *entry) + _OTHER_SHAPE * (_look(entry[0]) != shape))
        yield from (word for word, _ in known[:3])
        stem = _known_stem(typed, key)
        yield by_rule(stem, typed[len(stem) :], shape)
    yield typed
    # Part of a word, cut off in its joined form.
    yield from (typed + "^", "^" + typed, "^" + typed + "^")


def _cost(typed: str, word: str, weight: int) -> float:
    pairs = zip(_plain(typed), _plain(word), strict=False)
    return sum(_SLIPS.get(slip + meant, _OTHER_SLIP) for slip, meant in pairs if slip != meant) - math.log(weight)


def _plain(word: str) -> str:
    return _DIPHTHONG.sub("i", word.translate(_BARE))


def _known_stem(typed: str, key: str) -> str:
    """The beginning of the typed word, spelt as in a known word that begins with the same strokes."""
    strokes, words = relatives(key)
    if strokes < SHORTEST_STEM:
        return ""
    stems = []
    for word, weight in words:
        letters = word.translate(_BARE)
        length = 0
        for slip, meant in zip(typed[: strokes - 1], letters, strict=False):
            if slip != meant and slip + meant not in _SLIPS:
                break
            length += 1
        stems.append((_cost(typed[:length], letters[:length], weight) - 3 * length, letters[:length]))
    return min(stems)[1]


def _look(word: str) -> str:
    return shape_of(to_script(word))


def with_look(word: str, shape: str) -> str | None:
    """The word with the variation selectors that give it this look, or None if none do."""
    look = _look(word)
    if look != shape and "YI" in look and "YI" not in shape:  # By far the commonest need: a diphthong's long teeth.
        word = _DIPHTHONG.sub("y1i", word)
        look = _look(word)
    while look != shape:
        right = len(commonprefix((look, shape)))  # noqa: RUF071
        for changed in _with_one_selector(word, right * len(word) // max(1, len(look))):
            look = _look(changed)
            if look == shape or len(commonprefix((look, shape))) > right:  # noqa: RUF071
                word = changed
                break
        else:
            return None
    return word


def _with_one_selector(word: str, near: int) -> Iterator[str]:
    for at in (near, near - 1, near + 1, near - 2, near + 2):
        if 0 <= at < len(word) and word[at].isalpha():
            rest = word[at + 1 :].lstrip("1234")
            yield from (changed for selector in ("", *"1234") if (changed := word[: at + 1] + selector + rest) != word)
