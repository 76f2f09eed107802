"""Mongolian in vendors' own codes."""

import re
from collections import Counter
from collections.abc import Callable

from inkherd.languages.codepoints import PRIVATE_USE, character_class
from inkherd.languages.legacy import Decoder, Styling
from inkherd.languages.tables import CodeTable

HACK_FONTS = ("cms ", "cmsub", "cmsulaanbaatar", "cmshuree", "cmsurga")
TELLTALE_CODES = ""
CODE_SHARE = 1.0
TABLES_ARE_SHARED = False

_VENDOR_FONT = re.compile(
    r"mongol|monggol|menk|mgl|saiyin|sayin|^sy20|mingantu|minggatu|burigude|burgud|boljoo|oyun|qagan|蒙古|蒙文|赛音|明安图|布日古德"
)
_RUN = re.compile(character_class([PRIVATE_USE]) + "+")
_MOST_WORDS = 400
_WORDS_TO_BE_SURE = 25
_LEAST_WORDS = 3


def decoder(table: CodeTable) -> Decoder:
    from inkherd.languages.mongolian.decoder import GlyphDecoder

    return GlyphDecoder(table)


def untabled(text: str, styling: Callable[[], Styling]) -> bool:
    """Glyph codes make words of a few codes between spaces, and keep each code to one position in the word.

    Icons stand alone or never repeat, and the fonts that hide Chinese from scrapers use any code anywhere.
    """
    runs = _RUN.findall(text[: _MOST_WORDS * 8])
    words = [run for run in runs if 1 < len(run) < 32]
    if len(words) < _LEAST_WORDS or len(words) < 0.6 * len(runs):
        return False
    glyphs = "".join(words)
    repeats = 1 - len(set(glyphs)) / len(glyphs)
    if repeats < 0.1 or _share_out_of_position(words) > 0.3:
        return False
    if len(set(words)) >= _WORDS_TO_BE_SURE and repeats > 0.5 and _has_suffixes(words):
        return True
    style = styling()
    return style.vertical or any(map(_VENDOR_FONT.search, style.fonts))


def _share_out_of_position(words: list[str]) -> float:
    """Of the glyphs that begin or end a word, those whose code is commoner inside words."""
    distinct = set(words)
    edges = Counter(code for word in distinct for code in (word[0], word[-1]))
    inside = Counter("".join(word[1:-1] for word in distinct))
    return sum(count for code, count in edges.items() if inside[code] >= count) / edges.total()


def _has_suffixes(words: list[str]) -> bool:
    """A few suffixes end many words, whether they are written apart or joined by a code."""
    endings = Counter(word[-2:] for word in words)
    return sum(count for _, count in endings.most_common(10)) >= 0.15 * len(words) + 10
