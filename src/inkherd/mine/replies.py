"""An HTTP reply as an archive holds it, with its transfer and content encodings undone."""

import io
import re
import zlib
from collections.abc import Callable
from contextlib import suppress

import brotli
import zstandard

from inkherd.model import MAX_BODY_BYTES

_STATUS = re.compile(rb"\s*HTTP/\S+ +(\d{3})", re.IGNORECASE)
_HEAD_END = re.compile(rb"\n\r?\n")
_FIELD = re.compile(
    rb"\n(content-type|x-robots-tag|(?:content|transfer)-encoding)[ \t]*:[ \t]*([^\r\n]*)", re.IGNORECASE
)
_CHUNK_SIZE = re.compile(rb"\r?\n?([0-9a-fA-F]{1,12})[ \t]*(?:;[^\n]{0,200})?\r?\n")
_MOST = MAX_BODY_BYTES + 1


def content_of(message: memoryview) -> tuple[bytes, str, str] | str:
    """The body, its Content-Type and its X-Robots-Tag; or the reason that it is no page."""
    status, end = _STATUS.match(message), _HEAD_END.search(message)
    if not status or not end:
        return "bad-reply"
    if status[1] not in (b"200", b"203"):
        return f"http-{status[1].decode()}"
    body, content_type, robots = bytes(message[end.end() :]), "", []
    codings: list[str] = []
    for raw_name, raw_value in _FIELD.findall(message, 0, end.start()):
        name, value = raw_name.lower(), raw_value.decode("utf-8", "replace").strip()
        if name == b"content-type":
            content_type = value
        elif name == b"x-robots-tag":
            robots.append(value)
        else:
            named = value.lower().replace(",", " ").split()
            codings = codings + named if name == b"transfer-encoding" else named + codings
    # Many archives keep these headers above a body that they have already decoded.
    if "chunked" in codings:
        body = _without_chunks(body)
    for coding in reversed(codings[-4:]):
        for decode in _DECODERS.get(coding, ()):
            with suppress(zlib.error, brotli.error, zstandard.ZstdError):
                if decoded := decode(body):
                    body = decoded
                    break
    if len(body) > MAX_BODY_BYTES:
        return "too-large"
    return body, content_type, ", ".join(robots)


def _without_chunks(body: bytes) -> bytes:
    joined, at = bytearray(), 0
    while (head := _CHUNK_SIZE.match(body, at)) and (size := int(head[1], 16)):
        joined += body[head.end() : (at := head.end() + size)]
    return bytes(joined) if at or head else body


def _inflater(window: int) -> Callable[[bytes], bytes]:
    return lambda body: zlib.decompressobj(window).decompress(body, _MOST)


_GZIP_OR_ZLIB, _RAW_DEFLATE = _inflater(47), _inflater(-15)
_DECODERS: dict[str, tuple[Callable[[bytes], bytes], ...]] = {
    "gzip": (_GZIP_OR_ZLIB,),
    "x-gzip": (_GZIP_OR_ZLIB,),
    "deflate": (_GZIP_OR_ZLIB, _RAW_DEFLATE),
    "br": (lambda body: brotli.Decompressor().process(body, output_buffer_limit=_MOST),),
    "zstd": (lambda body: zstandard.ZstdDecompressor().stream_reader(io.BytesIO(body)).read(_MOST),),
}
