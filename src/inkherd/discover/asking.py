"""Put questions to engines side by side, one at a time to each, and rest those that fail or refuse."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from urllib.parse import quote_plus

from inkherd.crawl import politeness
from inkherd.discover.planning import Question
from inkherd.discover.problems import Problems
from inkherd.discover.sources import Answer, Blocked, Engine, Misconfigured, Trouble
from inkherd.net import Fetcher, Network, Response
from inkherd.store import Collection

RESTS = "engine_rests"
"""The note of blocked engines: when each may be asked again, how often in a row it has refused, and why."""
LONGEST_MESSAGE = 300


@dataclass(eq=False)
class Line:
    """One engine, and how this run stands with it."""

    engine: Engine
    network: Network
    requests_left: int
    due: float = 0.0
    failures: int = 0
    closed: bool = False
    waiting: deque[Question] = field(default_factory=deque)

    @property
    def is_open(self) -> bool:
        return not self.closed and self.requests_left > 0


class Asker:
    def __init__(self, collection: Collection, delay: float, must_stop: Callable[[], bool], problems: Problems) -> None:
        self._collection = collection
        self._delay = delay
        self._must_stop = must_stop
        self._problems = problems
        self._rests: dict[str, tuple[float, int, str]] = collection.note(RESTS, {})

    def open(self, engine: Engine, network: Network, most_requests: int | None) -> Line:
        line = Line(engine, network, engine.allowance if most_requests is None else most_requests)
        until, _, why = self._rests.get(engine.name, (0.0, 0, ""))
        if until > time.time():
            self._close(line, f"resting for another {_minutes(until - time.time())}, as {why}")
        return line

    def ask(self, lines: Sequence[Line]) -> Iterator[tuple[Line, Question, Answer]]:
        """Answers to the lines' waiting questions as they come. The caller may add questions meanwhile."""
        with ExitStack() as resources:
            networks = {line.network for line in lines}
            pools = {network: resources.enter_context(Fetcher[Line](network)) for network in networks}
            busy: set[Line] = set()
            while not self._must_stop() and (busy or any(line.waiting and line.is_open for line in lines)):
                for line in lines:
                    if line.waiting and line.is_open and line not in busy and line.due <= time.time():
                        busy.add(line)
                        line.requests_left -= 1
                        question = line.waiting[0]
                        pools[line.network].start(line.engine.request(question.query, question.cursor), line)
                for line, response in (done for pool in pools.values() for done in pool.finished(0.01)):
                    busy.remove(line)
                    if (answer := self._read(line, response)) is not None:
                        yield line, line.waiting.popleft(), answer
        for line in lines:
            if line.waiting and not line.requests_left and not line.closed:
                self._close(line, "it has had this run's requests and may have more to give (--max-queries)")
            line.waiting.clear()

    def _read(self, line: Line, response: Response) -> Answer | None:
        engine, now = line.engine, time.time()
        line.due = now + self._delay
        try:
            answer = engine.read(response, line.waiting[0].cursor)
        except Trouble as trouble:
            why = _without(engine.secret, str(trouble))[:LONGEST_MESSAGE]
            self._take_trouble(line, trouble, why, response.retry_after(now) or 0.0)
            return None
        line.failures = 0
        if self._rests.pop(engine.name, None):
            self._collection.set_note(RESTS, self._rests)
        return answer._replace(hits=tuple(url for url in answer.hits if _without(engine.secret, url) == url))

    def _take_trouble(self, line: Line, trouble: Trouble, why: str, retry_after: float) -> None:
        line.failures += 1
        if isinstance(trouble, Blocked) or retry_after:
            refusals = self._rests.get(line.engine.name, (0.0, 0, ""))[1]
            usual = trouble.seconds * 2 ** min(refusals, 10) if isinstance(trouble, Blocked) else 0.0
            seconds = min(max(usual, retry_after), politeness.LONGEST_REST)
            self._rests[line.engine.name] = time.time() + seconds, refusals + 1, why
            self._collection.set_note(RESTS, self._rests)
            self._collection.commit()
            self._close(line, f"rested for {_minutes(seconds)}, as {why}")
        elif isinstance(trouble, Misconfigured):
            self._close(line, why)
        elif line.failures >= politeness.MOST_TRIES:
            self._close(line, f"rested until the next run, after {line.failures} failures in a row: {why}")
        else:
            # Another question comes first, in case this one is the cause.
            line.waiting.rotate(-1)
            line.due = max(line.due, time.time() + politeness.FIRST_REST * line.failures)

    def _close(self, line: Line, what: str) -> None:
        line.closed = True
        self._problems.add(line.engine.name, what)


def _without(secret: str, text: str) -> str:
    """A service may quote the request in its reply."""
    return text.replace(secret, "[key]").replace(quote_plus(secret), "[key]") if secret else text


def _minutes(seconds: float) -> str:
    minutes = math.ceil(seconds / 60)
    return f"{minutes} minute{'s' * (minutes != 1)}"
