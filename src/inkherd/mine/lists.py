"""Lists of paths and URLs, as Common Crawl publishes them and as people save them."""

import csv
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote

from inkherd import urls, userfiles
from inkherd.errors import InkherdError
from inkherd.mine.files import SUFFIXES, suffix_of
from inkherd.mine.unpacking import DamageError, Stream, packing_of

MAX_BYTES = 64 << 20
LIST_SUFFIXES = (".paths", ".txt", ".lst", ".list", ".csv", ".tsv")
_IS_URL = re.compile(r"[a-z][a-z0-9]+://", re.IGNORECASE)
_LONGEST_LINE = 8192


def text_of(file: BinaryIO, name: str) -> str:
    try:
        data = Stream(file, packing_of(file)).read(MAX_BYTES + 1)
    except DamageError as damage:
        raise InkherdError(f"{name} is {damage}.") from None
    if len(data) > MAX_BYTES:
        raise InkherdError(f"{name} is too large for a list of paths, which may have {MAX_BYTES >> 20} MiB.")
    return userfiles.decode(data)


def names_archives(path: Path) -> bool:
    """Whether a text file is a list of archives, rather than a text to be mined."""
    with path.open("rb") as file:
        head = userfiles.decode(file.read(_LONGEST_LINE))
    cells = (cell for _, line in userfiles.lines(head) for cell in _readings(line))
    # A sentence may end in an archive's name too.
    return any(_is_archive(cell) and len(cell.split()) <= (1 if "://" in cell else 4) for cell in cells)


def locations(text: str, name: str, base: str | None = None) -> Iterator[str]:
    """A path or URL a line, or a table with one in any column. Lines above the first are its title and header.

    Relative paths start at `base`, or else at the list's own place, which is its `name`.
    """
    started = False
    for number, line in userfiles.lines(text):
        readings = _readings(line)
        if not readings or line.startswith("```"):
            continue
        if found := next(filter(None, (_locate(cell, name, base) for cell in readings)), None):
            started = True
            yield found
        elif started or number > userfiles.HEADER_WITHIN_ROWS or any(map(_is_archive, readings)):
            missing = next(filter(_is_archive, readings), line)[:200]
            raise InkherdError(f'{name}, line {number}: cannot find "{missing}" (--base says where paths start).')
    if not started:
        raise InkherdError(f"{name} names no file.")


def _readings(line: str) -> list[str]:
    """What may be the path in a line: each of its cells, or all of it."""
    line = line[:_LONGEST_LINE].replace("\0", "")
    rows = (next(csv.reader([line], delimiter=mark, skipinitialspace=True)) for mark in userfiles.SEPARATORS)
    cells = [cell for row in rows if len(row) > 1 for cell in row]
    cells = [*cells, line, line.partition(" #")[0]] if line.strip(userfiles.SEPARATORS + '" ') else []
    cells = [trimmed for cell in cells if (trimmed := userfiles.trim(userfiles.trim(cell).strip("\"'")))]
    return sorted(dict.fromkeys(cells), key=lambda cell: not _is_archive(cell))


def _is_archive(cell: str) -> bool:
    name = cell.partition("?")[0].replace("\\", "/").rpartition("/")[2]
    return "." in name.strip(".") and (suffix_of(name) in SUFFIXES or name.lower().endswith((".json.gz", ".json.zst")))


def _locate(cell: str, name: str, base: str | None) -> str | None:
    if _IS_URL.match(cell):
        return urls.join(cell, cell)
    path = cell.replace("\\", "/")
    root = base.rstrip("/") + "/" if base else name
    if _IS_URL.match(root):
        # Common Crawl's lists lie below the folder that their paths start at.
        above, found, _ = root.partition(f"/{path.partition('/')[0]}/")
        root = f"{above}/" if found and not base else root
        return urls.join(root, "./" + quote(path.lstrip("/"), safe="/=")) if _is_archive(cell) else None
    folders = [Path(base)] if base else [Path(name).parent, Path()]
    # Names on disk are in UTF-8 even where the locale says otherwise.
    spellings = (cell, path, os.fsdecode(path.encode(errors="replace")))
    for candidate in (folder / spelling for folder in folders for spelling in map(os.path.expanduser, spellings)):
        try:
            if candidate.exists():
                return str(candidate)
        except OSError:  # Too long for a name.
            continue
    return None
