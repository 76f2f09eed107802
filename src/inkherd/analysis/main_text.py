"""A page's own text, or the finding that it has none."""

import re
from itertools import pairwise
from typing import NamedTuple

from inkherd.analysis.comments import first_comment
from inkherd.analysis.dates import is_stamp
from inkherd.analysis.headline import headline_of
from inkherd.analysis.outline import HEADINGS, Box, Outline
from inkherd.analysis.passage import heaviest_passage
from inkherd.analysis.roles import Role
from inkherd.analysis.weights import PROSE, weights_of

_LEGAL_NOTICE = re.compile(r"©|copyright|rights reserved|版[权權]所有|ICP ?[备備证]|公网安备", re.IGNORECASE)
# No slogan or footer weighs as much as the first; a text that weighs less than the second is a label.
_SURE_WEIGHT = 600
_LEAST_WEIGHT = 25


class MainText(NamedTuple):
    """Lines of an outline, by number."""

    numbers: list[int]
    headline: int | None


def main_text_of(outline: Outline, title: str) -> MainText | None:
    """`title` is what the page's head states; it helps to find the headline."""
    weights = weights_of(outline)
    passage = heaviest_passage(outline, weights)
    if passage is None or not passage.numbers:
        return None
    numbers = passage.numbers
    headline = headline_of(outline, weights, numbers, title)
    if headline is not None:
        # The opening paragraph often has a box of its own, under the headline.
        ends = (headline, numbers[0])
        lead = [
            n for n in range(headline + 1, numbers[0]) if weights[n] >= PROSE and not outline.set_aside(n, beside=ends)
        ]
        numbers = lead + [n for n in numbers if n > headline]
    if len(numbers) > 1 and is_stamp(outline.lines[numbers[0]], stands_apart=not outline.alike(*numbers[:2])):
        del numbers[0]
    if (end := first_comment(outline, weights, numbers)) is not None:
        numbers = [n for n in numbers if n < end]
    while len(numbers) > 1 and _is_trailer(outline, weights, *numbers[-2:]):
        numbers.pop()
    text = MainText(numbers, headline)
    return text if _is_article(outline, weights, text, _nearest_role(passage.box)) else None


def _is_trailer(outline: Outline, weights: list[float], previous: int, last: int) -> bool:
    """Whether the last line is the heading of something that was left out, a stray label or a footer."""
    if outline.alike(previous, last):
        return False
    tag = outline.owners[last].tag
    if last - previous > 1:
        return tag in HEADINGS or weights[last] < PROSE or _near_legal_notice(outline, last)
    return tag in HEADINGS or (tag == "div" and weights[last] < PROSE / 3)


def _is_article(outline: Outline, weights: list[float], text: MainText, role: Role) -> bool:
    """A home or list page has some lines of its own too: a slogan, a section's name, an address."""
    numbers = text.numbers
    weight = sum([weights[n] for n in numbers])
    gaps = sum([weights[number + 1] < 0 for number in numbers[:-1]])
    scattered = role is not Role.STORY and gaps >= max(3, len(numbers) / 2) and weight < 2 * PROSE * len(numbers)
    if scattered or _is_one_of_many_posts(outline, weights, text):
        return False
    if role is Role.APART and text.headline is None and numbers[0] > 0:
        return weight >= 2 * _SURE_WEIGHT
    return weight >= _SURE_WEIGHT or not any(outline.linked) or _is_short_article(outline, weights, text, role)


def _is_short_article(outline: Outline, weights: list[float], text: MainText, role: Role) -> bool:
    """The less a text weighs, the more signs it needs: a headline, a box named for it, a second line."""
    numbers = text.numbers
    # A slogan often stands twice, in the header and in the footer.
    elsewhere = {*outline.lines[: numbers[0]], *outline.lines[numbers[-1] + 1 :]}
    weight = sum(weights[n] for n in numbers if outline.lines[n] not in elsewhere)
    above_the_menus = min(weights[: numbers[-1] + 1]) >= 0 and sum(weight < 0 for weight in weights) >= 3
    if weight > sum(outline.linked) and not (above_the_menus and weight < 2 * PROSE):
        return True
    if role is Role.STORY:
        return weight >= _LEAST_WEIGHT
    if text.headline is not None and min(weights[text.headline : numbers[0]]) >= 0:
        return weight >= (_LEAST_WEIGHT if len(numbers) > 1 else 2 * PROSE)
    is_footer = _near_legal_notice(outline, numbers[-1]) or (len(numbers) <= 3 and numbers[-1] == len(weights) - 1)
    return weight >= (2 if len(numbers) > 1 else 4) * PROSE and not is_footer


def _is_one_of_many_posts(outline: Outline, weights: list[float], text: MainText) -> bool:
    """A blog's front page shows whole posts, each under a headline that links to the post's own page."""
    if text.headline is not None and weights[text.headline] >= 0 and text.numbers[0] - text.headline <= 4:
        return False
    headings = [box for box in outline.boxes if box.tag in ("h1", "h2", "h3") and weights[box.start] < 0]
    posts = [
        (one.start, other.start)
        for one, other in pairwise(headings)
        if one.tag == other.tag and sum(weights[one.end : other.start]) >= PROSE
    ]
    return len(posts) >= 2 and posts[0][0] - 2 <= text.numbers[0] <= posts[-1][1] + 4


def _near_legal_notice(outline: Outline, number: int) -> bool:
    return any(len(line) < 300 and _LEGAL_NOTICE.search(line) for line in outline.lines[number : number + 2])


def _nearest_role(box: Box) -> Role:
    while box.parent and box.role is Role.PLAIN:
        box = box.parent
    return box.role
