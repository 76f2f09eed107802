"""What a lane, a host or a domain has yielded: enough to rank its URLs, and to tell when it is a trap.

A visit is barren until it, or a page that it led to, gives a new article. A trap can feed itself links, but not those.
"""

from dataclasses import dataclass

from inkherd.store.links import Level

MEMORY = 0.95
"""Old visits fade, so that a pattern that stops paying is soon noticed."""
TRUST_IN_PRIOR = 1.0
MOST_CREDIT = 100
RESTLESS_AFTER = 10
FAIR_TRIAL = 3.0
"""Visits that promised less than this in sum say little about a good lead."""

PATIENCE: dict[Level, tuple[int, int]] = {"lane": (30, 10), "host": (20, 50), "domain": (100, 50)}
"""The barren visits in a row that are allowed at first, and how many more each fruitful one earns."""


@dataclass(slots=True, eq=False)
class Tally:
    level: Level
    name: int | str
    gain: float = 0.0
    expected: float = 0.0
    fruitful: int = 0
    dry: int = 0

    def factor(self, prior: float = 1.0) -> float:
        """What its URLs gave, over what they promised."""
        return (self.gain + TRUST_IN_PRIOR * prior) / (self.expected + TRUST_IN_PRIOR)

    @property
    def starved(self) -> bool:
        at_first, earned = PATIENCE[self.level]
        return self.dry >= at_first + earned * min(self.fruitful, MOST_CREDIT)

    @property
    def restless(self) -> bool:
        """Whether to try the far end of its queue now: the near end may be all menus, with the articles behind them."""
        return self.dry >= RESTLESS_AFTER and self.dry % 2 == 0

    @property
    def hopeful(self) -> bool:
        return not self.dry or self.expected < FAIR_TRIAL

    def record(self, promise: float, gain: float, *, first_visit: bool) -> None:
        self.gain = MEMORY * self.gain + gain
        self.expected = MEMORY * self.expected + promise
        self.dry += first_visit

    def bear_fruit(self) -> None:
        self.fruitful += 1
        self.dry = 0
