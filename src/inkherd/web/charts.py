"""The geometry of charts, in percent, for templates to draw as SVG."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from inkherd.store.overview import Period
from inkherd.web.typeset import moment
from inkherd.web.wording import say

_FEWEST_SLOTS = 12
"""A crawl of one minute should be one column, and not a block as wide as the page."""
_FILLED = 0.76
_MINUTE, _HOUR, _DAY = 60, 3600, 86400


class Bar(NamedTuple):
    label: str
    amount: int
    link: str | None
    percent: float


class Column(NamedTuple):
    period: Period
    label: str
    x: float
    fetched: float
    kept: float


class Timeline(NamedTuple):
    columns: list[Column]
    width: float
    top: int
    start: str
    end: str
    period: str
    fetched: int
    kept: int


def bars(rows: Iterable[tuple[str, int, str | None]]) -> list[Bar]:
    """From (label, amount, link), longest first. The shortest still shows."""
    ranked = sorted((row for row in rows if row[1]), key=lambda row: -row[1])
    return [Bar(*row, max(1.0, round(100 * row[1] / ranked[0][1], 1))) for row in ranked]


def timeline(periods: Sequence[Period]) -> Timeline | None:
    if not periods:
        return None
    slots, seconds = max(len(periods), _FEWEST_SLOTS), periods[0].seconds
    slot, top = 100 / slots, _round_up(max(max(period.fetched, period.kept) for period in periods))
    pattern = "%Y-%m-%d" if seconds >= _DAY else "%Y-%m-%d %H:%M"
    columns = [
        Column(
            period,
            moment(period.start, pattern),
            x=round((place + (1 - _FILLED) / 2) * slot, 2),
            fetched=round(100 * period.fetched / top, 2),
            kept=round(100 * period.kept / top, 2),
        )
        for place, period in enumerate(periods)
    ]
    return Timeline(
        columns,
        width=round(slot * _FILLED, 2),
        top=top,
        start=columns[0].label,
        end=moment(periods[0].start + slots * seconds, pattern),
        period=_length(seconds),
        fetched=sum(period.fetched for period in periods),
        kept=sum(period.kept for period in periods),
    )


def _round_up(highest: int) -> int:
    """A top for the scale whose half is a round number too."""
    tops = (lead * 10**power for power in count() for lead in (2, 4, 6, 8, 10))
    return int(next(top for top in tops if top >= highest))


def _length(seconds: int) -> str:
    if seconds >= _DAY:
        return say("{n} day|{n} days", n=seconds // _DAY)
    if seconds >= _HOUR:
        return say("{n} hour|{n} hours", n=seconds // _HOUR)
    return say("{n} minute|{n} minutes", n=seconds // _MINUTE)
