"""Who takes the steps: this process, processes beside it, or the workers of a Dask cluster."""

import logging
import os
import time
from collections.abc import Callable, Hashable, Iterator, Mapping
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from functools import partial
from threading import Event
from typing import Any, Protocol

from inkherd import __version__
from inkherd.errors import InkherdError, needs_extra
from inkherd.intake.workers import MOST_WORKERS, serve_parent
from inkherd.mine.step import Step, close_readers, take_step

SECONDS_PER_PROCESS = 8.0
"""A process takes about a second to start, so it must have this much to do."""
IDLE_SECONDS = 10
CLUSTER_SECONDS = 30
_HERE = "here"

Submit = Callable[..., Future[Step]]
"""Takes the arguments of `take_step`."""


class Crew(Protocol):
    def lanes(self, seconds_left: float) -> Mapping[Hashable, Submit]:
        """The workers there are now, given an estimate of the work left. Each takes one step at a time."""


class Here:
    def __init__(self, stop: Event) -> None:
        self._stop = stop

    def lanes(self, seconds_left: float) -> Mapping[Hashable, Submit]:  # noqa: ARG002
        return {_HERE: self._submit}

    def _submit(self, *arguments: Any) -> Future[Step]:
        future = Future[Step]()
        future.set_result(take_step(*arguments, stop=self._stop))  # type: ignore[misc]
        return future


class Processes:
    """As many as `workers` says. Without it, this process works alone until more pay, and then up to all cores do."""

    def __init__(self, workers: int | None, stop: Event) -> None:
        self._is_fixed, self._count = workers is not None, min(workers or 1, MOST_WORKERS)
        self._here = Here(stop)
        self._pools: dict[int, Any] = {}

    def lanes(self, seconds_left: float) -> Mapping[Hashable, Submit]:
        if not self._is_fixed and (worthwhile := int(seconds_left / SECONDS_PER_PROCESS)) > self._count:
            from loky import cpu_count

            self._count = min(worthwhile, cpu_count())
        if self._count == 1:
            return self._here.lanes(seconds_left)
        return {lane: partial(self._submit, lane) for lane in range(self._count)}

    def close(self) -> None:
        for pool in self._pools.values():
            pool.shutdown(kill_workers=True)

    def _submit(self, lane: int, *arguments: Any) -> Future[Step]:
        from loky import ProcessPoolExecutor

        # A pool to each lane keeps a piece with the process that has it open.
        if lane not in self._pools:
            self._pools[lane] = ProcessPoolExecutor(
                1, timeout=IDLE_SECONDS, initializer=serve_parent, initargs=(os.getpid(),)
            )
        try:
            future: Future[Step] = self._pools[lane].submit(take_step, *arguments)
        except BrokenExecutor:
            self._pools.pop(lane).shutdown(kill_workers=True)
            return self._submit(lane, *arguments)
        return future


class Cluster:
    """Workers may come and go. The scheduler gives the step of one that died to another."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address

    def lanes(self, seconds_left: float) -> Mapping[Hashable, Submit]:  # noqa: ARG002
        with _reaching(self._address):
            if self._client.status != "running":
                raise ConnectionError
            return {worker: partial(self._submit, worker) for worker in self._client.nthreads()}

    def _submit(self, worker: str, *arguments: Any) -> Future[Step]:
        executor = self._client.get_executor(workers=[worker], allow_other_workers=True, pure=False)
        # Dask would take tuples and dataclasses among the arguments apart, in search of tasks.
        future: Future[Step] = executor.submit(_call, _Call(arguments))
        return future


class _Call:
    def __init__(self, arguments: tuple[Any, ...]) -> None:
        self.arguments = arguments


def _call(call: _Call) -> Step:
    return take_step(*call.arguments)


@contextmanager
def crew_for(workers: int | None, cluster: str | None, stop: Event) -> Iterator[Crew]:
    processes = Processes(workers, stop)
    try:
        if cluster is None:
            yield processes
        else:
            with _connect(cluster) as client:
                yield Cluster(client, cluster)
    finally:
        processes.close()
        close_readers()


@contextmanager
def _connect(address: str) -> Iterator[Any]:
    with needs_extra("cluster", "--cluster"):
        from distributed import Client
    if not address.strip():  # Dask would start a cluster of its own, on every interface.
        raise InkherdError("--cluster needs the scheduler's address, such as tcp://127.0.0.1:8786.")
    with _reaching(address):
        client = Client(address, timeout=CLUSTER_SECONDS / 3, set_as_default=False)
    with _without_tracebacks(), client:
        deadline = time.monotonic() + CLUSTER_SECONDS
        while not client.nthreads():
            if time.monotonic() > deadline:
                raise InkherdError(f"The Dask scheduler at {address} has no workers.")
            time.sleep(0.1)
        for worker, version in client.run(_installed_version(), on_error="return").items():
            if version != __version__:
                raise InkherdError(f"The Dask worker at {worker} needs inkherd {__version__}, as this machine has.")
        yield client


@contextmanager
def _without_tracebacks() -> Iterator[None]:
    """Dask's client logs one when it loses its scheduler, which we report in a sentence."""

    def is_plain(record: logging.LogRecord) -> bool:
        return not record.exc_info

    logger = logging.getLogger("distributed.client")
    logger.addFilter(is_plain)
    try:
        yield
    finally:
        logger.removeFilter(is_plain)


def _installed_version() -> Callable[[], str]:
    """A function that a worker can load even if it has no inkherd."""
    from importlib.metadata import version

    return partial(version, "inkherd")


@contextmanager
def _reaching(address: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise InkherdError(f"Cannot reach a Dask scheduler at {address}.") from error
