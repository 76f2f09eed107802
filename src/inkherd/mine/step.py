"""The one function that every worker runs, in this process, in another, or on a cluster."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from threading import Event
from typing import Any

from inkherd.analysis.prefilter import Prefilter
from inkherd.errors import InkherdError
from inkherd.intake.analysts import analyse_safely
from inkherd.mine.inputs import cannot_read
from inkherd.mine.job import Draft, Item, Job, Piece, Problem, Read
from inkherd.mine.remote import HostClosedError, StoppedError
from inkherd.model import Capture, Page

STEP_SECONDS = 2.0
STEP_BYTES = 2 << 20
"""A step ends when it has run this long or found this much, so that memory is bounded and a kill loses little."""
_PAGE_BYTES = 1024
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
    prefilter = Prefilter(job.goal.languages, job.settings)
    step, size, deadline = Step(position), 0, time.monotonic() + STEP_SECONDS
    began = time.thread_time()
    try:
        for item, step.position, step.share in reader:
            size += _take(item, step, prefilter, job)
            if size >= STEP_BYTES or time.monotonic() >= deadline or stop.is_set():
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
    step.seconds = time.thread_time() - began
    return step


def close_readers() -> None:
    _paused.clear()


def _take(item: Item, step: Step, prefilter: Prefilter, job: Job) -> int:
    """Gives the bytes that it adds to the step."""
    if isinstance(item, Problem):
        step.problems.append(item.message)
        return len(item.message)
    found = item if isinstance(item, str) else prefilter.why_skip(item.body, item.content_type) or _analysed(item, job)
    if isinstance(found, str):
        step.skipped[found] += 1
        return 0
    step.found.append(found)
    return len(found[0].body) + _PAGE_BYTES


def _analysed(item: Capture | Draft, job: Job) -> tuple[Capture, Page] | str:
    if not (capture := item.capture() if isinstance(item, Draft) else item):
        return "bad-url"
    page = analyse_safely(capture, job.settings)
    return job.goal.why_not(page) or (capture, replace(page, links=()))
