"""Read a request's parameters, for the pages and the API alike, and write links that keep them."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple
from urllib.parse import quote, urlencode

from flask import abort, request

from inkherd import languages
from inkherd.directory import SiteFilter
from inkherd.errors import InkherdError
from inkherd.search import Query
from inkherd.web.wording import say

SEARCH_FILTERS = ("lang", "topic", "encoding", "site", "since", "until")
SITE_ORDER = "documents"
LARGEST_NUMBER = 10**15
"""Safe in SQLite and in JavaScript, even when multiplied by the size of a page."""


class Paging(NamedTuple):
    number: int
    size: int
    total: int = 0

    @property
    def offset(self) -> int:
        return (self.number - 1) * self.size

    @property
    def last(self) -> int:
        return max(1, -(-self.total // self.size))


def paging(size: int, total: int = 0) -> Paging:
    return Paging(number("page", default=1, least=1), size, total)


def values(name: str) -> tuple[str, ...]:
    """A form sends its empty fields too, which choose nothing."""
    return tuple(dict.fromkeys(filter(None, map(str.strip, request.args.getlist(name)))))


def value(name: str) -> str | None:
    return next(iter(values(name)), None)


def numbers(name: str, *, least: int = 0, most: int = LARGEST_NUMBER) -> tuple[int, ...]:
    texts = values(name)
    if not all(text.isdecimal() and len(text) <= len(str(most)) and least <= int(text) <= most for text in texts):
        abort(400, say("{name} must be a whole number from {least} to {most}.", name=name, least=least, most=most))
    return tuple(map(int, texts))


def number(name: str, *, default: int, least: int = 0, most: int = LARGEST_NUMBER) -> int:
    return next(iter(numbers(name, least=least, most=most)), default)


def tags() -> tuple[str, ...]:
    with blaming_the_request():
        return tuple(languages.find(name).tag for name in values("lang"))


def query(*, limit: int, offset: int) -> Query:
    with blaming_the_request():
        return Query(
            request.args.get("q", ""),
            languages=tags(),
            sites=values("site"),
            topics=values("topic"),
            encodings=values("encoding"),
            since=value("since"),
            until=value("until"),
            relevant=numbers("relevant"),
            irrelevant=numbers("irrelevant"),
            limit=limit,
            offset=offset,
        )


def site_filter() -> SiteFilter:
    try:
        least = float(value("min_confidence") or 0)
    except ValueError:
        least = math.nan  # SiteFilter says what it should be.
    with blaming_the_request():
        return SiteFilter(
            languages=tags(),
            encodings=values("encoding"),
            topics=values("topic"),
            status=value("status"),
            place=value("place"),
            match=value("q"),
            min_confidence=least,
            sort=value("sort") or SITE_ORDER,
        )


@contextmanager
def blaming_the_request() -> Iterator[None]:
    """Elsewhere an InkherdError means that the collection cannot be read."""
    try:
        yield
    except InkherdError as error:
        abort(400, str(error))


def here(path: str | None = None, **changes: object) -> str:
    """This page's address, or another path, with some parameters changed. None removes one."""
    kept = {name: values(name) for name in request.args if name not in ("ui", "key")}
    parameters = urlencode({name: given for name, given in (kept | changes).items() if given}, doseq=True)
    return (path or quote(request.script_root + request.path)) + (parameters and f"?{parameters}")
