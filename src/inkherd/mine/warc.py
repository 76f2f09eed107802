"""The pages in a WARC or WET file (ISO 28500)."""

import math
import re
import string
from collections.abc import Iterator
from datetime import UTC, datetime
from urllib.parse import quote

from inkherd import urls
from inkherd.mine.job import Item, Problem
from inkherd.mine.replies import capture_of_reply
from inkherd.mine.unpacking import DamageError, Stream
from inkherd.model import MAX_BODY_BYTES, Capture

OPENING = re.compile(rb"WARC/(?:1\.[01]|0\.1[78])\r?\n")
_HEAD_BYTES = 1 << 16
_HEAD_END = re.compile(rb"\n\r?\n")
_FIELD = re.compile(
    rb"\n(content-length|content-type|warc-(?:type|target-uri|date|ip-address))[ \t]*:[ \t]*([^\r\n]*)", re.IGNORECASE
)
_RECORD_END = re.compile(rb"(?:\r?\n){2}[\r\n]*|[\r\n]*(?=WARC|\Z)")
_PAGES = (b"response", b"resource", b"conversion")


def items(stream: Stream, name: str, end: float = math.inf) -> Iterator[Item]:
    """Those of the records that begin before the offset `end`. After each, the stream is at the next record."""
    while (place := stream.place).offset < end:
        try:
            if not stream.has_more():
                return
            if stream.peek(1) in b"\r\n":
                stream.skip(1)
            elif item := _next_record(stream):
                yield item
        except DamageError as damage:
            stream.recover(place, OPENING)
            yield Problem(f"{name} is {damage} at {place}.")


def moment(text: str) -> float | None:
    """The time in an ISO 8601 date, which is in UTC unless it says otherwise."""
    try:
        parsed = datetime.fromisoformat(text.strip())
        return (parsed if parsed.tzinfo else parsed.replace(tzinfo=UTC)).timestamp()
    except ValueError:
        return None


def _next_record(stream: Stream) -> Item | None:
    fields = _next_head(stream)
    length = fields.get(b"content-length", b"").strip()
    if not length.isdigit() or len(length) > 18:
        raise DamageError
    size, kind, url = int(length), fields.get(b"warc-type", b"").strip().lower(), _url(fields)
    is_wanted = url and kind in _PAGES
    block = stream.read(size) if is_wanted and size <= MAX_BODY_BYTES + _HEAD_BYTES else None
    if (stream.skip(size) if block is None else len(block)) < size:
        raise DamageError(cut=True)
    if not (ending := _RECORD_END.match(stream.peek(12))):
        raise DamageError
    stream.skip(ending.end())
    if block is None or not url:
        return "too-large" if is_wanted else None
    fetched_at = moment(fields.get(b"warc-date", b"").decode("ascii", "replace")) or 0.0
    address = fields.get(b"warc-ip-address", b"").decode("ascii", "replace").strip() or None
    if kind == b"response":
        return capture_of_reply(block, url, fetched_at, address)
    content_type = fields.get(b"content-type", b"").decode("ascii", "replace").strip()
    if kind == b"conversion" and "charset" not in content_type:
        content_type += "; charset=utf-8"
    return Capture(url, block, fetched_at, content_type, "", address)


def _next_head(stream: Stream) -> dict[bytes, bytes]:
    head = stream.peek(2048)
    if end := _HEAD_END.search(head):
        stream.skip(end.end())
        head = head[: end.end()]
    else:  # It is long, or lies across members.
        head = b""
        while not head.endswith((b"\n\n", b"\n\r\n")):
            line = stream.read_through(b"\n", _HEAD_BYTES - len(head))
            if not line:
                raise DamageError(cut=len(head) < _HEAD_BYTES and b"WARC/".startswith(head[:5]))
            head += line
    if not OPENING.match(head):
        raise DamageError
    return {name.lower(): value for name, value in _FIELD.findall(head)}


def _url(fields: dict[bytes, bytes]) -> str | None:
    # WARC 1.0 writers may put it in angle brackets, and old ones leave a GB page's bytes in it.
    url = quote(fields.get(b"warc-target-uri", b"").strip(b"<> \t"), safe=string.punctuation)
    return url[: urls.MAX_URL_LENGTH] if url.startswith("file:///") else urls.normalise(url)
