"""The collection being served. One thread keeps what is derived up to date, so that requests only read."""

import logging
import os
import shutil
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self, cast

from flask import current_app, g

from inkherd.directory import reference
from inkherd.errors import InkherdError
from inkherd.search import Index
from inkherd.store import Collection, corpus, database
from inkherd.web.replies import NotReady
from inkherd.web.summary import Summary, summarise
from inkherd.web.wording import say

_START_SECONDS = 5.0
"""A small collection is ready before its address is announced."""
_PATIENCE_SECONDS = 1.5
"""How long a correction waits to show everywhere, and how long catching up goes unremarked."""
_POLL_SECONDS = 1.0
_REST_PER_SECOND = 3
"""Beside a crawl there is always more to do, and the crawl should keep most of the processor."""
_LONGEST_REST_SECONDS = 60


class Shelf:
    def __init__(self, folder: Path, index: Index) -> None:
        self.folder = folder
        self._index = index
        self._summary: Summary | None = None
        self._searchable = self._closed = False
        self._indexed = 0
        self._failure: str | None = None
        self._busy_since: float | None = None
        self._asked = self._answered = 0
        self._change = threading.Condition()

    @classmethod
    @contextmanager
    def open(cls, folder: Path) -> Iterator[Self]:
        with Collection.open(folder):
            pass  # It says what is wrong with a missing or foreign one.
        with _writable(folder) as workplace, Index(folder) as index:
            shelf = cls(workplace, index)
            keeper = threading.Thread(target=shelf._keep_up, name="inkherd-catch-up", daemon=True)
            keeper.start()
            try:
                shelf.refresh(wait=_START_SECONDS)
                yield shelf
            finally:
                with shelf._change:
                    shelf._closed = True
                    shelf._change.notify_all()
                keeper.join(_PATIENCE_SECONDS)  # What it leaves half done is safe, and is done again next time.

    @contextmanager
    def reading(self) -> Iterator[tuple[Collection, Summary]]:
        """A connection for one request: it costs a millisecond, and never outlives a rebuilt file."""
        with Collection.open(self.folder, catch_up=False) as collection:
            if not (self._summary and collection.corpus.version()):
                raise self._not_ready()
            since = self._busy_since
            g.behind = bool(self._failure or (since and time.monotonic() - since > _PATIENCE_SECONDS))
            yield collection, self._summary

    @property
    def index(self) -> Index:
        if not self._searchable:
            raise self._not_ready()
        return self._index

    def refresh(self, *, wait: float = _PATIENCE_SECONDS) -> None:
        """Catch up now, and wait a little for it."""
        with self._change:
            self._asked = asked = self._asked + 1
            self._change.notify_all()
            self._change.wait_for(lambda: self._answered >= asked, wait)

    def _not_ready(self) -> Exception:
        if self._failure:
            return InkherdError(self._failure)
        return NotReady(say("The collection is being indexed. Pages so far: {n}.", n=self._indexed))

    def _keep_up(self) -> None:
        while not self._closed:
            asked, began = self._asked, time.monotonic()
            self._busy_since = began
            try:
                self._catch_up()
                self._failure = None
            except Exception as error:
                if self._failure != (failure := str(error) or repr(error)):
                    logging.getLogger(__name__).warning("%s", failure, exc_info=not isinstance(error, InkherdError))
                self._failure = failure
            self._busy_since = None
            self._rest(asked, min(_POLL_SECONDS + _REST_PER_SECOND * (time.monotonic() - began), _LONGEST_REST_SECONDS))

    def _rest(self, answered: int, seconds: float) -> None:
        with self._change:
            self._answered = answered
            self._change.notify_all()
            self._change.wait_for(lambda: self._closed or self._asked > answered, seconds)

    def _catch_up(self) -> None:
        with Collection.open(self.folder, catch_up=False) as collection:
            self._summary = summarise(collection, self._summary)
            self._index.catch_up(collection, progress=self._count)
            self._searchable = True

    def _count(self, indexed: int) -> None:
        self._indexed = indexed


@contextmanager
def _writable(folder: Path) -> Iterator[Path]:
    """The folder, or for a read-only one a stand-in: links to its truth, beside a copy of what is derived from it."""
    if os.access(folder, os.W_OK):
        yield folder
        return
    with tempfile.TemporaryDirectory(prefix="inkherd-", ignore_cleanup_errors=True) as scratch:
        for name in (database.FILE_NAME, reference.FOLDER_NAME):
            Path(scratch, name).symlink_to((folder / name).resolve())
        with suppress(OSError):  # What cannot be copied is rebuilt.
            shutil.copyfile(folder / corpus.FILE_NAME, Path(scratch, corpus.FILE_NAME))
        yield Path(scratch)


def current_shelf() -> Shelf:
    return cast(Shelf, current_app.extensions["shelf"])
