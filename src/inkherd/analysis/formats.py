"""What a body really is, whatever its Content-Type says."""

import re
import zlib
from typing import Literal

from inkherd.analysis.html import BYTE_ORDER_MARKS, decode
from inkherd.model import MAX_BODY_BYTES

Format = Literal["html", "text", "sitemap", "sitemap-index", "feed", "other"]

_SNIFFED_BYTES = 2048
_MAGIC = (b"%PDF-", b"%!PS", b"{\\rtf", b"GIF8", b"\x89PNG", b"\xff\xd8\xff", b"PK\x03\x04", b"\x1f\x8b", b"ID3")
# The WHATWG MIME Sniffing Standard's "binary data bytes".
_BINARY_BYTES = bytes([*range(9), 0x0B, *range(0x0E, 0x1B), *range(0x1C, 0x20)])
_FIRST_TAG = re.compile(rb"(?:\s++|<\?[^>]*+>|<!--.*?-->)*+<(?:\w+:)?(!?\w+)", re.DOTALL)
_ROOTS: dict[bytes, Format] = {
    b"urlset": "sitemap",
    b"sitemapindex": "sitemap-index",
    b"rss": "feed",
    b"feed": "feed",
    b"rdf": "feed",
    b"svg": "other",
    **dict.fromkeys((b"!doctype", b"html", b"head", b"body", b"meta", b"title", b"frameset"), "html"),
}
_CODE = re.compile(r"json|script|css")


def unpacked(body: bytes) -> bytes:
    """A gzip file's content, as sitemaps are served, up to one byte past the limit; any other body as it is."""
    if not body.startswith(b"\x1f\x8b"):
        return body
    try:
        return zlib.decompressobj(wbits=31).decompress(body, MAX_BODY_BYTES + 1)
    except zlib.error:
        return body


def format_of(body: bytes, content_type: str) -> Format:
    start = body[:_SNIFFED_BYTES]
    if start.startswith(BYTE_ORDER_MARKS):
        start = decode(start).encode()
    declared = content_type.partition(";")[0].strip().lower()
    first_tag = _FIRST_TAG.match(start)
    if first_tag and (known := _ROOTS.get(first_tag[1].lower())):
        return known
    # A stray control character does not make a page binary; one random byte in ten is such a character.
    controls = len(start) - len(start.translate(None, _BINARY_BYTES))
    if start.startswith(_MAGIC) or (controls > 2 and controls > len(start) / 50):
        return "other"
    if declared == "text/plain":
        return "text"
    if first_tag or re.search(rb"</?(?:html|body|div|p|br|a|table)[\s/>]", start, re.IGNORECASE):
        return "other" if _CODE.search(declared) and not first_tag else "html"
    if "html" in declared:
        return "html"
    return "other" if _CODE.search(declared) else "text"
