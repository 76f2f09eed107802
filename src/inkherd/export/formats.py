"""The formats of an export: their names, their file endings, and how each is written."""

import zlib
from collections.abc import Iterable
from typing import Any, BinaryIO, NamedTuple

import zstandard

from inkherd import jsonl
from inkherd.errors import InkherdError
from inkherd.export.fields import record_of
from inkherd.model import Document
from inkherd.store import Collection

ENDINGS = {"jsonl": (".jsonl", ".ndjson", ".json"), "parquet": (".parquet",), "text": (".txt",), "warc": (".warc",)}
COMPRESSED_ENDINGS = {"gzip": (".gz", ".gzip"), "zstd": (".zst", ".zstd")}
_OTHER_PACKINGS = (".zip", ".bz2", ".xz", ".7z", ".tar", ".tgz")
_GZIP_LEVEL = 4


class Format(NamedTuple):
    name: str
    compression: str | None

    @property
    def ending(self) -> str:
        """Parquet is compressed inside."""
        packed = self.compression and self.name != "parquet"
        return ENDINGS[self.name][0] + (COMPRESSED_ENDINGS[str(self.compression)][0] if packed else "")


def choose(name: str | None, compression: str | None, file_name: str = "") -> Format:
    """What was asked for, completed from the file's name, which must not say something else."""
    for given, choices in ((name, ENDINGS), (compression, COMPRESSED_ENDINGS)):
        if given and given not in choices:
            raise InkherdError(f'Cannot write "{given}": choose from {", ".join(choices)}.')
    lower = file_name.lower()
    packed = next((packing for packing, ends in COMPRESSED_ENDINGS.items() if lower.endswith(ends)), None)
    stem = lower.rpartition(".")[0] if packed else lower
    named = next((kind for kind, ends in ENDINGS.items() if stem.endswith(ends)), None)
    if lower.endswith(_OTHER_PACKINGS) or ("." in stem and not (named or name)):
        raise InkherdError(
            f"{file_name} is no kind of file that export writes: "
            "end it in .parquet, or in .jsonl, .txt or .warc with or without .gz or .zst."
        )
    chosen = Format(name or named or "jsonl", compression or packed)
    packed_as_named = not packed if chosen.name == "parquet" else chosen.compression == packed or not (packed or named)
    if named not in (None, chosen.name) or not packed_as_named:
        raise InkherdError(f"{file_name} is a misleading name for this format: end it in {chosen.ending}.")
    return chosen


def write(documents: Iterable[Document], stream: BinaryIO, chosen: Format, collection: Collection) -> None:
    if chosen.name == "parquet":
        from inkherd.export import parquet

        parquet.write(map(record_of, documents), stream, chosen.compression)
    elif chosen.name == "warc":
        from inkherd.export import warc

        # Each record is compressed alone, so that an index can point into the file.
        for record in warc.records(collection.pages.capture(document.id) for document in documents):
            _pack([record], stream, chosen.compression)
    elif chosen.name == "text":
        _pack((f"{each.text or each.original_text}\n\n".encode() for each in documents), stream, chosen.compression)
    else:
        _pack(map(jsonl.line, map(record_of, documents)), stream, chosen.compression)


def _pack(chunks: Iterable[bytes], stream: BinaryIO, compression: str | None) -> None:
    if compression is None:
        stream.writelines(chunks)
        return
    packer: Any = (
        zlib.compressobj(_GZIP_LEVEL, wbits=31)
        if compression == "gzip"
        else zstandard.ZstdCompressor(write_checksum=True).compressobj()
    )
    stream.writelines(map(packer.compress, chunks))
    stream.write(packer.flush())
