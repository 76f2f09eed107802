"""Run `analyse` here while one core is enough, on several when it is not, and apart for a page that once killed us."""

import os
import time
from collections import deque
from concurrent.futures import BrokenExecutor, Future
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

from inkherd.analysis import Settings, analyse
from inkherd.errors import InkherdError
from inkherd.intake.suspects import MARKER_BYTES, MARKER_NAME, Suspects
from inkherd.intake.workers import MOST_WORKERS, deaf_to_interrupts, serve_parent
from inkherd.model import Capture, Page

START_SECONDS = 120
IDLE_SECONDS = 60
PATIENCE_SECONDS = 30
"""How long a page may take in a process of its own before it is set aside."""
BUSY_SECONDS = 30
"""A worker costs seconds to start and to fill its caches, and 100 MB, so one core must have been full for this long."""
MOST_USEFUL_WORKERS = 3
"""This process fetches and stores, which keeps up with about so many."""
BUSY_SHARE = 0.9
BATCH = 16

Ticket = TypeVar("Ticket")
_worker_settings: list[Settings] = []


class Analysts(Generic[Ticket]):
    """Gives the same pages however many processes work. `workers` is the most to use; None means as many as pay."""

    def __init__(self, folder: Path, settings: Settings, *, workers: int | None = None) -> None:
        self._settings = settings
        self._workers = workers and min(workers, MOST_WORKERS)
        self._spreads = (workers or 1) > 1
        self._suspects = Suspects(folder / MARKER_NAME)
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
        if self._wary or self._spreads or self._sent:
            return True
        if self._workers:
            return False
        if (seconds := time.monotonic() - self._since[0]) < BUSY_SECONDS:
            return False
        now = (time.monotonic(), time.process_time())
        busy, self._since = now[1] - self._since[1] > BUSY_SHARE * seconds, now
        if busy:
            from loky import cpu_count

            self._workers = min(cpu_count() - 1, MOST_USEFUL_WORKERS)
            self._spreads = self._workers > 0
        return self._spreads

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
            with deaf_to_interrupts():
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


def _start_worker(settings: Settings, parent: int) -> None:
    serve_parent(parent)
    _worker_settings.append(settings)


def _analyse_all(captures: list[Capture]) -> list[Page]:
    return [analyse_safely(capture, _worker_settings[0]) for capture in captures]
