"""A page's own text and its headline, or the finding that it has none."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from inkherd.analysis.outline import HEADINGS, Box, Outline
from inkherd.analysis.passage import heaviest_passage
from inkherd.analysis.roles import Role
from inkherd.analysis.weights import PROSE, weights_of

_HEADLINE_REACH = 50
_LONGEST_HEADLINE = 400
_HEADLINE_NAME = re.compile(r"tit|headline|biaoti|^bt", re.IGNORECASE)
_LEGAL_NOTICE = re.compile(r"©|copyright|rights reserved|版[权權]所有|ICP ?[备備证]|公网安备", re.IGNORECASE)
# No slogan or footer weighs as much as the first; a text that weighs less than the second is a label.
_SURE_WEIGHT = 600
_LEAST_WEIGHT = 25


@dataclass(frozen=True, slots=True)
class MainText:
    numbers: list[int]
    """The numbers of its lines in the outline."""
    headline: int | None


def main_text_of(outline: Outline, title: str) -> MainText | None:
    """`title` is what the page's head states; it helps to find the headline."""
    weights = weights_of(outline)
    passage = heaviest_passage(outline, weights)
    if passage is None or not passage.numbers:
        return None
    numbers = passage.numbers
    headline = _headline(outline, weights, numbers, title)
    if headline is not None:
        between = range(headline + 1, numbers[0])
        lead = [n for n in between if weights[n] >= PROSE and not _set_aside(outline.owners[n], headline, numbers[0])]
        numbers = lead + [n for n in numbers if n > headline]
    while numbers and _is_trailer(outline, weights, numbers):
        numbers.pop()
    text = MainText(numbers, headline)
    return text if numbers and _is_article(outline, weights, text, passage.box) else None


def _headline(outline: Outline, weights: list[float], numbers: list[int], title: str) -> int | None:
    """The likeliest of the lines that come before the first paragraph, or are it."""
    first = numbers[0]
    last = next((n for n in numbers[:10] if weights[n] >= PROSE and outline.owners[n].tag not in HEADINGS), None)
    last = numbers[:10][-1] if last is None else last
    best, best_rank, links_passed = None, 1.0, 0
    for number in range(min(last + 1, numbers[-1] - 1), max(first - _HEADLINE_REACH, 0) - 1, -1):
        if weights[number] < 0 and outline.owners[number].tag not in HEADINGS:
            links_passed += 1
        elif (rank := _headline_rank(outline, number, first, title) - min(links_passed / 10, 1.5)) >= best_rank:
            best, best_rank = number, rank
    return best


def _headline_rank(outline: Outline, number: int, first: int, title: str) -> float:
    line, box = outline.lines[number], outline.owners[number]
    heading = box.parent.tag if box.parent and box.parent.tag in HEADINGS else box.tag
    if len(line) > _LONGEST_HEADLINE or (number > first and heading != "h1" and _alike(outline, number - 1, number)):
        return 0
    rank = 2.5 if len(line) >= 0.3 * len(title) and line in title else 0.0
    if heading == "h1":
        return rank + 2
    if _set_aside(box, -1, first):
        rank -= 1.5
    if number > first:
        return rank
    named = box.end - box.start == 1 and _HEADLINE_NAME.search(
        box.element.attr("class") or box.element.attr("id") or ""
    )
    return rank + (1.2 if (heading in HEADINGS or named) and first - number <= 4 else 0)


def _alike(outline: Outline, earlier: int, later: int) -> bool:
    """Whether two lines are neighbours that are marked up alike, as the paragraphs of one text are."""
    one, other = outline.owners[earlier], outline.owners[later]
    return later - earlier == 1 and one.tag == other.tag and one.parent is other.parent


def _set_aside(box: Box | None, headline: int, first: int) -> bool:
    while box and not (box.start <= headline or first < box.end):
        if box.role in (Role.FURNITURE, Role.APART):
            return True
        box = box.parent
    return False


def _is_trailer(outline: Outline, weights: list[float], numbers: list[int]) -> bool:
    """Whether the last line is the heading of something that was left out, a stray label or a footer."""
    last = numbers[-1]
    if len(numbers) == 1:
        return False
    if outline.owners[last].tag in HEADINGS and not _alike(outline, numbers[-2], last):
        return True
    if last - numbers[-2] > 1:
        return weights[last] < PROSE or _near_legal_notice(outline, last)
    return weights[last] < PROSE / 3 and not _alike(outline, numbers[-2], last) and outline.owners[last].tag == "div"


def _near_legal_notice(outline: Outline, number: int) -> bool:
    return any(len(line) < 300 and _LEGAL_NOTICE.search(line) for line in outline.lines[number : number + 2])


def _is_article(outline: Outline, weights: list[float], text: MainText, box: Box) -> bool:
    """A home or list page has some lines of its own too: a slogan, a section's name, an address."""
    numbers = text.numbers
    weight = sum([weights[n] for n in numbers])
    links_between = sum([weights[n] < 0 for n in range(numbers[0], numbers[-1])])
    if (links_between > len(numbers) and weight < 2 * PROSE * len(numbers)) or _is_one_of_many_posts(
        outline, weights, text
    ):
        return False
    role = _nearest_role(box)
    if role is Role.APART and text.headline is None and box.start > 0:
        return weight >= 2 * _SURE_WEIGHT
    if weight >= _SURE_WEIGHT or not any(outline.linked):
        return True
    # A slogan often stands twice, in the header and the footer.
    elsewhere = Counter(outline.lines) - Counter(outline.lines[numbers[0] : numbers[-1] + 1])
    weight = sum(weights[n] for n in numbers if outline.lines[n] not in elsewhere)
    if weight > sum(outline.linked):
        return True
    headed = text.headline is not None and min(weights[text.headline : numbers[0]], default=0) >= 0
    if headed or role is Role.STORY:
        return weight >= (_LEAST_WEIGHT if len(numbers) > 1 or role is Role.STORY else 2 * PROSE)
    is_footer = _near_legal_notice(outline, numbers[-1]) or (len(numbers) <= 3 and numbers[-1] == len(weights) - 1)
    return weight >= (2 if len(numbers) > 1 else 4) * PROSE and not is_footer


def _nearest_role(box: Box) -> Role:
    while box.parent and box.role is Role.PLAIN:
        box = box.parent
    return box.role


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
