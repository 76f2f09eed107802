"""The rows of a corpus in JSON Lines or Parquet, each as a capture of plain text."""

import codecs
import hashlib
import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import lru_cache, partial
from typing import Any, BinaryIO

import orjson

from inkherd import urls
from inkherd.errors import needs_extra
from inkherd.mine.job import Columns, Draft, Item, Problem, Read
from inkherd.mine.unpacking import DamageError, Stream
from inkherd.model import MAX_BODY_BYTES
from inkherd.times import moment

OPENING = re.compile(rb'(?m)^\{\s*"')
_TEXT = ("text", "content", "raw_content")
_URL = ("url", "uri", "u", "metadata.url", "meta.url", "warc_headers.warc-target-uri")
_TIME = ("fetched_at", "date", "timestamp", "ts", "date_download", "metadata.date", "warc_headers.warc-date")
_LINE_BYTES = 4 * MAX_BODY_BYTES
_ROWS_TO_FIND_TEXT = 100
_BATCH_ROWS = 64
_PARQUET_BUFFER = 4 << 20


@dataclass(frozen=True)
class Corpus:
    """One file of rows."""

    name: str
    url: str
    modified: float
    columns: Columns

    @property
    def _text(self) -> tuple[str, ...]:
        return (self.columns.text,) if self.columns.text else _TEXT

    @property
    def _url(self) -> tuple[str, ...]:
        return _URL if self.columns.url is None else (self.columns.url,)

    def lines(self, stream: Stream, end: float) -> Iterator[Item]:
        """Those of the lines that begin before the offset `end`."""
        # The rows at the file's start that lack the text column, until one has it.
        textless = 0 if stream.place == (0, 0) else -math.inf
        headings: dict[str, None] = {}
        while (place := stream.place).offset < end and textless < _ROWS_TO_FIND_TEXT:
            try:
                if not (line := stream.read_through(b"\n", _LINE_BYTES)):
                    break
                if len(line) == _LINE_BYTES:
                    while line and not line.endswith(b"\n"):
                        line = stream.read_through(b"\n", _LINE_BYTES)
                    yield "too-large"
                elif (row := _parse(line)) is not None:
                    if (item := self._item(row)) != "no-text":
                        textless = -math.inf
                    elif (textless := textless + 1) > 0:
                        headings |= dict.fromkeys(row)
                    yield item
                elif line.strip():
                    fault = "a line that is no JSON object in UTF-8" if line.endswith(b"\n") else "a broken last line"
                    yield Problem(f"{self.name} has {fault} at {place}.")
            except DamageError as damage:
                stream.recover(stream.place, OPENING)
                yield Problem(f"{self.name} is {damage} at {place}.")
        if textless > 0:
            yield self._lacks_text(headings)

    def parquet(self, file: BinaryIO, start: int, end: float, position: Sequence[int] | None) -> Iterator[Read]:
        """The rows of the row groups that begin in a range of bytes. A position is a row group and a row in it."""
        pyarrow = arrow()
        try:
            table = open_parquet(file)
        except (pyarrow.ArrowException, OSError):
            yield Read(Problem(f"{self.name} is cut short or damaged at its end, where Parquet lists its rows."), None)
            return
        headings = tuple(table.schema_arrow.names)
        if not _paths(headings, self._text):
            yield Read(self._lacks_text(headings), None)
            return
        wanted = sorted({heading for heading, _ in _paths(headings, (*self._text, *self._url, *_TIME))})
        first_group, first_row = position or (0, 0)
        for group in range(first_group, table.num_row_groups):
            column = table.metadata.row_group(group).column(0)
            if not start <= (offset := column.data_page_offset) < end:
                continue
            try:
                for number, row in enumerate(rows_of(table, group, wanted), 1):
                    if group > first_group or number > first_row:
                        yield Read(self._item(row), (group, number))
            except (pyarrow.ArrowException, OSError, ValueError, OverflowError):
                yield Read(Problem(f"{self.name} is damaged in the row group at byte {offset:,}."), (group + 1, 0))

    def _item(self, row: dict[str, Any]) -> Item:
        text = _cell(row, self._text)
        if not isinstance(text, str | bytes):
            return "no-text"
        body = text if isinstance(text, bytes) else text.encode("utf-8", "replace")
        if len(body) > MAX_BODY_BYTES:
            return "too-large"
        return Draft(body, "text/plain; charset=utf-8", "", partial(self._origin, row, body))

    def _origin(self, row: dict[str, Any], body: bytes) -> tuple[str, float, None]:
        stated = _cell(row, self._url)
        url = isinstance(stated, str) and urls.from_user(stated)
        when = _cell(row, _TIME)
        fetched_at = moment(str(when)) if isinstance(when, str | date) else None
        # A digest names a row the same however the file is divided among workers.
        url = url or f"{self.url}?text={hashlib.sha256(body).hexdigest()[:20]}"
        return url, fetched_at or self.modified, None

    def _lacks_text(self, headings: Iterable[str]) -> Problem:
        listed = ", ".join(headings)[:200] or "none"
        return Problem(f'{self.name} has no text in a column "{self._text[0]}": give --text-column one of {listed}.')


def arrow() -> Any:
    with needs_extra("parquet", "Reading Parquet"):
        import pyarrow.compute
        import pyarrow.parquet
    return pyarrow


def open_parquet(file: BinaryIO) -> Any:
    """It reads a little at a time, however large a row group is."""
    return arrow().parquet.ParquetFile(
        file, buffer_size=_PARQUET_BUFFER, pre_buffer=False, page_checksum_verification=True
    )


def rows_of(table: Any, group: int, columns: list[str]) -> Iterator[dict[str, Any]]:
    for batch in table.iter_batches(_BATCH_ROWS, [group], columns, use_threads=False):
        yield from batch.to_pylist()


def _parse(line: bytes) -> dict[str, Any] | None:
    row = None
    try:
        row = orjson.loads(line)
    except ValueError:
        # Python's own writer leaves NaN and lone surrogates, and Notepad a byte-order mark.
        with suppress(ValueError, RecursionError):
            row = json.loads(line.removeprefix(codecs.BOM_UTF8).decode())
    return row if isinstance(row, dict) else None


def _cell(row: dict[str, Any], names: tuple[str, ...]) -> object:
    """The value under the first of these names that has one."""
    for heading, inner in _paths(tuple(row), names):
        value = row[heading]
        if inner:
            value = _cell(value, (inner,)) if isinstance(value, dict) else None
        if value is not None:
            return value
    return None


@lru_cache(maxsize=256)
def _paths(headings: tuple[str, ...], names: tuple[str, ...]) -> list[tuple[str, str]]:
    """For each name that these headings may hold, in any letter case: the heading, and the name to seek inside it."""
    folded = {heading.strip().casefold(): heading for heading in headings} | {heading: heading for heading in headings}
    readings = (reading for name in names for reading in ((name, ""), name.partition(".")[::2]))
    found = ((folded.get(outer) or folded.get(outer.casefold()), inner) for outer, inner in readings)
    return list(dict.fromkeys((heading, inner) for heading, inner in found if heading))
