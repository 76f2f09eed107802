"""Pages of Common Crawl, found in its indexes and fetched as byte ranges."""

import io
import re
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from threading import Event
from typing import Any, BinaryIO, cast
from urllib.parse import quote, urlencode

import orjson

from inkherd import languages, urls
from inkherd.errors import InkherdError
from inkherd.mine import lists, warc
from inkherd.mine.corpora import arrow, open_parquet
from inkherd.mine.files import PIECE_BYTES
from inkherd.mine.job import Item, Job, Piece, Problem, Read
from inkherd.mine.remote import Client, RemoteFile, byte_range, check, understanding
from inkherd.mine.unpacking import Stream, packing_of
from inkherd.model import MAX_BODY_BYTES
from inkherd.net import Request
from inkherd.store import Collection

_NOTE = "common_crawls"
_FRESH_SECONDS = 24 * 3600
_LABEL = re.compile(r"[a-z]{3}(\.[a-z0-9-]+)?")
_WHERE = ["warc_filename", "warc_record_offset", "warc_record_length"]
_BATCH_ROWS = 1 << 16


def pieces(
    collection: Collection, crawls: Iterable[str], sites: Sequence[str], labels: Iterable[str], job: Job, stop: Event
) -> list[Piece]:
    """The sites' pages in these crawls or, without sites, the pages that have one of the labels."""
    usual = (label for tag in job.goal.languages for label in languages.known()[tag].common_crawl_labels)
    wanted = tuple(sorted({label.strip().lower() for label in labels} or set(usual)))
    if wrong := [label for label in wanted if not _LABEL.fullmatch(label)]:
        raise InkherdError(f'"{wrong[0]}" is not a label such as bod, or mon.cn for one top-level domain.')
    if not sites:
        arrow()
    with Client(job.network, stop) as client:
        known = _known_crawls(collection, client, job)
        chosen = dict.fromkeys(crawl for name in crawls for crawl in _crawls_named(name, list(known)))
        if sites:
            return [Site(known[crawl], site) for site in sites for crawl in chosen]
        return [IndexFile(url, wanted) for crawl in chosen for url in _index_files(crawl, client, job)]


def _known_crawls(collection: Collection, client: Client, job: Job) -> dict[str, str]:
    """Each crawl's CDX endpoint, newest first."""
    url = f"{job.services.crawl_index}/collinfo.json"
    source, asked_at, known = collection.note(_NOTE, ["", 0, {}])
    if source != url or time.time() - asked_at > _FRESH_SECONDS:
        body = check(client.get(Request(url), job.services.crawl_index_pause)).body
        with understanding(url):
            known = {str(crawl["id"]): str(crawl["cdx-api"]) for crawl in orjson.loads(body)}
        collection.set_note(_NOTE, [url, time.time(), known])
        collection.commit()
    return dict(known)


def _crawls_named(name: str, known: list[str]) -> list[str]:
    name = name.strip().upper()
    found = {"ALL": known, "LATEST": known[:1]}.get(name) or [one for one in known if one in (name, f"CC-MAIN-{name}")]
    if not found:
        raise InkherdError(
            f'Common Crawl has no crawl "{name}": choose latest, all, or one such as {", ".join(known[:2])}.'
        )
    return found


def _index_files(crawl: str, client: Client, job: Job) -> list[str]:
    url = f"{job.services.crawl_data}/crawl-data/{quote(crawl)}/cc-index-table.paths.gz"
    body = check(client.get(Request(url), job.services.crawl_data_pause)).body
    paths = [path for path in lists.text_of(io.BytesIO(body), url).split() if "/subset=warc/" in path]
    if not paths:
        raise InkherdError(f"{url} names no index of pages.")
    return [_data_url(path, job) for path in paths]


