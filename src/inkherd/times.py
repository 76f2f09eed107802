"""Moments, which are seconds since 1970 inside inkherd, as ISO 8601 text in UTC."""

import time


def timestamp(seconds: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def day(seconds: float) -> str:
    return timestamp(seconds).partition("T")[0]
