"""Find the line that is a text's headline. The title in a page's head is often only the site's name."""

import re

from inkherd.analysis.outline import HEADINGS, Box, Outline
from inkherd.analysis.weights import PROSE

_REACH = 50
"""How many lines above its text a headline may stand."""
_NEAR = 4
_LONGEST = 400
_LONGEST_IN_BOLD = 150
_HEADLINE_NAME = re.compile(r"tit|headline|biaoti", re.IGNORECASE)

# Points for each sign. One weak sign is enough, unless something speaks against the line.
_ENOUGH = 1.0
_IN_TITLE = 2.5
_TOP_HEADING = 2.0
_STANDS_OUT = 1.2
_IN_FURNITURE = -1.5
_EACH_LINK_BETWEEN = -0.1
_MOST_LINKS_COUNTED = 15


def headline_of(outline: Outline, weights: list[float], numbers: list[int], title: str) -> int | None:
    """The number of the headline's line: above the lines in `numbers`, or among the first of them."""
    first = numbers[0]
    # A first line that links cut off from the rest may be a slogan, with the headline still to come.
    opening = numbers[1:10] if len(numbers) > 1 and weights[first + 1] < 0 else numbers[:10]
    lowest = next((n for n in opening if weights[n] >= PROSE and outline.owners[n].tag not in HEADINGS), opening[-1])
    best, best_points, links = None, _ENOUGH, 0
    for number in range(min(lowest + 1, numbers[-1] - 1), max(first - _REACH, 0) - 1, -1):
        if weights[number] < 0 and outline.owners[number].tag not in HEADINGS:
            links += 1
        elif links >= 3 and min(weights[:number], default=0) >= 0:
            break  # Above the page's first menu stands the site's name.
        elif (points := _points(outline, number, first, title)) >= best_points:
            points += _EACH_LINK_BETWEEN * min(links, _MOST_LINKS_COUNTED)
            best, best_points = (number, points) if points >= best_points else (best, best_points)
    return first if best is None and len(numbers) > 1 and _is_bold(outline, first) else best


def _points(outline: Outline, number: int, first: int, title: str) -> float:
    line, box = outline.lines[number], outline.owners[number]
    tag = box.parent.tag if box.parent and box.parent.tag in HEADINGS else box.tag
    # A poem's title may well be one of its lines.
    within_text = number > first and outline.alike(number - 1, number) and not outline.linked[number - 1]
    if len(line) > _LONGEST or (within_text and tag != "h1"):
        return 0
    points = _IN_TITLE if len(line) >= 0.3 * len(title) and line in title else 0
    if tag == "h1":
        return points + _TOP_HEADING
    if 0 <= first - number <= _NEAR and (tag in HEADINGS or _is_named_headline(box)):
        points += _STANDS_OUT
    return points + _IN_FURNITURE if points and outline.set_aside(number, beside=(first,)) else points


def _is_named_headline(box: Box) -> bool:
    names = f"{box.element.attr('class')} {box.element.attr('id')}"
    return box.end - box.start == 1 and _HEADLINE_NAME.search(names) is not None


def _is_bold(outline: Outline, number: int) -> bool:
    """Old pages have no headings, only a first line in bold."""
    line = outline.lines[number]
    bold = next(outline.owners[number].element.iter_elements(("b", "strong", "big")), None)
    return len(line) <= _LONGEST_IN_BOLD and bold is not None and bold.text.strip() == line
