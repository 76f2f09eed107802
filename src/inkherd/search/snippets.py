"""Cut a snippet from a document's display text, and mark the matches in it."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from inkherd.search.keys import BREAK, Phrase, Run, keys_of, passages, runs
from inkherd.search.records import Piece

WIDTH = 220
LEAD = 60
"""Characters of context before the first match."""
_PATIENCE = 5000
"""How many characters after the first match are read in the hope of the other phrases."""


class _Match(NamedTuple):
    start: int
    end: int
    phrase: Phrase


def marked(text: str, phrases: Sequence[Phrase]) -> tuple[Piece, ...]:
    """The whole of a short text, such as a title."""
    return _pieces(text, _read(text, phrases, expected=phrases, beyond=len(text))[0], 0, len(text))


def snippet(text: str, phrases: Sequence[Phrase]) -> tuple[Piece, ...]:
    """The passage that has most of the phrases, or the start of a text that has none."""
    text, present = _best_passage(text, phrases)
    matches, read = _read(text, phrases, expected=present, beyond=WIDTH)
    if not read:
        return ()
    starts = [match.start for match in matches]

    def variety(first: int) -> int:
        return len({match.phrase for match in matches[first : bisect_left(starts, starts[first] + WIDTH - LEAD)]})

    anchor = matches[max(range(len(matches)), key=variety)] if matches else _Match(0, 0, ())
    low = max(anchor.start - LEAD, text.rfind("\n", 0, anchor.start) + 1)
    high = max(low + WIDTH, anchor.end)
    near = (run for run in read if run.match.end() > low and run.match.start() <= high)
    units = [unit for run in near for unit in run.units()]
    start = low if low == 0 or text[low - 1] == "\n" else next(first for first, _ in units if first >= low)
    # It ends where the next word begins, so that the last word keeps its punctuation.
    end = next((first for first, last in units if last > high and first > start), min(high, len(text)))
    return _pieces(text, matches, start, start + len(text[start:end].rstrip()))


def _best_passage(text: str, phrases: Sequence[Phrase]) -> tuple[str, list[Phrase]]:
    """The text from the passage that has most of the phrases on, and those phrases.

    Keys are far quicker to get than their places, so only that passage is then read closely.
    """
    wanted = {phrase: f" {' '.join(phrase)} " for phrase in phrases}
    best, present, horizon = 0, list[Phrase](), len(text)
    for passage in passages(text) if phrases else ():
        keys = f" {' '.join(keys_of(passage[0]))} "
        if len(here := [phrase for phrase, spelt in wanted.items() if spelt in keys]) > len(present):
            best, present, horizon = passage.start(), here, min(horizon, passage.end() + _PATIENCE)
        if len(present) == len(wanted) or passage.end() > horizon:
            break
    # Only a phrase of several clauses can lie across two passages.
    return text[best:], present or [phrase for phrase in phrases if BREAK in phrase]


def _read(
    text: str, phrases: Sequence[Phrase], *, expected: Sequence[Phrase], beyond: int
) -> tuple[list[_Match], list[Run]]:
    """The matches in order and the runs around them, up to `beyond` characters after the expected phrases."""
    by_last_key: dict[str, list[Phrase]] = {}
    for phrase in phrases:
        by_last_key.setdefault(phrase[-1], []).append(phrase)
    keys: list[str] = []
    read: list[Run] = []
    firsts: list[int] = []
    matches = []
    unseen, horizon = set(expected), len(text) if expected else beyond

    def unit_of(key: int) -> tuple[int, int]:
        number = bisect_right(firsts, key) - 1
        return read[number].unit_of(key - firsts[number])

    for run in map(Run._make, runs(text)):
        if run.match.start() > horizon:
            break
        read.append(run)
        firsts.append(len(keys))
        keys += run.keys
        if by_last_key.keys().isdisjoint(run.keys):
            continue
        for last in range(firsts[-1], len(keys)):
            for phrase in by_last_key.get(keys[last], ()):
                if (first := last + 1 - len(phrase)) >= 0 and tuple(keys[first : last + 1]) == phrase:
                    matches.append(_Match(unit_of(first)[0], unit_of(last)[1], phrase))
                    unseen.discard(phrase)
                    horizon = horizon if unseen else min(horizon, matches[-1].end + beyond)
    return sorted(matches), read


def _pieces(text: str, matches: Sequence[_Match], start: int, end: int) -> tuple[Piece, ...]:
    spans: list[list[int]] = []
    for match in matches:
        first, last = max(match.start, start), min(match.end, end)
        if spans and first <= spans[-1][1]:
            spans[-1][1] = max(spans[-1][1], last)
        elif first < last:
            spans.append([first, last])
    edges = [start, *(edge for span in spans for edge in span), end]
    pieces = (Piece(text[edges[number] : edges[number + 1]], number % 2 == 1) for number in range(len(edges) - 1))
    return tuple(piece for piece in pieces if piece.text)
