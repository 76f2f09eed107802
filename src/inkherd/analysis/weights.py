"""How much each line speaks for being a page's own text. A line of links speaks against it."""

import re
from itertools import pairwise

from inkherd.analysis.outline import Outline
from inkherd.analysis.roles import Role

PROSE = 60
"""The weight of a line that is a sentence or more, rather than a label, a date or a line of verse."""

_HALF_WEIGHT_LENGTH = 30
_LINK_SHARE = 0.65
_NO_LETTERS = re.compile(r"[\x00-@\[-`{-\xbf年月日]*")
_TEASER_HEADLINE = 15
_TEASER_LINES = 6
_TEASER_WEIGHT = 450
_TEASERS_IN_A_LIST = 3


def weights_of(outline: Outline) -> list[float]:
    """About the length of each line, less for a short one; below zero for links; zero for dates and teasers."""
    weights: list[float] = []
    for line, linked in zip(outline.lines, outline.linked, strict=True):
        size = len(line)
        if linked > _LINK_SHARE * size:
            weights.append(-4 - size / 3 if size < 60 else -24)
        elif size < 25 and _NO_LETTERS.fullmatch(line):
            weights.append(0)
        else:
            weights.append((size - linked) * size / (size + _HALF_WEIGHT_LENGTH))
    _silence_teasers(outline, weights)
    return weights


def _silence_teasers(outline: Outline, weights: list[float]) -> None:
    """List pages follow each linked headline with a few lines of its article. The headlines are all marked up alike."""
    linked, owners = outline.linked, outline.owners
    # The last link before each stretch of text, if it is long enough for a headline.
    headlines = [
        n for n in range(len(weights) - 1) if weights[n] < 0 <= weights[n + 1] and linked[n] >= _TEASER_HEADLINE
    ]
    if len(headlines) < _TEASERS_IN_A_LIST:
        return
    alike: dict[tuple[str, str | None], list[range]] = {}
    for headline, following in pairwise([*headlines, len(weights)]):
        end = next((n for n in range(headline + 1, following) if weights[n] < 0), following)
        box = owners[headline]
        alike.setdefault((box.tag, box.element.attr("class")), []).append(range(headline + 1, end))
    for stretches in alike.values():
        teasers = [s for s in stretches if len(s) <= _TEASER_LINES and sum(weights[s.start : s.stop]) < _TEASER_WEIGHT]
        if len(teasers) >= max(_TEASERS_IN_A_LIST, len(stretches) - 1) and not _within_a_story(outline, teasers):
            for teaser in teasers:
                weights[teaser.start : teaser.stop] = [0.0] * len(teaser)


def _within_a_story(outline: Outline, stretches: list[range]) -> bool:
    """An article may be cut into pieces by "read also" links."""
    box = outline.owners[stretches[0].start]
    while box.parent and box.end < stretches[-1].stop:
        box = box.parent
    return box.role is Role.STORY
