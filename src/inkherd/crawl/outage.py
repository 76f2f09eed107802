"""Tell our own network's failure from the failure of hosts, so that an outage never counts against them."""

import time
from dataclasses import dataclass

from inkherd.crawl.frontier import Frontier
from inkherd.net import Fetcher, Network, Response, robots
from inkherd.store.hosts import Host, Rest
from inkherd.store.links import Queued

ALARM = 16
"""Silent hosts, with no answer from any other in between, that make us doubt the network."""
WITNESSES = 3
_GATEWAY_STATUSES = (502, 503, 504)


@dataclass(frozen=True, slots=True)
class _Silence:
    host: Host
    was_reachable: bool
    links: dict[int, Queued]


class OutageWatch:
    """A host's silence is provisional until some host answers after it."""

    def __init__(self, frontier: Frontier, network: Network, delay: float) -> None:
        self._frontier = frontier
        self._network = network
        self._delay = delay
        self._silent: dict[int, _Silence] = {}
        self._alarm = ALARM
        self.proxy_down = False
        self.answered = False
        """Whether any host has answered in this run."""
        self.last_host = self.last_reason = ""

    def is_silence(self, response: Response) -> bool:
        if self._network.proxy and (response.status in _GATEWAY_STATUSES or response.failure == "proxy-down"):
            return "retry-after" not in response.headers
        return not response.status and response.failure in ("no-connection", "no-such-host", "timeout", "cut-short")

    def note(self, host: Host, link: Queued, response: Response) -> None:
        """Call it before the response is held against the host or the link."""
        if self.is_silence(response):
            if host.id not in self._silent:
                self._silent[host.id] = _Silence(host, self._frontier.hosts.is_reachable(host.id), {})
            self._silent[host.id].links.setdefault(link.id, link)
            self.proxy_down |= response.failure == "proxy-down"
            self.last_host, self.last_reason = host.name, response.reason
        elif response.status:
            self._confirm()

    @property
    def alarmed(self) -> bool:
        return self.proxy_down or len(self._silent) >= self._alarm

    def is_down(self, *, finishing: bool) -> bool:
        """Settle the doubt, with no request in flight. If the fault may be ours, the silent hosts are forgiven."""
        if not self._silent:
            return False
        witnesses = [] if self.proxy_down else self._frontier.hosts.witnesses(time.time() + self._delay + 1, WITNESSES)
        if any(self._answers(*witness) for witness in witnesses):
            self._confirm()
            return False
        lost = len(witnesses) + sum(silence.was_reachable for silence in self._silent.values())
        down = self.proxy_down or lost >= WITNESSES or (finishing and not self.answered)
        if down or finishing:
            self._forgive(down=down)
        else:
            self._alarm *= 2
        return down

    def _answers(self, host: int, origin: str, due: float) -> bool:
        time.sleep(max(0.0, due - time.time()))
        with Fetcher[None](self._network) as fetcher:
            response = fetcher.get(robots.request_for(origin), redirects=0)
        self._frontier.hosts.rest(host, Rest(time.time() + self._delay, 0, "delay"))
        return bool(response.status) and not self.is_silence(response)

    def _confirm(self) -> None:
        self._silent.clear()
        self._alarm, self.proxy_down, self.answered = ALARM, False, True

    def _forgive(self, *, down: bool) -> None:
        for silence in self._silent.values():
            self._frontier.hosts.rest(silence.host.id, Rest(None, silence.host.failures, self.last_reason))
            if down and silence.was_reachable:
                self._frontier.hosts.record_contact(silence.host.id, reachable=True)
            for link in silence.links.values():
                self._frontier.links.requeue(link)
                self._frontier.settle(silence.host, link)
        self._silent.clear()