@dataclass(frozen=True)
class IndexFile:
    """One of the 300 or so files of a crawl's columnar index. A position is a row group and a match in it."""

    name: str
    labels: tuple[str, ...]
    weight = PIECE_BYTES

    def read(self, position: Any, job: Job, stop: Event) -> Iterator[Read]:
        first_group, first_match = position or (0, 0)
        pause = job.services.crawl_data_pause
        with Client(job.network, stop) as client, RemoteFile(self.name, client, pause) as file:
            with understanding(self.name, arrow().ArrowException, OSError):
                table = open_parquet(cast(BinaryIO, file))
            if "content_languages" not in table.schema_arrow.names:
                raise InkherdError("Common Crawl's index names languages only from CC-MAIN-2018-39 on: give --site.")
            for group in range(first_group, table.num_row_groups):
                with understanding(self.name, arrow().ArrowException, OSError):
                    matches = self._matches(table, group)
                for number in range(first_match if group == first_group else 0, len(matches)):
                    share = (group + (number + 1) / len(matches)) / table.num_row_groups
                    yield Read(_record(client, job, *matches[number]), (group, number + 1), share)

    def _matches(self, table: Any, group: int) -> list[tuple[str, int, int]]:
        """The labels are a small column. The large ones are fetched only from a row group that has a match."""
        compute, rows, start = arrow().compute, [], 0
        for batch in table.iter_batches(_BATCH_ROWS, [group], ["content_languages", "url_host_tld"], use_threads=False):
            for code, _, domain in (label.partition(".") for label in self.labels):
                mask = compute.match_substring(batch["content_languages"], code)
                mask = compute.and_(mask, compute.equal(batch["url_host_tld"], domain)) if domain else mask
                rows += [start + row for row in compute.indices_nonzero(mask).to_pylist()]
            start += len(batch)
        wanted, matches, start = sorted(set(rows)), [], 0
        for batch in table.iter_batches(_BATCH_ROWS, [group], _WHERE, use_threads=False) if wanted else ():
            if inside := [row - start for row in wanted if start <= row < start + len(batch)]:
                matches += [tuple(row[column] for column in _WHERE) for row in batch.take(inside).to_pylist()]
            start += len(batch)
        return matches


@dataclass(frozen=True)
class Site:
    """One site in one crawl, by the CDX API. A position is a page of the answer and a row in it."""

    name: str
    root: str
    weight = PIECE_BYTES

    def read(self, position: Any, job: Job, stop: Event) -> Iterator[Read]:
        first_page, first_row = position or (0, 0)
        with Client(job.network, stop) as client:
            counted = self._ask(client, job, showNumPages="true")
            with understanding(self.name):
                pages = int(counted[0]["pages"]) if counted else 0
            for page in range(first_page, pages):
                rows = self._ask(client, job, page=str(page), filter="=status:200")
                with understanding(self.name):
                    places = [
                        (row["filename"], int(row["offset"]), int(row["length"])) for row in rows if _is_page(row)
                    ]
                for number in range(first_row if page == first_page else 0, len(places)):
                    share = (page + (number + 1) / len(places)) / pages
                    yield Read(_record(client, job, *places[number]), (page, number + 1), share)

    def _ask(self, client: Client, job: Job, **parameters: str) -> list[Any]:
        query = urlencode({"url": urls.bare(self.root) + "*", "output": "json", **parameters})
        request = Request(f"{self.name}?{query}", max_bytes=4 * MAX_BODY_BYTES)
        response = client.get(request, job.services.crawl_index_pause)
        if response.status == 404 and b"No Captures" in response.body:
            return []
        with understanding(self.name):
            return [orjson.loads(line) for line in check(response).body.splitlines() if line.strip()]


def _is_page(row: dict[str, str]) -> bool:
    kind = row.get("mime-detected") or row.get("mime") or "text/html"
    return row["status"] == "200" and ("html" in kind or kind == "text/plain") and "/robotstxt/" not in row["filename"]


def _data_url(path: str, job: Job) -> str:
    return f"{job.services.crawl_data}/{quote(path, safe='/=')}"


def _record(client: Client, job: Job, path: str, offset: int, length: int) -> Item:
    if length > MAX_BODY_BYTES:
        return "too-large"
    url = _data_url(path, job)
    # The limit hangs up on a server that answers with the whole file.
    response = client.get(Request(url, byte_range(offset, length), max_bytes=length), job.services.crawl_data_pause)
    if response.status == 200:
        raise InkherdError(f"{urls.host_of(url)} answered with a whole archive, where one page was asked for.")
    if response.status == 403:
        check(response)
    file = io.BytesIO(response.body if response.ok else b"")
    item = next(warc.items(Stream(file, packing_of(file)), url), None)
    if item is None or isinstance(item, Problem):
        return Problem(f"{url} has no readable record at byte {offset:,} (the server answered {response.status}).")
    return item
