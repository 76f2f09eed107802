"""A collection: a folder with one SQLite file that is the truth, and what is derived from it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from inkherd.errors import InkherdError
from inkherd.store import corpus, formats
from inkherd.store.corpus import Corpus
from inkherd.store.database import FILE_NAME, Database, explain, use_log
from inkherd.store.labels import Labels
from inkherd.store.pages import Pages

LOCK_NAME = "writer.lock"
_NOT_THE_USERS = (LOCK_NAME, "desktop.ini", "lost+found", "Thumbs.db")


class Collection:
    """Open one with `Collection.open`, and use it from one thread."""

    def __init__(self, folder: Path, database: Database, resources: ExitStack, *, catch_up: bool = True) -> None:
        self.folder = folder
        self.database = database
        self._resources = resources
        self._catch_up = catch_up

    @classmethod
    @contextmanager
    def open(
        cls, folder: str | os.PathLike[str], *, write: bool = False, create: bool = True, catch_up: bool = True
    ) -> Iterator[Self]:
        """Any number of readers may work beside the one writer, who creates the collection if need be.

        What is pending is committed when the block ends, unless it ends in an error. Readers may set labels.
        A reader that must never wait turns `catch_up` off, and sees the corpus as others last derived it.
        """
        folder = Path(folder)
        missing = InkherdError(f"There is no collection in {folder}: `inkherd crawl` or `inkherd mine` makes one.")
        if not (folder / FILE_NAME).is_file() and not (write and create):
            raise missing
        try:
            with ExitStack() as resources:
                if write:
                    resources.enter_context(_writer_lock(folder))
                database = Database(folder / FILE_NAME, is_writer=write)
                resources.enter_context(closing(database.connection))
                if formats.is_blank(database.connection):
                    if not (write and create):
                        raise missing
                    formats.create(database.connection)
                formats.verify_and_migrate(database.connection, folder)
                if write:
                    use_log(database.connection)  # A copy made by VACUUM INTO has lost it.
                    corpus.discard_if_ahead(folder, database.note("revision"))
                yield cls(folder, database, resources, catch_up=catch_up)
                database.commit()
        except sqlite3.Error as error:
            raise explain(error, folder) or error from None

    @cached_property
    def pages(self) -> Pages:
        return Pages(self.database, self.labels)

    @cached_property
    def labels(self) -> Labels:
        return Labels(self.database)

    @cached_property
    def corpus(self) -> Corpus:
        """Documents and sites, as of the last commit."""
        return self._resources.enter_context(closing(Corpus(self.folder, catch_up=self._catch_up)))

    def commit(self) -> None:
        self.database.commit()

    def note(self, name: str, default: Any = None) -> Any:
        """A small JSON value that a workflow keeps between runs."""
        return self.database.note(name, default)

    def set_note(self, name: str, value: object) -> None:
        """It commits together with the pages that are pending."""
        self.database.set_note(name, value)

    def attachments(self, kind: str) -> list[tuple[bytes, str]]:
        """The contents and file names of the user's files of one kind."""
        return self.database.read(
            "SELECT data, file_name FROM attachment WHERE kind = ? ORDER BY name", (kind,)
        ).fetchall()

    def attach(self, kind: str, name: str, file_name: str, data: bytes) -> None:
        self.database.write("INSERT OR REPLACE INTO attachment VALUES (?, ?, ?, ?)", (kind, name, file_name, data))

    def detach_all(self) -> None:
        self.database.write("DELETE FROM attachment")

    def has_writer(self) -> bool:
        """Whether another process is writing now."""
        try:
            with _writer_lock(self.folder):
                return False
        except InkherdError:
            return os.access(self.folder, os.W_OK)


@contextmanager
def _writer_lock(folder: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    # The wait outlasts a reader's `has_writer`.
    lock = FileLock(folder / LOCK_NAME, timeout=0.2)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        has_others = any(not path.name.startswith(".") and path.name not in _NOT_THE_USERS for path in folder.iterdir())
        if has_others and not (folder / FILE_NAME).exists():
            raise InkherdError(f"{folder} holds other files and no collection: name a new or empty folder.")
        lock.acquire()
    except Timeout:
        raise InkherdError(f"Another inkherd is writing to {folder}: wait for it, or stop it.") from None
    except FileExistsError:
        raise InkherdError(f"{folder} is a file, and a collection is a folder.") from None
    except OSError as error:
        raise InkherdError(f"Cannot write to {folder}: {error.strerror}.") from error
    try:
        yield
    finally:
        lock.release()
