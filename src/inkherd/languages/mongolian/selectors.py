"""Give a word the variation selectors that make it look as it was typed. Words here are romanised."""

import re
from collections.abc import Iterator

from inkherd.languages.mongolian.roman import to_script
from inkherd.languages.mongolian.shapes import shape_of, shared_length

DIPHTHONG = re.compile("(?<=[aeouOU])[yi]i")


def look_of(word: str) -> str:
    return shape_of(to_script(word))


def with_look(word: str, shape: str) -> str | None:
    """The word with the selectors that give it this look, or None if none do."""
    look = look_of(word)
    if look != shape and "YI" in look and "YI" not in shape:  # By far the commonest need: a diphthong's long teeth.
        word = DIPHTHONG.sub("y1i", word)
        look = look_of(word)
    while look != shape:
        right = shared_length(look, shape)
        for changed in _with_one_selector(word, right * len(word) // max(1, len(look))):
            look = look_of(changed)
            if look == shape or shared_length(look, shape) > right:
                word = changed
                break
        else:
            return None
    return word


def forced_forms(word: str) -> int:
    """How many selectors a word has, apart from those of diphthongs, which are usual."""
    return sum(map(word.count, "1234")) - word.count("y1i")


def _with_one_selector(word: str, near: int) -> Iterator[str]:
    for at in (near, near - 1, near + 1, near - 2, near + 2):
        if 0 <= at < len(word) and word[at].isalpha():
            rest = word[at + 1 :].lstrip("1234")
            yield from (changed for selector in ("", *"1234") if (changed := word[: at + 1] + selector + rest) != word)
