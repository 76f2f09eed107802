"""Read the lists and tables that people save from Notepad and Excel."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Mapping
from itertools import chain, islice
from operator import length_hint
from pathlib import Path
from typing import NamedTuple

from turbohtml.detect import Detection, detect

from inkherd.errors import InkherdError, cannot_read

SEPARATORS = "\t,;|"
HEADER_WITHIN_ROWS = 20
MAX_FILE_BYTES = 512 << 20
_WORKBOOKS = (".et", ".ods", ".xls", ".xlsx")
_WORKBOOK_MAGIC = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
# Not str.strip(): U+202F and U+180E at the edge of a cell are Mongolian spelling.
_PADDING = " \t\r\n\N{NO-BREAK SPACE}\N{IDEOGRAPHIC SPACE}\N{ZERO WIDTH NO-BREAK SPACE}"


class Row(NamedTuple):
    line: int
    cells: dict[str, str]


def decode(data: bytes) -> str:
    """Text as a browser in China would read it: by its byte-order mark, else UTF-8, else by content."""
    return data.decode(detect(data, Detection(tld="cn")).codec or "utf-8").removeprefix("\N{BYTE ORDER MARK}")


def read_bytes(path: Path) -> bytes:
    data = io.BytesIO()
    try:
        with path.open("rb") as file:
            size = path.stat().st_size  # 0 for a pipe.
            while size <= MAX_FILE_BYTES and (piece := file.read(1 << 20)):
                data.write(piece)
                size = max(size, data.tell())
    except OSError as error:
        raise InkherdError(cannot_read(error, path)) from error
    if size > MAX_FILE_BYTES:
        raise InkherdError(f"{path} is larger than a list or table may be ({MAX_FILE_BYTES >> 20} MiB).")
    if path.suffix.lower() in _WORKBOOKS and data.getvalue().startswith(_WORKBOOK_MAGIC):
        raise InkherdError(f"{path} is a workbook: save its sheet as CSV or as text.")
    return data.getvalue()


def read_text(path: Path) -> str:
    return decode(read_bytes(path))


def trim(cell: str) -> str:
    return cell.strip(_PADDING)


def lines(text: str) -> Iterator[tuple[int, str]]:
    """Numbered lines that are neither empty nor a # comment."""
    for number, found in enumerate(_LINE.finditer(text), 1):
        if (line := trim(found[1])) and not line.startswith("#"):
            yield number, line


def rows(text: str, name: str, columns: Mapping[str, Collection[str]], optional: Collection[str] = ()) -> Iterator[Row]:
    """The rows under a table's header, whatever its separator, letter case, title or empty rows.

    `columns` maps each wanted column to other headings that mean it. `name` is the file's, for messages.
    """
    separator, header_line, places = _find_header(text, name, columns, optional)
    for line, cells in _records(text, separator, name, whole=True):
        if line > header_line and any(cells) and _places(cells, columns) != places:
            yield Row(line, {column: cells[at] if at < len(cells) else "" for column, at in places.items()})


def _records(text: str, separator: str, name: str, *, whole: bool = False) -> Iterator[tuple[int, list[str]]]:
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    # Only a row with an unclosed quote reads on into this last line.
    end = iter([""])
    reader = csv.reader(chain(io.StringIO(text, newline=""), end), delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            if whole and cells and not length_hint(end):
                raise InkherdError(f'{name}, line {start}, opens a quote (") that is never closed.')
            yield reader.line_num, [trim(cell) for cell in cells]
            start = reader.line_num + 1
    except csv.Error as error:
        raise InkherdError(f"{name}, line {reader.line_num}, is not part of a table: {error}.") from error


def _places(cells: list[str], columns: Mapping[str, Collection[str]]) -> dict[str, int]:
    headings = [re.sub(r"[\s_-]+", "_", cell[:40].casefold()) for cell in cells]
    return {
        column: found[0]
        for column, others in columns.items()
        if (found := [headings.index(heading) for heading in (column, *others) if heading in headings])
    }


def _find_header(
    text: str, name: str, columns: Mapping[str, Collection[str]], optional: Collection[str]
) -> tuple[str, int, dict[str, int]]:
    required = [column for column in columns if column not in optional]
    head = text[:65536]
    headers = [
        (separator, line, places)
        for separator in SEPARATORS
        for line, cells in islice(_records(head, separator, name), HEADER_WITHIN_ROWS)
        if line <= HEADER_WITHIN_ROWS and (places := _places(cells, columns)).keys() >= set(required)
    ]
    if not headers:
        raise InkherdError(f"{name} needs a header row with the columns {' and '.join(required)}.")
    return max(headers, key=lambda header: (len(header[2]), -header[1]))
