"""Read a plain or compressed file as a stream that knows where it is, and can go on after damage.

FastWARC and the gzip module cannot serve: one passes over a cut file in silence, and neither tells a member's offset.
"""

import bz2
import codecs
import lzma
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, BinaryIO, NamedTuple

import zstandard
from isal import igzip_lib

CHUNK_BYTES = 1 << 18
"""A member smaller than this, as most WARC records are, passes its checksum before any of it is read."""
_FEED_BYTES = 1 << 14
_CALL_BYTES = 1 << 16
"""The output of one call. Room for more would be mapped afresh each time, which can cost half as much again."""
_CHUNKS_AHEAD = 8
_SEARCH_BYTES = 1 << 16
_CODEC_ERRORS: tuple[Any, ...] = (igzip_lib.IsalError, zstandard.ZstdError, lzma.LZMAError, OSError)


class Place(NamedTuple):
    offset: int = 0
    """In the file. In a compressed file, it is where a member (or frame) begins."""
    within: int = 0
    """Unpacked bytes past that."""

    def __str__(self) -> str:
        return f"byte {self.offset:,}" + (f" (and {self.within:,} more, once unpacked)" if self.within else "")


class DamageError(Exception):
    """Its message completes "The file is ..."."""

    def __init__(self, *, cut: bool = False) -> None:
        super().__init__("cut short" if cut else "damaged")


class _Zstandard:
    """The interface of the other decompressors. This one has no bound on its output, so it is fed in sips."""

    _SIP = 1024

    def __init__(self) -> None:
        self._frame = zstandard.ZstdDecompressor(max_window_size=1 << 31).decompressobj()
        self._input = b""
        self.eof, self.needs_input, self.unused_data = False, True, b""

    def decompress(self, data: bytes, _most: int) -> bytes:
        data = self._input + data
        unpacked, self._input = self._frame.decompress(data[: self._SIP]), data[self._SIP :]
        self.eof, self.needs_input = self._frame.eof, not self._input
        self.unused_data = self._frame.unused_data + self._input if self.eof else b""
        return unpacked


class _Utf16:
    """What PowerShell's `>` makes of a text file, as UTF-8."""

    needs_input, unused_data = True, b""

    def __init__(self) -> None:
        self._decode = codecs.getincrementaldecoder("utf-16")("replace").decode
        self.eof = False

    def decompress(self, data: bytes, _most: int) -> bytes:
        self.eof = not data
        return self._decode(data).encode()


class Packing(NamedTuple):
    suffix: str
    magic: bytes
    decompressor: Callable[[], Any]


PACKINGS = (
    Packing(".gz", b"\x1f\x8b\x08", partial(igzip_lib.IgzipDecompressor, flag=igzip_lib.DECOMP_GZIP)),
    Packing(".zst", b"\x28\xb5\x2f\xfd", _Zstandard),
    Packing(".xz", b"\xfd7zXZ\x00", lzma.LZMADecompressor),
    Packing(".bz2", b"BZh", bz2.BZ2Decompressor),
)
_TRANSCODINGS = (Packing("", codecs.BOM_UTF16_LE, _Utf16), Packing("", codecs.BOM_UTF16_BE, _Utf16))


def packing_of(file: BinaryIO) -> Packing | None:
    file.seek(0)
    head = file.read(8)
    return next((packing for packing in PACKINGS + _TRANSCODINGS if head.startswith(packing.magic)), None)


class _Chunk(NamedTuple):
    place: Place
    data: bytes
    following: Place
    is_last: bool
    """Of its member."""


