"""What a lane, a host or a domain has yielded: enough to rank its URLs, and to tell when it is a trap."""

from dataclasses import dataclass
from typing import Literal

MEMORY = 0.95
"""Old visits fade, so that a pattern that stops paying is soon noticed."""
TRUST_IN_PRIOR = 1.0
MOST_CREDIT = 100

Scope = Literal["lane", "host", "domain"]
PATIENCE: dict[Scope, tuple[int, int]] = {"lane": (30, 10), "host": (20, 50), "domain": (100, 50)}
"""The barren visits in a row that are allowed at first, and how many more each fruitful one earns."""


@dataclass(slots=True, eq=False)
class Tally:
    scope: Scope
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
        at_first, earned = PATIENCE[self.scope]
        return self.dry >= at_first + earned * min(self.fruitful, MOST_CREDIT)

    def record(self, promise: float, gain: float, *, fruitful: bool) -> None:
        self.gain = MEMORY * self.gain + gain
        self.expected = MEMORY * self.expected + promise
        self.fruitful += fruitful
        self.dry = 0 if fruitful else self.dry + 1
