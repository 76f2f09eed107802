"""Dates as pages write them: year first, in the digits of any script."""

import re
from contextlib import suppress
from datetime import date

# The same sign twice, or words for year and month between.
_DATE = re.compile(
    r"(?<!\d)(\d{4})(?:([-/.])(\d\d?)\2|\s?[^\d\x00-\x7f][^\d!-~]{0,15}(\d\d?)\s?[^\d\x00-\x7f][^\d!-~]{0,15})(\d\d?)(?!\d)"
)
_TIME_OF_DAY = re.compile(r"\d\d?:\d\d(?::\d\d)?")
_LONGEST_STAMP = 100
_LONGEST_LABEL = 10


def date_in(text: str) -> str | None:
    """The text's first date as YYYY-MM-DD, if a page can have been published on it."""
    if found := _DATE.search(text):
        with suppress(ValueError):
            day = date(int(found[1]), int(found[3] or found[4]), int(found[5]))
            # An earlier date is the text's subject, or a clock that was never set.
            if 1990 <= day.year < 2100:
                return day.isoformat()
    return None


def has_time_of_day(line: str) -> bool:
    return ":" in line and _TIME_OF_DAY.search(line) is not None


def is_stamp(line: str, *, stands_apart: bool) -> bool:
    """Whether a line only dates a text. One in a box of its own may also name a source or count readers."""
    if len(line) > _LONGEST_STAMP or not (found := _DATE.search(line)) or not date_in(line):
        return False
    # Sentences spell the year and the month out.
    return (stands_apart and bool(found[2])) or len(_TIME_OF_DAY.sub("", line)) - len(found[0]) <= _LONGEST_LABEL