class Stream:
    """Reading raises `DamageError` where the compression fails, until `recover` is called."""

    _chunk: _Chunk
    _at: int

    def __init__(self, file: BinaryIO, packing: Packing | None, start: Place = Place()) -> None:  # noqa: B008
        self._file = file
        self._packing = packing
        self._source = _Source(file)
        self._restart(start)

    @property
    def place(self) -> Place:
        """That of the next byte."""
        place, data, following, _ = self._chunk
        if self._at == len(data):
            return following
        return Place(place.offset, place.within + self._at) if self._packing else Place(place.offset + self._at)

    @property
    def reached(self) -> int:
        """How far the file has been read."""
        return self._source.reached

    def peek(self, size: int) -> bytes:
        """The next bytes of this member: fewer only at its end."""
        while len(self._chunk.data) - self._at < size and not self._chunk.is_last:
            place, rest = self.place, self._chunk.data[self._at :]
            if not self._advance():
                break
            self._chunk = self._chunk._replace(place=place, data=rest + self._chunk.data)
        return self._chunk.data[self._at : self._at + size]

    def has_more(self) -> bool:
        while self._at == len(self._chunk.data):
            if not self._advance():
                return False
        return True

    def read(self, size: int) -> bytes:
        return b"".join(self._take(size))

    def view(self, size: int) -> memoryview:
        """As `read`, but mostly without a copy."""
        if (end := self._at + size) > len(data := self._chunk.data):
            return memoryview(self.read(size))
        self._at = end
        return memoryview(data)[end - size : end]

    def skip(self, size: int) -> int:
        if self._at + size > len(self._chunk.data):
            return sum(map(len, self._take(size)))
        self._at += size
        return size

    def read_through(self, mark: bytes, most: int) -> bytes:
        """Up to and with the next `mark`, which is one byte; without it at the end, or after `most` bytes."""
        parts = []
        while most and self.has_more():
            data = self._chunk.data
            end = data.find(mark, self._at, self._at + most) + 1
            parts.append(data[self._at : end or self._at + most])
            self._at += len(parts[-1])
            most = 0 if end else most - len(parts[-1])
        return b"".join(parts)

    def recover(self, record: Place, opening: re.Pattern[bytes]) -> None:
        """Move to the next record that begins with `opening`, after the one at `record` has failed."""
        # A wrong length may have swallowed good records. Deep in one member, going back would cost too much.
        if record.within < CHUNK_BYTES:
            self._restart(Place(record.offset, record.within + 1) if self._packing else Place(record.offset + 1))
        try:
            while self.has_more():
                window = self.peek(_SEARCH_BYTES)
                if found := opening.search(window):
                    self.skip(found.start())
                    return
                self.skip(len(window) if len(window) < _SEARCH_BYTES else _SEARCH_BYTES - 64)
        except DamageError:
            end = self._file.seek(0, 2)
            self._restart(Place(next_start(self._file, self._packing, opening, self._source.member + 1, end) or end))

    def _restart(self, start: Place) -> None:
        self._chunk, self._at = _Chunk(start, b"", start, is_last=False), 0
        self._damage: DamageError | None = None
        self._chunks = (
            _ahead(self._source.unpacked(self._packing, start)) if self._packing else self._source.plain(start.offset)
        )

    def _advance(self) -> bool:
        if self._damage:
            raise self._damage
        try:
            self._chunk, self._at = next(self._chunks), 0
        except StopIteration:
            return False
        except DamageError as damage:
            self._damage = damage
            raise
        return True

    def _take(self, size: int) -> Iterator[bytes]:
        while size and self.has_more():
            part = self._chunk.data[self._at : self._at + size]
            self._at += len(part)
            size -= len(part)
            yield part


class _Source:
    """Makes a stream's chunks. If its generators referred to the stream, their buffers would outlive it."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.member = self.reached = 0

    def plain(self, offset: int) -> Iterator[_Chunk]:
        while data := self._read_at(offset, CHUNK_BYTES):
            yield _Chunk(Place(offset), data, Place(offset := offset + len(data)), is_last=False)

    def unpacked(self, packing: Packing, start: Place) -> Iterator[_Chunk]:
        offset, unwanted = start
        while feed := self._read_at(offset, _FEED_BYTES):
            self.member, member, within, is_cut = offset, packing.decompressor(), 0, False
            while not member.eof:
                parts, size = [], 0
                while size < CHUNK_BYTES and not (member.eof or is_cut):
                    if not feed and member.needs_input:
                        feed = self._read_at(offset, _FEED_BYTES)
                    parts.append(_decompress(member, feed))
                    is_cut = not (feed or parts[-1] or member.eof) and member.needs_input and self._ends_at(offset)
                    size, offset, feed = size + len(parts[-1]), offset + len(feed), b""
                following = Place(self.member, within + size)
                if member.eof:
                    following = Place(offset := offset - len(member.unused_data))
                if (passed := min(unwanted, size)) < size or member.eof:
                    data = b"".join(parts)[passed:]
                    yield _Chunk(Place(self.member, within + passed), data, following, member.eof or is_cut)
                if is_cut:
                    raise DamageError(cut=True)
                within, unwanted = within + size, unwanted - passed

    def _read_at(self, offset: int, size: int) -> bytes:
        self._file.seek(offset)
        data = self._file.read(size)
        self.reached = offset + len(data)
        return data

    def _ends_at(self, offset: int) -> bool:
        return not self._read_at(offset, 1)


def _ahead(chunks: Iterator[_Chunk]) -> Iterator[_Chunk]:
    """Unpacking several members in a row is a tenth faster. An error still comes after what lay before it."""
    ready: list[_Chunk] = []
    try:
        for chunk in chunks:
            ready.append(chunk)
            if len(ready) == _CHUNKS_AHEAD:
                yield from ready
                ready.clear()
    except Exception:
        yield from ready
        raise
    yield from ready


def _decompress(member: Any, feed: bytes) -> bytes:
    try:
        unpacked: bytes = member.decompress(feed, _CALL_BYTES)
    except _CODEC_ERRORS as error:
        raise DamageError from error
    return unpacked


def next_start(file: BinaryIO, packing: Packing | None, opening: re.Pattern[bytes], start: int, end: int) -> int | None:
    """The first offset in a range where a member, or a line of a plain file, begins with `opening`. `start` > 0."""
    mark, lead = (packing.magic, 0) if packing else (b"\n", 1)
    for at in range(start - lead, end - lead, _SEARCH_BYTES):
        file.seek(at)
        window = file.read(_SEARCH_BYTES + 64)
        for found in re.finditer(re.escape(mark), window):
            if found.start() >= _SEARCH_BYTES or (offset := at + found.start() + lead) >= end:
                break
            with suppress(DamageError):
                if opening.match(Stream(file, packing, Place(offset)).peek(64) if packing else window[found.end() :]):
                    return offset
    return None
