"""Archives that tests lay out record by record, and what mining makes of them."""

import gzip
import random

from inkherd.mine import mine
from inkherd.model import Selection
from inkherd.store import Collection
from tests.support.web import article

VOICES = ("tibetan", "chinese", "mongolian", "menksoft")


def record(url, block, kind="response", content_type="application/http; msgtype=response"):
    head = (
        f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Date: 2015-06-01T12:00:00Z\r\nWARC-Target-URI: {url}\r\n"
        f"WARC-IP-Address: 192.0.2.7\r\nContent-Type: {content_type}\r\nContent-Length: {len(block)}\r\n\r\n"
    )
    return head.encode() + block + b"\r\n\r\n"


def response(url, body, *headers, status=200):
    head = "".join(f"{line}\r\n" for line in (f"HTTP/1.1 {status} X", "Content-Type: text/html", *headers, ""))
    return record(url, head.encode() + (body.encode() if isinstance(body, str) else body))


def chunked(body, size=100):
    pieces = [body[at : at + size] for at in range(0, len(body), size)]
    return b"".join(b"%x\r\n%b\r\n" % (len(piece), piece) for piece in [*pieces, b""])


def pages(count, voices=VOICES):
    """HTML by URL. The padding keeps a page from packing into almost nothing."""
    return {
        f"http://{voice}.example/{number}.html": article(
            number, voice, head=f"<!--{random.Random(number).randbytes(300).hex()}-->"
        )
        for number, voice in ((number, voices[number % len(voices)]) for number in range(count))
    }


def wanted(urls):
    return {url for url in urls if "chinese" not in url}


def members(site):
    return [gzip.compress(response(url, page), 1, mtime=0) for url, page in site.items()]


def mined(folder, *sources, **options):
    with Collection.open(folder, write=True) as collection:
        return mine(collection, sources, **{"workers": 1, **options})


def documents(folder):
    with Collection.open(folder) as collection:
        return {found.url: found for found in collection.corpus.documents(Selection(duplicates=True))}


def stored(folder):
    with Collection.open(folder) as collection:
        captures = list(map(collection.pages.capture, collection.pages.ids()))
    assert len({capture.url for capture in captures}) == len(captures)
    return {capture.url: capture for capture in captures}
