"""Pieces of files: a range of an archive or a corpus, here or on a server, and a batch of single pages."""

import codecs
import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePath
from threading import Event
from typing import Any, BinaryIO, Literal, NamedTuple, cast

from inkherd import urls
from inkherd.errors import InkherdError
from inkherd.intake.files import capture_of_file
from inkherd.mine import corpora, warc
from inkherd.mine.job import Item, Job, Problem, Read
from inkherd.mine.remote import Client, RemoteFile
from inkherd.mine.unpacking import CHUNK_BYTES, PACKINGS, DamageError, Packing, Place, Stream, next_start, packing_of

Format = Literal["warc", "jsonl", "parquet"]

PIECE_BYTES = 32 << 20
SUFFIXES: dict[str, Format] = {
    ".warc": "warc",
    ".wet": "warc",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".parquet": "parquet",
}
UNREAD = (
    ".zip",
    ".rar",
    ".7z",
    ".tar",
    ".tgz",
    ".wacz",
    ".arc",
    ".json",
    ".csv",
    ".tsv",
    ".xlsx",
    ".pdf",
    ".doc",
    ".docx",
)
"""These may hold text, in a form that is not read."""
_NEVER_PAGES = frozenset(
    (*UNREAD, ".css", ".js", ".map", ".cdx", ".woff", ".woff2", ".ttf", ".otf", ".eot", ".ico", ".svg", ".png", ".jpg")
) | {".jpeg", ".gif", ".webp", ".mp3", ".mp4", ".flv", ".swf"}


class File(NamedTuple):
    """Its size and time tell a file from an earlier one at its path. Both are 0 for a URL."""

    location: str
    size: int = 0
    modified: float = 0.0

    @property
    def is_remote(self) -> bool:
        return self.location.startswith(("http://", "https://"))

    @property
    def weight(self) -> int:
        # A download is taken to be large, and a small file costs more to open and analyse than its bytes say.
        return 4 * PIECE_BYTES if self.is_remote else max(self.size, PIECE_BYTES >> 10)


def suffix_of(name: str) -> str:
    """The last one that is not of a compression."""
    path = PurePath(name.lower())
    return path.with_suffix("").suffix if any(path.suffix == packing.suffix for packing in PACKINGS) else path.suffix


def format_of(file: BinaryIO, name: str) -> tuple[Format | None, Packing | None]:
    """By content; by name only if the start is damaged."""
    packing, head = packing_of(file), b""
    with suppress(DamageError):
        head = Stream(file, packing).read(1024).removeprefix(codecs.BOM_UTF8).lstrip()
    if head.startswith(b"WARC/"):
        return "warc", packing
    if head.startswith(b"PAR1"):
        return "parquet", None
    if corpora.OPENING.match(head):
        return "jsonl", packing
    by_name = (other for other in PACKINGS if name.lower().endswith(other.suffix))
    return SUFFIXES.get(suffix_of(name)), packing or next(by_name, None)


def ranges_of(file: File) -> list["Range"]:
    """A local file, cut where records begin so that several workers can read it. Empty if it is no archive."""
    with Path(file.location).open("rb") as opened:
        form, packing = format_of(opened, file.location)
        if not form:
            return []
        cuts: list[int | None] = list(range(PIECE_BYTES, file.size - PIECE_BYTES // 2, PIECE_BYTES))
        if form == "jsonl" and packing:  # Its members need not end with a line.
            cuts = []
        elif form != "parquet":
            opening = warc.OPENING if form == "warc" else corpora.OPENING
            cuts = [next_start(opened, packing, opening, cut, cut + PIECE_BYTES // 8) for cut in filter(None, cuts)]
    starts = [0, *filter(None, cuts)]
    return [Range(file, start, end) for start, end in zip(starts, [*starts[1:], math.inf], strict=True)]


@contextmanager
def opened(file: File, job: Job, stop: Event) -> Iterator[tuple[BinaryIO, File]]:
    """Also gives a URL's size and time."""
    if not file.is_remote:
        with Path(file.location).open("rb", buffering=CHUNK_BYTES) as local:
            yield local, file
        return
    is_limited = urls.host_of(file.location) == urls.host_of(job.services.crawl_data)
    pause = job.services.crawl_data_pause * job.readers * is_limited
    with Client(job.network, stop) as client, RemoteFile(file.location, client, pause) as remote:
        yield cast(BinaryIO, remote), File(file.location, remote.size, remote.modified)


@dataclass(frozen=True)
class Range:
    """The records of an archive or a corpus that begin between two offsets."""

    file: File
    start: int = 0
    end: float = math.inf

    @property
    def name(self) -> str:
        return self.file.location

    @property
    def weight(self) -> int:
        return int(min(self.end, self.file.weight)) - self.start

    def read(self, position: Any, job: Job, stop: Event) -> Iterator[Read]:
        with opened(self.file, job, stop) as (source, file):
            url = (self.name if file.is_remote else Path(self.name).as_uri()).partition("?")[0]
            form, packing = format_of(source, url)
            corpus = corpora.Corpus(self.name, url, file.modified, job.columns)
            if form == "parquet":
                yield from corpus.parquet(source, self.start, self.end, position)
            elif form:
                stream = Stream(source, packing, Place(*position) if position else Place(self.start))
                size = max(1, min(self.end, file.size) - self.start)
                for item in (
                    warc.items(stream, self.name, self.end) if form == "warc" else corpus.lines(stream, self.end)
                ):
                    yield Read(item, stream.place, (stream.reached - self.start) / size)
            else:
                raise InkherdError(f"{self.name} is no WARC, WET, JSON Lines or Parquet file: `crawl` fetches pages.")


@dataclass(frozen=True)
class Pages:
    """Local files that each hold one page or text."""

    files: tuple[File, ...]

    @property
    def name(self) -> str:
        return str(Path(self.files[0].location).parent)

    @property
    def weight(self) -> int:
        return sum(file.weight for file in self.files)

    def read(self, position: Any, job: Job, stop: Event) -> Iterator[Read]:  # noqa: ARG002
        for number in range(position or 0, len(self.files)):
            yield Read(_page(Path(self.files[number].location)), number + 1, (number + 1) / len(self.files))


def _page(path: Path) -> Item:
    if suffix_of(path.name) in _NEVER_PAGES:
        return "not-text"
    try:
        return capture_of_file(path)
    except InkherdError as error:
        return Problem(str(error))
