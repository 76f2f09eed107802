"""Run `analyse` here while one core is enough, on several when it is not, and apart for a page that once killed us."""

import mmap
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

from inkherd.analysis import Settings, analyse
from inkherd.errors import InkherdError
from inkherd.model import Capture, Page

MARKER_NAME = "analysing"
MARKER_BYTES = 4096
MOST_SUSPECTS = 200
MOST_WORKERS = 32
START_SECONDS = 120
IDLE_SECONDS = 60
PATIENCE_SECONDS = 30
"""How long a page may take in a process of its own before it is set aside."""
BUSY_SECONDS = 10
"""Starting workers costs about a second each, so one core must have been full for this long."""
BUSY_SHARE = 0.9
BATCH = 16

Ticket = TypeVar("Ticket")
_worker_settings: list[Settings] = []


class _Suspects:
    """The pages that were being analysed when a run died.

    The URL in hand stands at the head of a mapped file, which outlives a crash or a kill. Earlier ones follow it.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        held = path.read_bytes() if path.exists() else b""
        names = [*held[MARKER_BYTES:].splitlines(), held.partition(b"\0")[0]]
        self.urls = dict.fromkeys(filter(None, names[-MOST_SUSPECTS:]))
        self._save()
        with path.open("r+b") as file:
            self._marker = mmap.mmap(file.fileno(), MARKER_BYTES)

    def mark(self, url: bytes) -> None:
        self._marker[: len(url) + 1] = url + b"\0"

    def close(self) -> None:
        self._marker.close()
        self._save()

    def _save(self) -> None:
        self._path.write_bytes(bytes(MARKER_BYTES) + b"\n".join(self.urls))


class Analysts(Generic[Ticket]):
    """Gives the same pages however many processes work. `workers` is the most to use; None means as many as pay."""

    def __init__(self, folder: Path, settings: Settings, *, workers: int | None = None) -> None:
        self._settings = settings
        self._workers = workers and min(workers, MOST_WORKERS)
        self._suspects = _Suspects(folder / MARKER_NAME)
        self._wary = False
        """A page has proved fatal. Others like it are likely, so no more are analysed in this process."""
        self._pool: Any = None
        self._since = (time.monotonic(), time.process_time())
        self._waiting: list[tuple[Ticket, Capture]] = []
        self._sent: deque[tuple[list[tuple[Ticket, Capture]], Future[list[Page]], float]] = deque()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._close_pool()
        self._suspects.close()

    def __len__(self) -> int:
        return len(self._waiting) + sum(len(batch) for batch, _, _ in self._sent)

    def submit(self, ticket: Ticket, capture: Capture) -> None:
        self._waiting.append((ticket, capture))

    def finished(self, *, wait: bool = False) -> list[tuple[Ticket, Page]]:
        """The pages that are ready, in the order submitted. With `wait`, at least one batch if any is pending."""
        waiting, self._waiting = self._waiting, []
        if not self._spread():
            return [(ticket, self._here(capture)) for ticket, capture in waiting]
        for start in range(0, len(waiting), BATCH):
            batch = waiting[start : start + BATCH]
            self._sent.append((batch, self._send([capture for _, capture in batch]), time.monotonic()))
        done: list[tuple[Ticket, Page]] = []
        while self._sent:
            batch, future, sent_at = self._sent[0]
            if not (future.done() or (wait and not done) or time.monotonic() - sent_at > PATIENCE_SECONDS):
                break
            self._sent.popleft()
            done += zip((ticket for ticket, _ in batch), self._receive(future, [c for _, c in batch]), strict=True)
        return done

    def _spread(self) -> bool:
        if self._wary or self._pool or self._sent:
            return True
        if self._workers:
            return self._workers > 1
        if (seconds := time.monotonic() - self._since[0]) < BUSY_SECONDS:
            return False
        now = (time.monotonic(), time.process_time())
        busy, self._since = now[1] - self._since[1] > BUSY_SHARE * seconds, now
        if busy:
            from loky import cpu_count

            # This process fetches and stores, which keeps up with about three analysts.
            self._workers = min(cpu_count(), 4)
        return (self._workers or 1) > 1

    def _here(self, capture: Capture) -> Page:
        url = capture.url.encode("utf-8", "replace")[: MARKER_BYTES - 1]
        if self._wary or url in self._suspects.urls:
            page = self._apart(capture)
            if not self._wary:
                del self._suspects.urls[url]
                self._close_pool()
            return page
        self._suspects.mark(url)
        page = analyse_safely(capture, self._settings)
        self._suspects.mark(b"")
        return page

    def _send(self, captures: list[Capture]) -> Future[list[Page]]:
        if not self._pool:
            self._open_pool()
        try:
            future: Future[list[Page]] = self._pool.submit(_analyse_all, captures)
        except BrokenExecutor:
            self._close_pool()
            return self._send(captures)
        return future

    def _receive(self, future: Future[list[Page]], captures: list[Capture]) -> list[Page]:
        try:
            return future.result(PATIENCE_SECONDS)
        except (RuntimeError, TimeoutError):  # A worker died or hangs: find the page that did it.
            self._close_pool()
            return [self._apart(capture) for capture in captures]

    def _apart(self, capture: Capture) -> Page:
        try:
            return self._send([capture]).result(PATIENCE_SECONDS)[0]
        except (RuntimeError, TimeoutError):
            self._close_pool()
            self._wary = True
            return _set_aside(capture)

    def _open_pool(self) -> None:
        from loky import ProcessPoolExecutor

        try:
            self._pool = ProcessPoolExecutor(
                self._workers or 1,
                timeout=IDLE_SECONDS,
                initializer=_start_worker,
                initargs=(self._settings, os.getpid()),
            )
            with _deaf_to_interrupts():
                started = self._pool.submit(_analyse_all, [])
            started.result(START_SECONDS)  # No page may be blamed for a worker that cannot even start.
        except (RuntimeError, OSError) as error:
            raise InkherdError("A worker process cannot be started: free some memory, or use --workers 1.") from error

    def _close_pool(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.shutdown(kill_workers=True)


def analyse_safely(capture: Capture, settings: Settings) -> Page:
    try:
        return analyse(capture, settings)
    except Exception:  # noqa: BLE001 - One page must not end a week's run; its reason is recorded and counted.
        return _set_aside(capture)


def _set_aside(capture: Capture) -> Page:
    return Page(capture.url, "other", refusal="breaks-parser")


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """Workers that are started meanwhile inherit this, so that Ctrl-C cannot break them while they load."""
    before = signal.getsignal(signal.SIGINT) if threading.current_thread() is threading.main_thread() else None
    if before:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        if before:
            signal.signal(signal.SIGINT, before)


def _end_with(parent: int) -> None:
    """A worker whose run was killed would wait for ever to hand over its pages."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def serve_parent(parent: int) -> None:
    """In a worker: leave Ctrl-C to the parent, and end when it does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":  # Elsewhere a launcher may stand between the two, and idle workers leave by themselves.
        threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _start_worker(settings: Settings, parent: int) -> None:
    serve_parent(parent)
    _worker_settings.append(settings)


def _analyse_all(captures: list[Capture]) -> list[Page]:
    return [analyse_safely(capture, _worker_settings[0]) for capture in captures]
