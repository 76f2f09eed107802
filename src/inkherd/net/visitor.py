"""Fetch single pages politely, for the commands that are not a crawl."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Self

from inkherd import urls
from inkherd.net import robots
from inkherd.net.fetcher import Fetcher
from inkherd.net.messages import MAX_REDIRECTS, Network, Request, Response

LONGEST_WAIT = 60


class Visitor:
    """Obeys robots.txt and the delay on every hop, one request at a time."""

    def __init__(self, network: Network, *, delay: float = 1.0, avoid: Callable[[str], bool] = lambda _: False) -> None:
        """A redirect to a URL that is to be avoided is not followed."""
        self._avoid = avoid
        self._fetcher = Fetcher[None](network)
        self._delay = delay
        self._rules: dict[str, robots.Robots] = {}
        self._asked_at: dict[str, float] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._fetcher.__exit__()

    def get(self, url: str) -> Response:
        for _ in range(MAX_REDIRECTS + 1):
            response = self._get_if_allowed(url)
            if not (target := response.target) or self._avoid(target):
                return response
            url = target
        return replace(response, failure="too-many-redirects")

    def _get_if_allowed(self, url: str) -> Response:
        origin = urls.origin_of(url)
        if origin not in self._rules:
            reply = self._get_in_turn(robots.request_for(origin), self._delay, MAX_REDIRECTS)
            if (text := robots.rules_in(reply)) is None:
                return Response(url, reply.status, failure=reply.failure or "robots-unavailable")
            self._rules[origin] = robots.parse(text)
        rules = self._rules[origin]
        if not rules.allows(url) or rules.delay > LONGEST_WAIT:
            return Response(url, failure="robots")
        return self._get_in_turn(Request(url, text_only=True), max(self._delay, rules.delay), 0)

    def _get_in_turn(self, request: Request, delay: float, redirects: int) -> Response:
        host = urls.host_of(request.url)
        if host in self._asked_at:
            time.sleep(max(0.0, self._asked_at[host] + delay - time.monotonic()))
        response = self._fetcher.get(request, redirects=redirects)
        self._asked_at[host] = time.monotonic()
        return response
