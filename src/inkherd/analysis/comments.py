"""Find where readers' comments begin, on a page whose markup does not name them."""

import re
from functools import cache

from inkherd.analysis.dates import date_in, has_time_of_day
from inkherd.analysis.outline import HEADINGS, Outline
from inkherd.analysis.weights import PROSE
from inkherd.languages import known

_LABELS = (
    r"(?:readers?'? )?comments?|leave a (?:comment|reply)",
    r"(?:网友|读者|用户|最新|全部|发表|条)?(?:评论|留言|跟帖)(?:列表|区)?",
)
_AROUND_LABEL = r"[\d\s()（）:：།᠄]{0,12}"
_LONGEST_SIGNATURE = 80
_LABEL_REACH = 4


def first_comment(outline: Outline, weights: list[float], numbers: list[int]) -> int | None:
    """The line at which comments begin: at their label, or at the first of several entries with a date and a time.

    `numbers` are the lines of a text that may run on into them. Only what follows some prose can be a comment.
    """
    prose = next((number for number in numbers if weights[number] >= PROSE), None)
    if prose is None:
        return None
    lines = outline.lines
    short = [n for n in range(prose + 1, min(numbers[-1] + 2, len(lines))) if len(lines[n]) <= _LONGEST_SIGNATURE]
    signatures = [n for n in short if has_time_of_day(lines[n]) and date_in(lines[n])]
    starts = [n for n in short if _label().fullmatch(lines[n]) and _heads_comments(outline, n)][:1]
    if len(signatures) > 1 and _are_entries(outline, prose, *signatures[:2]):
        starts.append(_start_of_entry(outline, prose, *signatures[:2]))
    return min(starts, default=None)


@cache
def _label() -> re.Pattern[str]:
    words = "|".join([*_LABELS, *(re.escape(word) for language in known().values() for word in language.comment_words)])
    return re.compile(f"{_AROUND_LABEL}(?:{words}){_AROUND_LABEL}", re.IGNORECASE)


def _heads_comments(outline: Outline, label: int) -> bool:
    """A bar of buttons inside an article may count its comments too."""
    following = outline.lines[label + 1 : label + 1 + _LABEL_REACH]
    dated = any(len(line) <= _LONGEST_SIGNATURE and date_in(line) for line in following)
    return dated or (outline.owners[label].tag in HEADINGS and not outline.linked[label])


def _are_entries(outline: Outline, prose: int, first: int, second: int) -> bool:
    """Whether two signatures are set alike, and not as the text is, which may hold a timetable."""
    text, one, other = outline.owners[prose], outline.owners[first], outline.owners[second]
    return second - first > 1 and one.tag == other.tag and (one.tag, one.parent) != (text.tag, text.parent)


def _start_of_entry(outline: Outline, prose: int, signature: int, following: int) -> int:
    """A comment may be signed above or below its words, so it begins with the largest box that is its own."""
    start, box = signature, outline.owners[signature]
    while box.parent and box.start > prose and box.end <= following:
        start, box = box.start, box.parent
    return start
