"""Run many requests at once on one thread."""

import selectors
import time
from dataclasses import replace
from typing import Generic, Self, TypeVar

import pycurl

from inkherd import urls
from inkherd.net.addresses import is_private_url
from inkherd.net.messages import MAX_REDIRECTS, Network, Request, Response
from inkherd.net.transfer import Transfer

IDLE_CONNECTIONS = 128
Ticket = TypeVar("Ticket")

_EVENTS = {
    pycurl.POLL_IN: selectors.EVENT_READ,
    pycurl.POLL_OUT: selectors.EVENT_WRITE,
    pycurl.POLL_INOUT: selectors.EVENT_READ | selectors.EVENT_WRITE,
}


class Fetcher(Generic[Ticket]):
    """One pool of connections. An endpoint that the user trusts gets its own, with `allow_private`.

    A failure is a `Response` with a reason, never an exception. Politeness is the caller's.
    """

    def __init__(self, network: Network) -> None:
        self._network = network
        self._selector = selectors.DefaultSelector()
        self._multi = pycurl.CurlMulti()
        self._multi.setopt(pycurl.M_MAXCONNECTS, IDLE_CONNECTIONS)
        self._multi.setopt(pycurl.M_SOCKETFUNCTION, self._watch)
        self._active: dict[pycurl.Curl, tuple[Transfer, Ticket]] = {}
        self._idle: list[Transfer] = []
        self._refused: list[tuple[Ticket, Response]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for curl in self._active:
            self._multi.remove_handle(curl)
        self._multi.close()
        for transfer in (*self._idle, *(transfer for transfer, _ticket in self._active.values())):
            transfer.close()
        self._selector.close()

    def start(self, request: Request, ticket: Ticket) -> None:
        """Begin a request, which follows no redirect. `finished` gives the ticket back with the response."""
        # The socket hook sees only the proxy, and never a reused connection.
        if not self._network.allow_private and is_private_url(request.url):
            self._refused.append((ticket, Response(request.url, failure="private-address")))
            return
        transfer = self._idle.pop() if self._idle else Transfer(self._network)
        transfer.prepare(request)
        self._active[transfer.curl] = (transfer, ticket)
        self._multi.add_handle(transfer.curl)

    def finished(self, wait: float) -> list[tuple[Ticket, Response]]:
        """The requests that have ended, after waiting at most `wait` seconds for anything to happen."""
        done, self._refused = self._refused, []
        if (timer := self._multi.timeout()) >= 0:
            wait = min(wait, timer / 1000)
        if self._selector.get_map():
            for key, events in self._selector.select(0 if done else wait):
                self._multi.socket_action(key.fd, events)  # libcurl and `selectors` number the events alike.
        elif not done:
            time.sleep(wait)
        self._multi.socket_action(pycurl.SOCKET_TIMEOUT, 0)
        _, succeeded, failed = self._multi.info_read()
        for curl, error in [(curl, 0) for curl in succeeded] + [(curl, error) for curl, error, _ in failed]:
            transfer, ticket = self._active.pop(curl)
            self._multi.remove_handle(curl)
            self._idle.append(transfer)
            done.append((ticket, transfer.finish(error)))
        return done

    def get(self: "Fetcher[None]", request: Request, *, redirects: int = MAX_REDIRECTS) -> Response:
        """One request at a time, to its end. With `redirects=0` a redirect is the answer."""
        for _ in range(redirects + 1):
            self.start(request, None)
            while not (done := self.finished(1.0)):
                pass
            response = done[0][1]
            if not (redirects and (target := response.target)):
                return response
            if urls.origin_of(target) != urls.origin_of(request.url):
                # Keys are for the host that they were meant for.
                kept = {name: value for name, value in request.headers.items() if name.lower() == "range"}
                request = replace(request, headers=kept, body=None)
            request = replace(request, url=target)
        return replace(response, failure="too-many-redirects")

    def _watch(self, wanted: int, descriptor: int, *_: object) -> None:
        if descriptor in self._selector.get_map():
            self._selector.unregister(descriptor)
        if events := _EVENTS.get(wanted):
            self._selector.register(descriptor, events)
