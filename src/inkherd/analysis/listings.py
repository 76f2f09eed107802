"""The links of sitemaps and feeds.

Real ones are often cut short or not well formed, and a sitemap can be large, so they are scanned and no tree is built.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from inkherd.analysis.html import collapse, unescape
from inkherd.analysis.links import Written, distinct, resolved
from inkherd.model import Link, LinkKind
from inkherd.urls import MAX_URL_LENGTH, resolver

MAX_LISTED = 50_000
"""The most that the sitemap protocol allows in one file."""

_CONTENT = r"\s*+(?:<!\[CDATA\[([^\]<]*+(?:\](?!\]>)[^\]<]*+)*+)\]|([^<]*+)<)"
# Pictures and videos have a `loc` too, in namespaces of their own.
_LOCATION = re.compile(rf"<(?:(?!image|video)\w{{1,20}}:)?loc>{_CONTENT}")
# XML has no entity without its semicolon: in `?a=1&copy=2` nothing is escaped.
_ENTITY = re.compile(r"&#?\w{1,31};")
_ENTRY = re.compile(r"<(?:item|entry)[\s>]")
_TITLE = re.compile(rf"<title(?:\s[^<>]*+)?>{_CONTENT}")
_LINK = re.compile(rf"<link>{_CONTENT}")
_PERMALINK = re.compile(rf"""<guid(?:\s+isPermaLink=["']true["'])?>(?=\s*+(?:<!\[CDATA\[)?http){_CONTENT}""")
_ATOM_LINK = re.compile(r"""<link\s(?![^<>]*\brel=["'](?!alternate))[^<>]*?\bhref=(?:"([^"<]*+)|'([^'<]*+))""")


def sitemap_links(text: str, url: str, *, nested: bool) -> tuple[Link, ...]:
    """The pages of a sitemap, or with `nested` the sitemaps of a sitemap index."""
    kind: LinkKind = "listing" if nested else "anchor"
    written = ((_value(found), "", kind) for found in islice(_LOCATION.finditer(text), 2 * MAX_LISTED))
    return _links(written, url)


def listed_links(lines: list[str], url: str) -> tuple[Link, ...]:
    """The pages of a sitemap in plain text, which has a URL a line."""
    return _links(((line, "", "anchor") for line in lines), url)


def feed_links(text: str, url: str) -> tuple[Link, ...]:
    """The entries of an RSS or Atom feed, each with its title."""
    return _links(_entries(text), url)


def _links(written: Iterable[Written], url: str) -> tuple[Link, ...]:
    return distinct(resolved(written, resolver(url)), url, MAX_LISTED)


def _entries(text: str) -> Iterator[Written]:
    for entry in _ENTRY.split(text, MAX_LISTED)[1:]:
        if link := _LINK.search(entry) or _ATOM_LINK.search(entry) or _PERMALINK.search(entry):
            title = _TITLE.search(entry)
            yield _value(link), _value(title) if title else "", "anchor"


def _value(found: re.Match[str]) -> str:
    written = (found[1] or found[2] or "")[: 4 * MAX_URL_LENGTH]
    return collapse(_ENTITY.sub(lambda entity: unescape(entity[0]), written))
