"""From what the user names to the pieces that workers read."""

import os
import stat
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from threading import Event

from inkherd import urls
from inkherd.errors import InkherdError, cannot_read
from inkherd.mine import lists
from inkherd.mine.files import PIECE_BYTES, SUFFIXES, UNREAD, File, Pages, Range, opened, ranges_of, suffix_of
from inkherd.mine.job import Job, Piece
from inkherd.mine.unpacking import PACKINGS
from inkherd.store.database import FILE_NAME

Location = str | os.PathLike[str]
_LARGE_PAGE = 1 << 20
_PACKED = tuple(packing.suffix for packing in PACKINGS)


def named(
    sources: Iterable[Location], path_lists: Iterable[Location], base: str | None, job: Job, stop: Event
) -> list[str]:
    """URLs and absolute paths, each once, with lists replaced by what they name."""
    found: list[str] = []
    for source, is_list in [*((source, False) for source in sources), *((source, True) for source in path_lists)]:
        location = _location(os.fspath(source))
        if is_list or _is_list(location):
            with opened(File(location), job, stop) as (file, _):
                found += map(_location, lists.locations(lists.text_of(file, location), location, base))
        else:
            found.append(location)
    return list(dict.fromkeys(found))


def files_in(locations: Iterable[str], on_error: Callable[[str], None]) -> Iterator[tuple[File, bool]]:
    """Each file, and whether the user named it rather than its folder."""
    for location in locations:
        if File(location).is_remote:
            yield File(location), True
            continue
        is_folder = Path(location).is_dir()
        for path in _walk(location, on_error) if is_folder else [Path(location)]:
            try:
                status = path.stat()
            except OSError as error:
                on_error(cannot_read(error))
                continue
            if stat.S_ISREG(status.st_mode):
                yield File(str(path), status.st_size, status.st_mtime), not is_folder


def pieces_of(files: Iterable[tuple[File, bool]], on_error: Callable[[str], None]) -> Iterator[Piece]:
    pages: list[File] = []
    weight = 0
    for file, is_named in files:
        if file.is_remote:
            yield Range(file)
            continue
        try:
            ranges = ranges_of(file) if is_named or _may_be_archive(file) else []
        except OSError as error:
            on_error(cannot_read(error))
            continue
        yield from ranges
        if is_named and not file.size:
            on_error(f"{file.location} is empty.")
        elif not ranges and is_named and suffix_of(file.location) in UNREAD:
            on_error(f"{file.location} is no WARC, WET, JSON Lines, Parquet, HTML or text file: unpack or convert it.")
        elif not ranges:
            pages.append(file)
            if (weight := weight + file.weight) >= PIECE_BYTES // 4:
                yield Pages(tuple(pages))
                pages, weight = [], 0
    if pages:
        yield Pages(tuple(pages))


def _location(source: str) -> str:
    if "://" in source and not Path(source).exists():
        if url := urls.join(source, source):
            return url
        raise InkherdError(f"{source} is neither a file nor an http or https URL.")
    path = Path(source)
    if not source or not path.exists():
        raise InkherdError(f'There is no file or folder "{source}".')
    if not (path.is_file() or path.is_dir()):
        raise InkherdError(f"{source} is a pipe or a device: save its content as a file, so that a run can resume.")
    return str(path.resolve())


def _is_list(location: str) -> bool:
    if File(location).is_remote:
        return suffix_of(location.partition("?")[0]) in lists.LIST_SUFFIXES
    path, suffix = Path(location), suffix_of(location)
    return path.is_file() and (suffix == ".paths" or (suffix in lists.LIST_SUFFIXES and lists.names_archives(path)))


def _may_be_archive(file: File) -> bool:
    name = file.location.lower().removesuffix(".open")  # A crawler's unfinished file.
    return name.endswith((*_PACKED, *SUFFIXES)) or (file.size > _LARGE_PAGE and not name.endswith(".json"))


def _walk(top: str, on_error: Callable[[str], None]) -> Iterator[Path]:
    """In a fixed order, without hidden files, links to folders, or collections."""
    for folder, folders, names in os.walk(top, onerror=lambda error: on_error(cannot_read(error))):
        is_collection = FILE_NAME in names
        folders[:] = sorted(name for name in folders if not (is_collection or name.startswith(".")))
        yield from (Path(folder, name) for name in sorted(names) if not (is_collection or name.startswith(".")))
