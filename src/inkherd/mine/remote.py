"""Ask a server within its limits, and read a file on it as if it were here."""

import io
import re
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from email.utils import parsedate_to_datetime
from threading import Event
from typing import Any, Self

from inkherd import reasons, urls
from inkherd.errors import InkherdError
from inkherd.net import Fetcher, Network, Request, Response
from inkherd.net.messages import MAX_REDIRECTS

BACK_OFF = (2.0, 8.0, 30.0, 60.0)
"""Seconds before each further try."""
REST_AFTER_429 = 60.0
LONGEST_WAIT = 600.0
_PASSING = ("timeout", "cut-short", "no-connection", "http-429", "http-500", "http-502", "http-503", "http-504")
_ONE_ITEM_FAILS = (500, 502, 504)
_WINDOW_BYTES = (1 << 18, 64 << 20)
_CONTENT_RANGE = re.compile(r"bytes (\d+)-\d+/(\d+)")

_asked_at: dict[str, float] = {}
"""By endpoint. A limit holds across all that this process reads."""


class HostClosedError(InkherdError):
    """The host is down or has asked us to stop, so this run leaves it alone."""


class StoppedError(Exception):
    """The user asked to stop during a wait."""


class Client:
    def __init__(self, network: Network, stop: Event) -> None:
        self._fetcher = Fetcher[None](network)
        self._stop = stop

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._fetcher.__exit__()

    def get(
        self, request: Request, pause: float, *, roam: bool = False, before: Callable[[], object] = lambda: None
    ) -> Response:
        """The final reply, after retries. `pause` is the least time since the last request to the same endpoint.

        Redirects to other hosts are followed only with `roam`. `before` runs ahead of every try.
        """
        for _ in range(MAX_REDIRECTS + 1):
            response = self._insist(request, pause, before)
            target = response.target
            if not target or not (roam or urls.host_of(target) == urls.host_of(request.url)):
                return response
            request = replace(request, url=target)
        return replace(response, failure="too-many-redirects")

    def _insist(self, request: Request, pause: float, before: Callable[[], object]) -> Response:
        endpoint = f"{urls.host_of(request.url)} {pause}"
        for back_off in (*BACK_OFF, None):
            self._wait(_asked_at.get(endpoint, -pause) + pause - time.monotonic())
            before()
            response = self._fetcher.get(request, redirects=0)
            _asked_at[endpoint] = time.monotonic()
            # With this header, the status is what the archived site once answered.
            is_archived = "memento-datetime" in response.headers
            if response.reason not in _PASSING or (is_archived and not response.failure):
                break
            rest = response.retry_after(time.time()) or (REST_AFTER_429 if response.status == 429 else 0.0)
            if back_off is None and (is_archived or response.status in _ONE_ITEM_FAILS):
                break
            if back_off is None or rest > LONGEST_WAIT:
                raise closed(response)
            self._wait(max(back_off, rest))
        if response.failure and not response.status:
            raise closed(response)
        return response

    def _wait(self, seconds: float) -> None:
        if self._stop.wait(max(0.0, seconds)):
            raise StoppedError


def closed(response: Response) -> HostClosedError:
    return HostClosedError(f"Gave up on {urls.host_of(response.url)} for this run: {reasons.explain(response.reason)}.")


def check(response: Response, *, has_limit: bool = True) -> Response:
    """From a service with a limit, a 403 follows too many requests."""
    if response.status == 403 and has_limit:
        raise closed(response)
    if not response.ok:
        raise InkherdError(f"Cannot read {response.url}: {reasons.explain(response.reason)}.")
    return response


@contextmanager
def understanding(url: str, *errors: type[Exception]) -> Iterator[None]:
    """Wrap the parsing of a reply, which may be anything."""
    caught: tuple[type[Exception], ...] = (ValueError, LookupError, TypeError, AttributeError, *errors)
    try:
        yield
    except caught as error:
        raise InkherdError(f"Cannot read {url}: {reasons.explain('bad-reply')}.") from error


def byte_range(start: int, size: int) -> dict[str, str]:
    return {"Range": f"bytes={start}-{start + size - 1}", "Accept-Encoding": "identity"}


def header_time(headers: Mapping[str, str], name: str) -> float | None:
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(headers.get(name, "")).timestamp()
    return None


class RemoteFile(io.RawIOBase):
    """One window of the file lies in a temporary file. It widens while reading goes straight on.

    A server that knows no byte ranges sends the whole file at once.
    """

    def __init__(self, url: str, client: Client, pause: float) -> None:
        self._url, self._client, self._pause = url, client, pause
        self._spool = tempfile.TemporaryFile()  # noqa: SIM115 - Closed with this file.
        self._window, self._at = range(0), 0
        self.size, self.modified = 0, 0.0
        self._fetch(0, _WINDOW_BYTES[0])

    def close(self) -> None:
        self._spool.close()
        super().close()

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        self._at = offset + (0, self._at, self.size)[whence]
        return self._at

    def readinto(self, buffer: Any) -> int:
        start, end, (least, most) = self._at, min(self._at + len(buffer), self.size), _WINDOW_BYTES
        if start >= end:
            return 0
        if start < self._window.start or end > self._window.stop:
            goes_on = self._window.start <= start <= self._window.stop
            self._fetch(start, max(end - start, min(4 * len(self._window), most) if goes_on else least))
        self._spool.seek(start - self._window.start)
        self._at += (size := self._spool.readinto(buffer))
        return size

    def _fetch(self, start: int, size: int) -> None:
        request = Request(self._url, byte_range(start, size), sink=self._spool.write)
        response = self._client.get(request, self._pause, roam=True, before=self._clear)
        if response.status == 416 and not start:  # An empty file.
            return
        check(response, has_limit=self._pause > 0)
        got, stated = self._spool.tell(), _CONTENT_RANGE.fullmatch(response.headers.get("content-range", ""))
        first, total = (int(stated[1]), int(stated[2])) if response.status == 206 and stated else (0, got)
        if self.size not in (0, total):
            raise InkherdError(f"{self._url} changed while it was being read.")
        if (response.status == 206 and not stated) or first > start or first + got < min(start + size, total):
            raise InkherdError(f"Cannot read {self._url}: the server sent other bytes than were asked for.")
        self._window, self.size = range(first, first + got), total
        self.modified = self.modified or header_time(response.headers, "last-modified") or time.time()

    def _clear(self) -> None:
        self._window = range(0)
        self._spool.seek(0)
        self._spool.truncate()
