"""The pages in a WARC or WET file (ISO 28500)."""

import math
import re
import string
from collections.abc import Iterator
from functools import partial
from urllib.parse import quote

from inkherd import urls
from inkherd.mine.job import Draft, Item, Problem
from inkherd.mine.replies import content_of
from inkherd.mine.unpacking import DamageError, Stream
from inkherd.model import MAX_BODY_BYTES
from inkherd.times import moment

OPENING = re.compile(rb"WARC/(?:1\.[01]|0\.1[78])\r?\n")
_USUAL_HEAD_BYTES, _HEAD_BYTES = 1 << 11, 1 << 16
_HEAD_END = re.compile(rb"\n\r?\n")
_LENGTH = re.compile(rb"\ncontent-length[ \t]*:[ \t]*(\d{1,18})[ \t]*\r?\n")
_PAGE_KIND = re.compile(rb"\nwarc-type[ \t]*:[ \t]*(response|resource|conversion)")
_PAGE_TARGET = re.compile(rb"\nwarc-target-uri[ \t]*:[ \t<]*(?:http|file)")
_RECORD_END = re.compile(rb"(?:\r?\n){2}[\r\n]*|[\r\n]*(?=WARC|\Z)")


def items(stream: Stream, name: str, end: float = math.inf) -> Iterator[Item]:
    """Those of the records that begin before the offset `end`. After each, the stream is at the next record."""
    while (place := stream.place).offset < end:
        try:
            if not stream.has_more():
                return
            if (head := stream.peek(_USUAL_HEAD_BYTES))[0] in b"\r\n":
                stream.skip(len(head) - len(head.lstrip(b"\r\n")))
            elif item := _next_record(stream, _whole_head(stream, head)):
                yield item
        except DamageError as damage:
            stream.recover(place, OPENING)
            yield Problem(f"{name} is {damage} at {place}.")


def _next_record(stream: Stream, head: bytes) -> Item | None:
    if not (length := _LENGTH.search(lowered := head.lower())):
        raise DamageError
    size, kind = int(length[1]), _PAGE_KIND.search(lowered)
    is_wanted = kind and _PAGE_TARGET.search(lowered)
    block = stream.view(size) if is_wanted and size <= MAX_BODY_BYTES + _HEAD_BYTES else None
    if (stream.skip(size) if block is None else len(block)) < size:
        raise DamageError(cut=True)
    if not (ending := _RECORD_END.match(stream.peek(12))):
        raise DamageError
    stream.skip(ending.end())
    if block is None or not kind:
        return "too-large" if is_wanted else None
    origin = partial(_origin, head)
    if kind[1] == b"response":
        content = content_of(block)
        return content if isinstance(content, str) else Draft(*content, origin)
    content_type = _field(head, b"content-type")
    if kind[1] == b"conversion" and "charset" not in content_type:
        content_type += "; charset=utf-8"
    return Draft(bytes(block), content_type, "", origin)


def _whole_head(stream: Stream, head: bytes) -> bytes:
    """Pass over the record's header, which `head` begins."""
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
    return head


def _origin(head: bytes) -> tuple[str | None, float, str | None]:
    url = _field(head, b"warc-target-uri").strip("<>")  # Some WARC 1.0 writers put it in angle brackets.
    usable = url[: urls.MAX_URL_LENGTH] if url.startswith("file:///") else urls.normalise(url)
    return usable, moment(_field(head, b"warc-date")) or 0.0, _field(head, b"warc-ip-address") or None


def _field(head: bytes, name: bytes) -> str:
    """Bytes that are not ASCII, which old writers leave in a GB page's URL, are escaped."""
    found = re.search(rb"\n%b[ \t]*:([^\r\n]*)" % name, head, re.IGNORECASE)
    return quote(found[1].strip(), safe=string.punctuation + " ") if found else ""
