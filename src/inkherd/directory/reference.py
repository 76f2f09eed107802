"""The location files and rank lists that a collection keeps, and how a user's or a downloaded one gets there."""

import gzip
import os
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Literal, NamedTuple, get_args

from inkherd import times, userfiles
from inkherd.directory import places
from inkherd.directory.ranklists import read_ranking
from inkherd.errors import InkherdError
from inkherd.store import Collection, ranks

FOLDER_NAME = "reference"
MAX_BYTES = 1 << 30
MAX_LIST_BYTES = 128 << 20
"""Both are counted after unpacking."""
RankScope = Literal["world", "china"]


class Kept(NamedTuple):
    gives: str
    """`location`, `world ranks` or `china ranks`."""
    name: str
    date: str


def location_files(folder: Path) -> list[Path]:
    """ip2region comes first: it knows China's provinces best."""
    return [path for pattern in ("*.xdb", "*.mmdb") for path in sorted((folder / FOLDER_NAME).glob(pattern))]


def rank_file(folder: Path, scope: RankScope) -> Path:
    return folder / FOLDER_NAME / f"{scope}-ranks.sqlite"


def references(collection: Collection) -> list[Kept]:
    kept = [Kept("location", path.name, _day(path)) for path in location_files(collection.folder)]
    for scope in get_args(RankScope):
        if (path := rank_file(collection.folder, scope)).exists():
            about, _ = ranks.look_up(path, ())
            kept.append(Kept(f"{scope} ranks", about.name, about.date))
    return kept


def add_reference(
    collection: Collection, file: str | os.PathLike[str], *, scope: RankScope | None = "world", name: str | None = None
) -> Kept:
    """Copy in a location file or a rank list, plain, zipped or gzipped, in place of the last of its kind.

    `scope` says what a rank list ranks; None refuses one. A file that cannot be read changes nothing.
    """
    source = Path(file)
    name = name or source.name
    with scratch(collection) as folder:
        plain = folder / "unpacked"
        _unpack(source, plain, name)
        if places.is_location_file(plain):
            target = folder.parent / places.kind_of(plain, name)
            shutil.copystat(source, plain)
            plain.chmod(0o644)
            plain.replace(target)
            return Kept("location", target.name, _day(target))
        if plain.stat().st_size > MAX_LIST_BYTES:
            raise InkherdError(f"{name} is no location file, and a rank list may have {MAX_LIST_BYTES >> 20} MiB.")
        ranking = read_ranking(userfiles.read_text(plain), name)
        if not scope:
            raise InkherdError(f"{name} is a second list of world ranks: keep one, or give China's with --china.")
        ranks.write(folder / "ranks", name, _day(source), ranking.ranks, buckets=ranking.buckets)
        (folder / "ranks").replace(rank_file(collection.folder, scope))
    return Kept(f"{scope} ranks", name, _day(source))


@contextmanager
def scratch(collection: Collection) -> Iterator[Path]:
    """A passing folder on the collection's own disk, so that a finished file can be moved into place whole."""
    (collection.folder / FOLDER_NAME).mkdir(exist_ok=True)
    with TemporaryDirectory(prefix=".", dir=collection.folder / FOLDER_NAME) as folder:
        yield Path(folder)


def _day(path: Path) -> str:
    return times.day(path.stat().st_mtime)


def _unpack(source: Path, target: Path, name: str) -> None:
    try:
        with _opened(source, name) as packed, target.open("wb") as plain:
            while piece := packed.read(1 << 20):
                plain.write(piece)
                if plain.tell() > MAX_BYTES:
                    raise InkherdError(f"{name} is larger than {MAX_BYTES >> 20} MiB once unpacked.")
    except (zipfile.BadZipFile, gzip.BadGzipFile, EOFError, zlib.error, RuntimeError) as error:
        raise InkherdError(f"{name} cannot be unpacked: it is damaged, cut short or locked.") from error


@contextmanager
def _opened(source: Path, name: str) -> Iterator[IO[bytes] | gzip.GzipFile]:
    with source.open("rb") as file:
        start = file.peek(4)
        if start.startswith(b"\x1f\x8b"):
            yield gzip.GzipFile(fileobj=file)
        elif start.startswith(b"PK\x03\x04"):
            with zipfile.ZipFile(file) as archive:
                if "[Content_Types].xml" in archive.namelist():
                    raise InkherdError(f"{name} is a workbook: save it as CSV.")
                yield archive.open(max(archive.infolist(), key=lambda member: member.file_size))
        else:
            yield file
