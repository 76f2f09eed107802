"""A closed site's pages from the Wayback Machine: the first good capture of each URL, in its original bytes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from threading import Event
from typing import Any
from urllib.parse import urlencode

import orjson

from inkherd import reasons, urls
from inkherd.mine.files import PIECE_BYTES
from inkherd.mine.job import Item, Job, Problem, Read
from inkherd.mine.remote import Client, check, header_time, understanding
from inkherd.model import Capture
from inkherd.net import Request

ROWS_PER_CALL = 5000
_ARCHIVED_URL = re.compile(r"/web/\d+id_/(.+)")


@dataclass(frozen=True)
class Site:
    """A position is the key of a part of the index, and the last URL key read in it."""

    name: str
    root: str
    weight = PIECE_BYTES

    def read(self, position: Any, job: Job, stop: Event) -> Iterator[Read]:
        part, last = position or ("", "")
        with Client(job.network, stop) as client:
            while part is not None:
                response = client.get(self._request(part), job.services.wayback_index_pause)
                if response.status == 403 and b"AccessControlException" in response.body:
                    yield Read(Problem(f"The Wayback Machine withholds {self.root}."), position)
                    return
                with understanding(self.name):
                    rows, following = _rows(orjson.loads(check(response).body or b"[]"))
                # Captures are added all the time, so a row's number would not find its place again.
                for key, timestamp, original in rows:
                    if key > last:
                        yield Read(self._page(client, job, timestamp, original), (part, last := key))
                part = following if following != part else None

    def _request(self, part: str) -> Request:
        query = {
            "url": urls.bare(self.root),
            "matchType": "prefix",
            "output": "json",
            "fl": "urlkey,timestamp,original",
            "filter": ["statuscode:200", "mimetype:(text/html|text/plain|application/xhtml.xml)"],
            "collapse": "urlkey",
            "limit": ROWS_PER_CALL,
            "showResumeKey": "true",
        } | ({"resumeKey": part} if part else {})
        return Request(f"{self.name}/cdx/search/cdx?{urlencode(query, doseq=True)}")

    def _page(self, client: Client, job: Job, timestamp: str, original: str) -> Item:
        if not (address := urls.join(self.name, f"/web/{timestamp}id_/{original}")):
            return "bad-reply"
        response = client.get(Request(address, text_only=True), job.services.wayback_page_pause)
        fetched_at = header_time(response.headers, "memento-datetime")
        if response.failure in ("timeout", "cut-short") or (response.status >= 500 and not fetched_at):
            return Problem(f"Cannot read {address}: {reasons.explain(response.reason)} (--again tries once more).")
        if not response.ok:
            return response.reason
        # After a redirect, this is another capture, perhaps of another URL.
        archived = _ARCHIVED_URL.search(response.url)
        if not archived or not fetched_at or not (url := urls.from_user(archived[1])):
            return "bad-reply"
        content_type, robots = (
            response.headers.get(name, "") for name in ("content-type", "x-archive-orig-x-robots-tag")
        )
        return Capture(url, response.body, fetched_at, content_type, robots)


def _rows(table: list[list[str]]) -> tuple[list[tuple[str, str, str]], str | None]:
    """The rows under the header, and the key of the next part, which follows an empty row."""
    header, *rows = table or [[]]
    following = None
    if len(rows) >= 2 and not rows[-2]:
        *rows, _, (following,) = rows
    named = (dict(zip(header, row, strict=True)) for row in rows if row)
    return sorted((row["urlkey"], row["timestamp"], row["original"]) for row in named), following
