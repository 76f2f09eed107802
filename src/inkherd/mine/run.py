"""Hand pieces to a crew, and store what each step finds together with the mark of how far it came."""

import hashlib
import os
import time
from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Future, wait
from dataclasses import dataclass, field, replace
from threading import Event

from inkherd import urls
from inkherd.analysis import VERSION
from inkherd.intake.settings import remembered
from inkherd.mine.crews import Crew
from inkherd.mine.job import Job, Piece
from inkherd.mine.step import Step
from inkherd.store import Collection
from inkherd.store.mined import Mark, commit_mark, mark_of

PROBLEMS_PER_PIECE = 20
_TRIES = 3
_POLL_SECONDS = 0.5
_SAMPLE_SECONDS = 2.0
"""The first steps mostly load tables and models, and say little of the pace."""


@dataclass
class Report:
    """This run so far."""

    stored: Counter[str] = field(default_factory=Counter)
    """Wanted pages, by what the store made of them."""
    skipped: Counter[str] = field(default_factory=Counter)
    """All other pages, by reason."""
    problems: list[str] = field(default_factory=list)
    """What could not be read, in this run or in the earlier ones that it continues."""
    share: float = 0.0
    """Roughly how much of the input is behind us."""
    seconds: float = 0.0
    resumed: bool = False
    """Earlier runs had read some of the input."""
    unfinished: bool = False
    """Some is left, which the same call would try again."""

    @property
    def read(self) -> int:
        return self.stored.total() + self.skipped.total()

    @property
    def added(self) -> int:
        return self.stored["new"] + self.stored["copy"]


@dataclass
class _Task:
    piece: Piece
    key: bytes
    mark: Mark
    share: float = 0.0
    lane: Hashable = None
    deaths: int = 0


class Run:
    def __init__(
        self, collection: Collection, job: Job, stop: Event, on_progress: Callable[[Report], None], *, again: bool
    ) -> None:
        self.report = Report()
        self.weight = 0
        """That of the whole input."""
        self._collection, self._job, self._stop, self._on_progress = collection, job, stop, on_progress
        self._again = again
        self._sought = hashlib.sha256(repr((VERSION, job.goal, job.columns, remembered(collection))).encode())
        self._name = os.urandom(8)
        self._said: set[str] = set()
        self._closed_hosts: set[str] = set()
        self._began = time.monotonic()
        self._behind = self._worked_weight = self._worked_seconds = 0.0

    def note_problem(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            self.report.problems.append(message)

    def work(self, pieces: Iterator[Piece], crew: Crew) -> None:
        fresh, begun = self._tasks(pieces), deque[_Task]()
        running: dict[Future[Step], _Task] = {}
        has_more = True
        while (has_more or begun or running) and not self._stop.is_set():
            lanes = crew.lanes(self._seconds_left())
            job, busy = replace(self._job, readers=len(lanes)), {task.lane for task in running.values()}
            for lane in [lane for lane in lanes if lane not in busy]:
                task = next((task for task in begun if task.lane == lane or task.lane not in lanes), None)
                if task:
                    begun.remove(task)
                elif not (task := next(fresh, None)):
                    has_more = False
                    continue
                task.lane = lane
                running[lanes[lane](self._name + task.key, task.piece, task.mark.position, job)] = task
            if not running and has_more:  # A cluster has lost all its workers.
                self._stop.wait(_POLL_SECONDS)
            wait(running, _POLL_SECONDS, FIRST_COMPLETED)
            for future in [future for future in running if future.done()]:
                if self._take(task := running.pop(future), future):
                    begun.append(task)
            self._tell()
        self.report.unfinished |= bool(has_more or begun or running)

    def _tasks(self, pieces: Iterator[Piece]) -> Iterator[_Task]:
        for piece in pieces:
            digest = self._sought.copy()
            digest.update(ascii(piece).encode())
            mark = Mark() if self._again else mark_of(self._collection.database, digest.digest())
            self.report.resumed |= mark != Mark()
            for problem in mark.problems:
                self.note_problem(problem)
            if mark.finished or urls.host_of(piece.name) in self._closed_hosts:
                self._behind += piece.weight
            else:
                yield _Task(piece, digest.digest(), mark)

    def _take(self, task: _Task, future: Future[Step]) -> bool:
        """Says whether the piece has another step."""
        step = self._step_of(task, future)
        if step is None:
            return True
        for capture, page in step.found:
            self.report.stored[self._collection.pages.put(capture, page)] += 1
        step.found.clear()  # Its future lives on into the next step.
        self.report.skipped += step.skipped
        problems = (*task.mark.problems, *step.problems)
        if len(problems) > PROBLEMS_PER_PIECE:
            problems = (*problems[:PROBLEMS_PER_PIECE], f"{task.piece.name} has more faults than are listed.")
        task.mark = Mark(step.position, step.finished, problems)
        commit_mark(self._collection.database, task.key, task.mark)
        for problem in filter(None, (*problems, step.failure)):
            self.note_problem(problem)
        if step.host_closed:
            self._closed_hosts.add(urls.host_of(task.piece.name))
        self.report.unfinished |= step.failure is not None
        goes_on = not (step.finished or step.failure)
        self._advance(task, min(max(step.share, task.share), 1.0) if goes_on else 1.0, step.seconds)
        return goes_on

    def _step_of(self, task: _Task, future: Future[Step]) -> Step | None:
        """None if the worker died and the step deserves another try."""
        try:
            step = future.result()
        except Exception as error:
            # Dask's own classes cannot be imported without the extra.
            if not isinstance(error, BrokenExecutor | CancelledError) and "distributed" not in type(error).__module__:
                raise
            task.deaths += 1
            failure = f"Gave up on {task.piece.name} for this run: {_TRIES} workers died while reading it."
            return Step(task.mark.position, failure=failure) if task.deaths >= _TRIES else None
        task.deaths = 0
        return step

    def _advance(self, task: _Task, share: float, seconds: float) -> None:
        gained, task.share = (share - task.share) * task.piece.weight, share
        self._behind += gained
        self._worked_weight += gained
        self._worked_seconds += seconds

    def _seconds_left(self) -> float:
        if self._worked_seconds < _SAMPLE_SECONDS or not self._worked_weight:
            return 0.0
        return (self.weight - self._behind) * self._worked_seconds / self._worked_weight

    def _tell(self) -> None:
        self.report.share = min(1.0, round(self._behind / max(self.weight, 1), 6))
        self.report.seconds = time.monotonic() - self._began
        self._on_progress(self.report)
