"""Find the letters of a word from its look. Words here are romanised.

Typists pick glyphs by look, so the letters that a code table gives are only weak evidence.
"""

import math

from inkherd.languages.mongolian.lexicon import Entry, relatives
from inkherd.languages.mongolian.orthography import by_rule
from inkherd.languages.mongolian.roman import takes_front_suffix
from inkherd.languages.mongolian.selectors import DIPHTHONG, forced_forms, with_look
from inkherd.languages.mongolian.shapes import key_of

LONGEST_WORD = 48
SHORTEST_STEM = 4
"""In strokes. A shorter beginning is shared by words that have nothing to do with each other."""

# What it costs, in nats, to suppose that the first letter was typed for the second. Most typists use u and ü for o
# and ö, q for g, and d for t; few do the reverse, except that a word's first d is typed as t.
_SLIPS = {
    pair: cost
    for cost, pairs in {0.7: "uo UO dt qg", 1.0: "uU uO", 1.5: "td gq ae ea OU", 2.0: "Uu Uo ou oU oO Ou Oo"}.items()
    for pair in pairs.split()
}
_FIRST_SLIPS = _SLIPS | {"td": _SLIPS["dt"], "dt": _SLIPS["td"]}
_OTHER_SLIP = 2.0
_OTHER_SHAPE = 2.0
_OTHER_HARMONY = 4.0
_BARE = str.maketrans("", "", "1234")


def spell(typed: str, shape: str, known: list[Entry], *, front: bool | None = None) -> str:
    """The likeliest word with this look, with the variation selectors that it needs to look so.

    `known` are the lexicon's words of this shape's key. `front` is the harmony that a particle is expected to have.
    """
    if len(typed) > LONGEST_WORD:
        return typed
    if "~" not in typed:  # A nirugu marks an initial or an abbreviation.
        if len(known) > 1:
            known = sorted(known, key=lambda entry: _cost(typed, *entry[:2]) + _misfit(entry, shape, front))
        for word, _, look in known[:3]:
            if drawn := word if look == shape else with_look(word, shape):
                return drawn
        if drawn := _guess(typed, shape):
            return drawn
    # Part of a word may be cut off in its joined form.
    forms = (typed, typed + "^", "^" + typed, "^" + typed + "^")
    return next(filter(None, (with_look(form, shape) for form in forms)), typed)


def _guess(typed: str, shape: str) -> str | None:
    """Native words seldom need a selector, so the spelling that needs the fewest is the likeliest."""
    stem = _known_stem(typed, key_of(shape))
    drawn = []
    for word in by_rule(stem, typed[len(stem) :], shape):
        if word_drawn := with_look(word, shape):
            if not forced_forms(word_drawn):
                return word_drawn
            drawn.append(word_drawn)
    return min(drawn, key=forced_forms, default=None)


def _cost(typed: str, word: str, weight: int) -> float:
    pairs = enumerate(zip(_plain(typed), _plain(word), strict=False))
    slips = (
        (_SLIPS if at else _FIRST_SLIPS).get(slip + meant, _OTHER_SLIP) for at, (slip, meant) in pairs if slip != meant
    )
    return sum(slips) - math.log(weight)


def _misfit(entry: Entry, shape: str, front: bool | None) -> float:
    word, _, look = entry
    return _OTHER_SHAPE * (look != shape) + _OTHER_HARMONY * (front is not None and front != takes_front_suffix(word))


def _plain(word: str) -> str:
    bare = word if word.isalpha() else word.translate(_BARE)
    return DIPHTHONG.sub("i", bare) if "yi" in bare or "ii" in bare else bare


def _known_stem(typed: str, key: str) -> str:
    """The beginning of the typed word, spelt as in a known word that begins with the same strokes."""
    strokes, words = relatives(key)
    if strokes < SHORTEST_STEM:
        return ""
    stems = []
    for word, weight, _ in words:
        letters = word.translate(_BARE)
        length = 0
        for slip, meant in zip(typed[: strokes - 1], letters, strict=False):
            if slip != meant and slip + meant not in _SLIPS:
                break
            length += 1
        stems.append((_cost(typed[:length], letters[:length], weight) - 3 * length, letters[:length]))
    # Which letter a last q, g, t or d is depends on the ending that follows.
    return min(stems)[1].rstrip("qgtd")
