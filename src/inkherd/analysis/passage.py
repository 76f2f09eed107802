"""Find the passage of a page that weighs most: a run of neighbours inside one box."""

from typing import NamedTuple

from inkherd.analysis.outline import Box, Outline
from inkherd.analysis.roles import Role
from inkherd.analysis.weights import PROSE

# Names lower the odds of all that lies inside a box, and never rule it out: a wrapper may be called anything.
_TRUST = {Role.PLAIN: 1.0, Role.STORY: 1.0, Role.LEAD: 0.5, Role.FURNITURE: 0.5, Role.APART: 0.1}
_STORY_BONUS = 1.3
_FURNITURE_COST = 0.1
# A section loses some weight in its parent, so that the parent wins only by adding more than a label or a slogan.
_SECTION_SHARE = 0.8
_SECTIONS = frozenset({"article", "center", "div", "form", "main", "section", "td"})


class Passage(NamedTuple):
    box: Box
    numbers: list[int]
    """Its lines, without links and without the furniture inside it."""


def heaviest_passage(outline: Outline, weights: list[float]) -> Passage | None:
    trust: dict[Box | None, float] = {None: 1.0}
    for box in reversed(outline.boxes):
        trust[box] = trust[box.parent] * _TRUST[box.role]
    # What stands at each line's place, seen from the box being weighed: a weight, and the line that follows it.
    pieces, follows = weights.copy(), list(range(1, len(weights) + 1))
    best, best_score = None, 0.0
    for box in outline.boxes:
        start, end = box.start, box.end
        if follows[start] == end:  # Most boxes hold one line, or one other box.
            total = run = pieces[start]
        else:
            total, run, start, end = _heaviest_run(pieces, follows, start, end)
        if run > 0:
            score = run * trust[box] * (_STORY_BONUS if box.role is Role.STORY else 1)
            if score > best_score or (score == best_score and best and box.start <= best[1] < box.end):
                best, best_score = (box, start, end), score
        pieces[box.start], follows[box.start] = _as_a_piece(box, total), box.end
    if best is None:
        return None
    box, start, end = best
    if box.role is Role.STORY:
        # A list of links may cut a story in two.
        paragraphs = [
            n for n in range(box.start, box.end) if weights[n] >= PROSE and _is_paragraph_of(box, outline.owners[n])
        ]
        start, end = min([start, *paragraphs[:1]]), max([end, *(n + 1 for n in paragraphs[-1:])])
    return Passage(box, [n for n in range(start, end) if weights[n] >= 0 and trust[outline.owners[n]] == trust[box]])


def _is_paragraph_of(box: Box, owner: Box) -> bool:
    return owner is box or (owner.tag == "p" and owner.parent is box)


def _heaviest_run(pieces: list[float], follows: list[int], place: int, end: int) -> tuple[float, float, int, int]:
    """The sum of a box's pieces; and the weight, start and end of the heaviest run of them (Kadane's algorithm)."""
    total = run = best = 0.0
    start = best_start = best_end = place
    while place < end:
        weight, place = pieces[place], follows[place]
        total += weight
        run += weight
        if run < 0:
            run, start = 0.0, place
        elif run >= best:
            best, best_start, best_end = run, start, place
    return total, best, best_start, best_end


def _as_a_piece(box: Box, total: float) -> float:
    if _TRUST[box.role] < 1:
        return -abs(total) * _FURNITURE_COST
    parent = box.parent
    if total > 0 and box.tag in _SECTIONS and parent and 1 < box.end - box.start < parent.end - parent.start:
        return total * _SECTION_SHARE
    return total
