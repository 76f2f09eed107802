"""Bytes to text and to a tree, as a browser does it. The only module that imports the parser."""

import codecs
import re
from contextlib import suppress
from functools import lru_cache

import turbohtml
from turbohtml import Document, Element, Text, unescape
from turbohtml.detect import Detection, detect

__all__ = [
    "BYTE_ORDER_MARKS",
    "Document",
    "Element",
    "Text",
    "charset_of",
    "code_of",
    "collapse",
    "decode",
    "parse",
    "query_codec",
    "unescape",
]

BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)

_CHARSET = re.compile(r"""charset\s*=\s*["']?([\w.:-]{1,40})""", re.IGNORECASE | re.ASCII)
# Without the hint, unlabelled GB bytes that hold Menksoft codes are taken for Big5.
_CHINESE_WEB = Detection(tld="cn")
_WHITE_SPACE = re.compile(r" [ \t\n\r\f]+|[\t\n\r\f][ \t\n\r\f]*")
_INDENT = " \t\n\r\f\N{NO-BREAK SPACE}\N{IDEOGRAPHIC SPACE}\N{EM SPACE}\N{EN SPACE}\N{ZERO WIDTH NO-BREAK SPACE}"


def parse(body: bytes, content_type: str = "") -> Document:
    """The tree of any bytes. Its elements lie at most 512 deep."""
    return turbohtml.parse(
        body, encoding=charset_of(body, content_type), positions=False, allow_declarative_shadow_roots=False
    )


def decode(body: bytes, content_type: str = "") -> str:
    """The text of any bytes, decoded as `parse` would."""
    text = body.decode(f"whatwg-{charset_of(body, content_type).lower()}", "replace")
    return text.removeprefix("\N{ZERO WIDTH NO-BREAK SPACE}")


def query_codec(document: Document) -> str:
    """Python's name for the charset in which a browser sends the queries of this page's links."""
    return _codec(document.encoding or "utf-8")


def code_of(element: Element) -> str:
    """The content of a script or a style sheet. In SVG these can nest, and `text` would read each many times."""
    return first.data if len(element) and type(first := element[0]) is Text else ""


def collapse(text: str) -> str:
    """One line, with HTML's white space collapsed and no indent. U+202F is spelling, and stays."""
    text = text.strip(_INDENT)
    if "\n" in text or "  " in text or "\t" in text or "\r" in text:
        return _WHITE_SPACE.sub(" ", text)
    return text


def charset_of(body: bytes, content_type: str) -> str:
    if body.startswith(BYTE_ORDER_MARKS):
        return (detect(body[:4]).encoding or "utf-8").removesuffix("-SIG").replace("32", "16")
    label = _CHARSET.search(content_type)
    return (label and _known(label[1])) or detect(body, _CHINESE_WEB).encoding or "utf-8"


@lru_cache(maxsize=64)
def _known(label: str) -> str | None:
    with suppress(LookupError):
        return turbohtml.parse(b"", encoding=label).encoding
    return None


@lru_cache(maxsize=64)
def _codec(charset: str) -> str:
    with suppress(LookupError):
        name = codecs.lookup(charset).name
        return {"gbk": "gb18030", "utf-16-le": "utf-8", "utf-16-be": "utf-8"}.get(name, name)
    return "utf-8"
