"""Keep the index's files sound and up to date."""

import json
import os
import shutil
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import tantivy

from inkherd import languages
from inkherd.errors import InkherdError
from inkherd.search import fields, vocabulary
from inkherd.store.corpus import Corpus, Version

FOLDER_NAME = "index"
LOCK_NAME = "index.lock"
_META_NAME = "meta.json"
_CHECKED_NAME = "checked.txt"
_WRITER_BYTES = 200_000_000
_STATE_ID = 0
"""The entry that says what the index holds. It commits with the documents, so a kill cannot part them."""

Progress = Callable[[int], None]
"""Is told how many documents have been indexed so far."""


class Snapshot(NamedTuple):
    """The index as of one commit. It stays usable whatever happens to the files later."""

    searcher: tantivy.Searcher
    version: Version


@contextmanager
def home(folder: Path) -> Iterator[Path]:
    """Where a collection's index is kept. tantivy writes locks even to read, so a read-only one is copied."""
    if os.access(folder, os.W_OK) or not folder.is_dir():
        yield folder
        return
    with tempfile.TemporaryDirectory(prefix="inkherd-", ignore_cleanup_errors=True) as scratch:
        (copy := Path(scratch, FOLDER_NAME)).mkdir()
        with suppress(OSError):  # What cannot be copied is rebuilt.
            for file in (folder / FOLDER_NAME).iterdir():
                shutil.copyfile(file, copy / file.name)
        yield Path(scratch)


def discard(folder: str | os.PathLike[str]) -> None:
    """Delete a collection's index, so that the next search rebuilds it."""
    with _lock(Path(folder)):
        _delete(Path(folder, FOLDER_NAME))


def _lock(folder: Path) -> AbstractContextManager[object]:
    from filelock import FileLock

    return FileLock(folder / LOCK_NAME)


def _delete(path: Path) -> None:
    if path.is_dir():
        # Where open files cannot be deleted, the index is gone all the same once its list of them is.
        (path / _META_NAME).unlink(missing_ok=True)
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)


def load(folder: Path) -> Snapshot | None:
    """None if the index is missing, damaged or made with other keys, or if a writer has just replaced files."""
    try:
        if not _is_sound(folder / FOLDER_NAME):
            return None
        searcher = _open(folder).searcher()
        [(_, address)] = searcher.search(fields.among("id", [_STATE_ID]), 1).hits
        basis, *version = json.loads(searcher.doc(address)["state"][0])
    except (OSError, ValueError, LookupError, TypeError):
        return None
    return Snapshot(searcher, Version(*version)) if basis == _basis() else None


def update(folder: Path, corpus: Corpus, progress: Progress | None) -> Snapshot:
    """Index what has changed, or everything. Other processes that need the same wait, and find it done."""
    with _lock(folder):
        version, held = corpus.catch_up(), load(folder)
        if held and held.version == version:
            return held
        since = held.version.revision if held and _can_go_on(held.version, version, corpus) else 0
        if not since:
            _delete(folder / FOLDER_NAME)
            (folder / FOLDER_NAME).mkdir(exist_ok=True)
        try:
            _write(_open(folder, create=not since), corpus, since, version, progress)
        except ValueError as error:  # All that tantivy raises, for a full disk as for any other cause.
            raise InkherdError(f"The search index in {folder} cannot be written: {error}.") from error
        if not (written := load(folder)):
            raise InkherdError(f"The search index in {folder} cannot be read back: check the disk.")
        for name in (_META_NAME, ".managed.json"):  # tantivy makes these two for their owner alone.
            shutil.copymode(folder / FOLDER_NAME / _CHECKED_NAME, folder / FOLDER_NAME / name)
        return written


def _can_go_on(held: Version, version: Version, corpus: Corpus) -> bool:
    """Not after pages were erased: tantivy would only hide them, and their words must leave the files."""
    return (
        held.epoch == version.epoch
        and held < version
        and all(document or corpus.reason(page) != "deleted" for page, document in corpus.changes(held.revision))
    )


def _write(index: tantivy.Index, corpus: Corpus, since: int, version: Version, progress: Progress | None) -> None:
    writer = index.writer(_WRITER_BYTES, num_threads=1)
    try:
        for done, (document_id, document) in enumerate(corpus.changes(since), 1):
            if since:
                writer.delete_documents_by_term("id", document_id)
            if document:
                writer.add_document(fields.entry_of(document))
            if progress:
                progress(done)
        writer.delete_documents_by_term("id", _STATE_ID)
        state = {"id": _STATE_ID, "state": json.dumps([_basis(), *version])}
        writer.add_document(tantivy.Document.from_dict(state, fields.SCHEMA))
        writer.commit()
    finally:
        writer.wait_merging_threads()  # Also gives up tantivy's own lock.


def _open(folder: Path, *, create: bool = False) -> tantivy.Index:
    index = tantivy.Index(fields.SCHEMA, str(folder / FOLDER_NAME), reuse=not create)
    index.config_reader("manual")
    return index


def _basis() -> str:
    outlines = [f"{tag} {latin.VERSION}" for tag, latin in vocabulary.romanisations().items()]
    return " ".join([str(fields.LAYOUT), *languages.term_versions(), *outlines])


def _is_sound(path: Path) -> bool:
    """tantivy trusts its files, and may crash or answer wrongly on damaged ones. Each is checked when it changes."""
    segments = {
        entry["segment_id"].replace("-", "") for entry in json.loads((path / _META_NAME).read_bytes())["segments"]
    }
    files = {file: file.stat() for file in path.iterdir() if file.name.partition(".")[0] in segments}
    stamps = {f"{file.name} {stat.st_size} {stat.st_mtime_ns}": file for file, stat in files.items()}
    checked: list[str] = []
    with suppress(OSError, ValueError):
        checked = (path / _CHECKED_NAME).read_text("utf-8").split("\n")
    if unchecked := stamps.keys() - checked:
        if not all(_has_its_checksum(stamps[stamp]) for stamp in unchecked):
            return False
        (path / _CHECKED_NAME).write_text("\n".join(stamps), "utf-8")
    return True


def _has_its_checksum(file: Path) -> bool:
    """tantivy ends each file with JSON that holds the CRC of all before it, the JSON's length, and a magic number."""
    with file.open("rb") as stream:
        stream.seek(-8, os.SEEK_END)
        footer = int.from_bytes(stream.read(4), "little")
        length = stream.seek(-8 - footer, os.SEEK_END)
        expected, checksum = json.loads(stream.read(footer))["crc"], 0
        stream.seek(0)
        for start in range(0, length, 1 << 20):
            checksum = zlib.crc32(stream.read(min(1 << 20, length - start)), checksum)
    return bool(checksum == expected)
