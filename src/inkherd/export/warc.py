"""Captures as the records of a WARC 1.1 file (ISO 28500)."""

import hashlib
import re
import time
import uuid
from collections.abc import Iterable, Iterator, Mapping

from inkherd import __version__
from inkherd.model import Capture
from inkherd.times import timestamp

_CONTROLS = re.compile("[\x00-\x1f\x7f]")
_INFO = {
    "software": f"inkherd {__version__}",
    "format": "WARC File Format 1.1",
    "description": (
        "Original bytes, unmasked: e-mail addresses and phone numbers stand as published. Transfer and content "
        "encodings are undone, and the HTTP headers are rebuilt from those that were kept."
    ),
    "rights": "The rights in each page stay with its publisher.",
}


def records(captures: Iterable[Capture]) -> Iterator[bytes]:
    yield _record("warcinfo", time.time(), {"Content-Type": "application/warc-fields"}, _lines(_INFO))
    yield from map(_capture_record, captures)


def _capture_record(capture: Capture) -> bytes:
    fields = {"WARC-Target-URI": capture.url, "WARC-IP-Address": capture.address}
    if not capture.url.startswith(("http://", "https://")):
        fields["Content-Type"] = capture.content_type or "application/octet-stream"
        return _record("resource", capture.fetched_at, fields, capture.body)
    fields["WARC-Payload-Digest"] = _digest(capture.body)
    fields["Content-Type"] = "application/http; msgtype=response"
    headers = {
        "Content-Type": capture.content_type,
        "Content-Length": str(len(capture.body)),
        "X-Robots-Tag": capture.robots,
    }
    return _record(
        "response", capture.fetched_at, fields, b"HTTP/1.1 200 OK\r\n%b\r\n%b" % (_lines(headers), capture.body)
    )


def _record(kind: str, seconds: float, fields: Mapping[str, str | None], block: bytes) -> bytes:
    head = {
        "WARC-Type": kind,
        "WARC-Record-ID": f"<{uuid.uuid4().urn}>",
        "WARC-Date": timestamp(seconds),
        **fields,
        "WARC-Block-Digest": _digest(block),
        "Content-Length": str(len(block)),
    }
    return b"WARC/1.1\r\n%b\r\n%b\r\n\r\n" % (_lines(head), block)


def _lines(fields: Mapping[str, str | None]) -> bytes:
    """Values come from servers, and must not start a header of their own."""
    return "".join(f"{name}: {_CONTROLS.sub(' ', value)}\r\n" for name, value in fields.items() if value).encode()


def _digest(data: bytes) -> str:
    return "sha256:" + hashlib.sha256(data).hexdigest()
