"""Whose turn is it? How long a host rests after each outcome, and the limit that one domain's hosts share."""

from collections import Counter

from inkherd.net import Response
from inkherd.store.hosts import Rest

MOST_TRIES = 3
FIRST_REST = 2.0
LONG_REST = 600.0
LONGEST_REST = 86400.0
SLOW_SECONDS = 1.0
LONGEST_COURTESY = 60.0
HOSTS_AT_ONCE = 4
"""In one domain."""

PASSING_FAILURES = frozenset({"bad-reply", "cut-short", "no-connection", "no-such-host", "proxy-down", "timeout"})
PASSING_STATUSES = frozenset({408, 425, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524})
LASTING_FAILURES = frozenset({"certificate", "private-address", "tls"})
"""They concern the whole host, and seconds will not mend them."""


def may_pass(response: Response) -> bool:
    return response.failure in PASSING_FAILURES or response.status in PASSING_STATUSES


def rest_after_answer(response: Response, delay: float, now: float) -> Rest:
    """A slow server is given twice as long as it took."""
    courtesy = min(2 * response.seconds, LONGEST_COURTESY) if response.seconds > SLOW_SECONDS else 0.0
    seconds = min(max(delay, courtesy), LONGEST_REST)
    return Rest(now + seconds, 0, "slow" if courtesy > delay else "delay") if seconds else Rest(None)


def rest_after_failure(response: Response, failures: int, delay: float, now: float) -> Rest:
    """`failures` counts those in a row before this one. Seconds at first; from the third on, minutes that double."""
    failures = max(failures + 1, MOST_TRIES if response.failure in LASTING_FAILURES else 0)
    seconds = FIRST_REST * failures if failures < MOST_TRIES else LONG_REST * 2 ** min(failures - MOST_TRIES, 10)
    asked = response.retry_after(now) or 0.0
    return Rest(now + min(max(seconds, delay, asked), LONGEST_REST), failures, response.reason)


class Domains:
    """Many hosts of one domain are often one server: together they get what a few hosts would."""

    def __init__(self, delay: float) -> None:
        self._gap = delay / HOSTS_AT_ONCE
        self._busy: Counter[str] = Counter()
        self._free_at: dict[str, float] = {}
        self._booked_until: dict[str, float] = {}

    def must_wait_until(self, domain: str, now: float) -> float | None:
        """None if one of its hosts may be asked now. Otherwise each caller gets a later turn of its own."""
        if self._busy[domain] < HOSTS_AT_ONCE and self._free_at.get(domain, 0.0) <= now:
            return None
        turn = max(self._booked_until.get(domain, 0.0), now) + max(self._gap, 0.01)
        self._booked_until[domain] = turn
        return turn

    def enter(self, domain: str, now: float) -> None:
        self._busy[domain] += 1
        if self._gap:
            self._free_at[domain] = now + self._gap

    def leave(self, domain: str) -> None:
        self._busy[domain] -= 1
        if not self._busy[domain]:
            del self._busy[domain]

    def tidy(self, now: float) -> None:
        self._free_at = {domain: time for domain, time in self._free_at.items() if time > now}
        self._booked_until = {domain: time for domain, time in self._booked_until.items() if time > now}
