"""Limits that keep the cost of a hostile page bounded. They lie far above what real pages need."""

import re
from itertools import islice

from inkherd.analysis.html import Document, parse
from inkherd.model import MAX_BODY_BYTES

MAX_LINES = 1_000_000
MAX_TAGS = 250_000
MAX_TAGS_WHEN_DEEP = 32_000
"""Once elements lie as deep as the parser nests them, it takes quadratic time: a second for this many tags."""

# HTML reopens these, with their attributes, in every paragraph until they are closed.
_FORMATTING = ("a", "b", "big", "code", "em", "font", "i", "nobr", "s", "small", "strike", "strong", "tt", "u")
# Below this product of size and tags, no amount of reopening costs more than a second or so.
_HARMLESS = 500_000_000
_HARMLESS_BYTES = 50_000
_DEEPEST_ELEMENTS = "/*" * 512


def too_many_lines(body: bytes) -> bool:
    return len(body) > MAX_LINES and max(body.count(b"\n"), body.count(b"\r")) > MAX_LINES


def parse_within_limits(body: bytes, content_type: str) -> Document | None:
    """The tree, or None if it has too many tags, or grows too large by reopening unclosed ones."""
    tags = body.count(b"<") if len(body) > _HARMLESS_BYTES else 0
    if tags > MAX_TAGS or (tags > MAX_TAGS_WHEN_DEEP and _goes_on_when_deep(body, content_type)):
        return None
    document = parse(body, content_type)
    if tags * len(body) > _HARMLESS:
        size = 0
        for count, element in enumerate(document.iter_elements(_FORMATTING)):
            size += sum(len(name) + len(element.attr(name) or "") for name in element.attrs)
            if count > 2 * MAX_TAGS or size > MAX_BODY_BYTES:
                return None
    return document


def _goes_on_when_deep(body: bytes, content_type: str) -> bool:
    """The parser cannot be stopped, so it is given longer and longer beginnings of the page."""
    cuts = islice(re.finditer(b"<", body), MAX_TAGS_WHEN_DEEP, None, MAX_TAGS_WHEN_DEEP)
    return any(parse(body[: cut.start()], content_type).xpath_one(_DEEPEST_ELEMENTS) for cut in cuts)
