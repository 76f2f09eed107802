"""Moments, which are seconds since 1970 inside inkherd, to and from ISO 8601 text in UTC."""

import time
from datetime import UTC, datetime


def timestamp(seconds: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def day(seconds: float) -> str:
    return timestamp(seconds).partition("T")[0]


def moment(text: str) -> float | None:
    """The time in an ISO 8601 date, which is in UTC unless it says otherwise."""
    try:
        parsed = datetime.fromisoformat(text.strip())
        return (parsed if parsed.tzinfo else parsed.replace(tzinfo=UTC)).timestamp()
    except ValueError:
        return None
