"""The one function that every worker runs, in this process, in another, or on a cluster."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from threading import Event
from typing import Any

from inkherd.analysis.prefilter import Prefilter
from inkherd.errors import InkherdError, cannot_read
from inkherd.intake.analysts import analyse_safely
from inkherd.mine.job import Draft, Item, Job, Piece, Problem, Read
from inkherd.mine.remote import HostClosedError, StoppedError
from inkherd.model import Capture, Page

STEP_SECONDS = 2.0
STEP_BYTES = 1 << 20
"""A step ends when it has run this long or found this much, so that memory is bounded and a kill loses little."""
_ITEM_BYTES = 1024
_BATCH = 16
_PAUSED_READERS = 4

_paused: dict[tuple[bytes, str], Iterator[Read]] = {}
"""Readers that wait for their piece's next step. A worker that has none opens the piece again, which is only slower."""


@dataclass
class Step:
    position: Any
    share: float = 0.0
    seconds: float = 0.0
    """Of the processor: waiting for a busy one, or for a server, is no reason to start more workers."""
    finished: bool = False
    found: list[tuple[Capture, Page]] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)
    failure: str | None = None
    """Why the rest of the piece cannot be read now."""
    host_closed: bool = False


def take_step(key: bytes, piece: Piece, position: Any, job: Job, stop: Event | None = None) -> Step:
    """Read on from a position. `key` stands for this piece in this run."""
    stop = stop or Event()
    reader = _paused.pop((key, repr(position)), None) or piece.read(position, job, stop)
    step, began, deadline = Step(position), time.thread_time(), time.monotonic() + STEP_SECONDS
    sieve = _Sieve(step, job)
    try:
        for item, step.position, step.share in reader:
            sieve.add(item)
            if sieve.held_bytes >= STEP_BYTES or time.monotonic() >= deadline or stop.is_set():
                _paused[key, repr(step.position)] = reader
                for stale in list(_paused)[:-_PAUSED_READERS]:
                    _paused.pop(stale, None)
                break
        else:
            step.finished = True
    except InkherdError as error:
        step.failure, step.host_closed = str(error), isinstance(error, HostClosedError)
    except OSError as error:
        step.failure = cannot_read(error, piece.name)
    except StoppedError:
        pass
    sieve.finish()
    step.seconds = time.thread_time() - began
    return step


def close_readers() -> None:
    _paused.clear()


class _Sieve:
    """Sorts items into a step. Each stage takes several at a time, which keeps its code in the processor's caches."""

    def __init__(self, step: Step, job: Job) -> None:
        self._step, self._job = step, job
        self._prefilter = Prefilter(job.goal.languages, job.settings)
        self._untested: list[Capture | Draft] = []
        self._passed: list[Capture | Draft] = []
        self.held_bytes = 0

    def add(self, item: Item) -> None:
        if isinstance(item, str):
            self._step.skipped[item] += 1
        elif isinstance(item, Problem):
            self._step.problems.append(item.message)
            self.held_bytes += _ITEM_BYTES
        else:
            self._untested.append(item)
            self.held_bytes += len(item.body) + _ITEM_BYTES
            if len(self._untested) >= _BATCH or self.held_bytes >= STEP_BYTES:
                self._test()

    def finish(self) -> None:
        self._test()
        for item in self._passed:
            if not (capture := item.capture() if isinstance(item, Draft) else item):
                self._step.skipped["bad-url"] += 1
            elif reason := self._job.goal.why_not(page := analyse_safely(capture, self._job.settings)):
                self._step.skipped[reason] += 1
            else:
                self._step.found.append((capture, replace(page, links=())))

    def _test(self) -> None:
        for item in self._untested:
            if reason := self._prefilter.why_skip(item.body, item.content_type):
                self._step.skipped[reason] += 1
                self.held_bytes -= len(item.body) + _ITEM_BYTES
            else:
                self._passed.append(item)
        self._untested.clear()
