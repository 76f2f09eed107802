"""Cut a snippet from a document's display text, and mark the matches in it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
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
    present = _among(phrases, text)
    matches = _read(text, present, expected=present, beyond=len(text))[0] if present else []
    return _pieces(text, matches, 0, len(text))


def snippet(text: str, phrases: Sequence[Phrase]) -> tuple[Piece, ...]:
    """The passage that has most of the phrases, or the start of a text that has none."""
    text, present = _best_passage(text, phrases)
    matches, read = _read(text, phrases, expected=present, beyond=WIDTH)
    if not read:
        return ()
    starts = [match.start for match in matches]

    def variety(first: int) -> int:
        return len({match.phrase for match in matches[first : bisect_left(starts, starts[first] + WIDTH - LEAD)]})

    # The text was read only as far as a snippet needs that starts by the time every phrase has occurred.
    occurred = max(
        {match.phrase: match.start for match in matches[::-1] if match.phrase in present}.values(), default=0
    )
    anchors = range(bisect_right(starts, occurred))
    anchor = matches[max(anchors, key=variety)] if anchors else _Match(0, 0, ())
    low = max(anchor.start - LEAD, text.rfind("\n", 0, anchor.start) + 1)
    high = max(low + WIDTH, anchor.end)
    start = low
    if low and text[low - 1] != "\n":
        start = next(first for first, _ in _units_from(read, low) if first >= low)
    # It ends where the next word begins, so that the last word keeps its punctuation.
    later = (first for first, last in _units_from(read, high) if last > high and first > start)
    end = min(next(later, high), high, len(text))
    return _pieces(text, matches, start, start + len(text[start:end].rstrip()))


def _units_from(read: Sequence[Run], place: int) -> Iterator[tuple[int, int]]:
    return (unit for run in read if run.match.end() > place for unit in run.units())


def _best_passage(text: str, phrases: Sequence[Phrase]) -> tuple[str, list[Phrase]]:
    """The text from the passage that has most of the phrases on, and those phrases.

    Keys are far quicker to get than their places, so only that passage is then read closely.
    """
    best, horizon = 0, len(text)
    present: list[Phrase] = []
    for passage in passages(text) if phrases else ():
        if len(here := _among(phrases, passage[0])) > len(present):
            best, present, horizon = passage.start(), here, min(horizon, passage.end() + _PATIENCE)
        if len(present) == len(phrases) or passage.end() > horizon:
            break
    # Only a phrase of several clauses can lie across two passages.
    return text[best:], present or [phrase for phrase in phrases if BREAK in phrase]


def _among(phrases: Sequence[Phrase], text: str) -> list[Phrase]:
    """Those that the text has."""
    keys = f" {' '.join(keys_of(text))} "
    return [phrase for phrase in phrases if f" {' '.join(phrase)} " in keys]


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

    places: dict[int, list[tuple[int, int]]] = {}

    def unit_of(key: int) -> tuple[int, int]:
        if (number := bisect_right(firsts, key) - 1) not in places:
            places[number] = read[number].places()
        return places[number][key - firsts[number]]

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
