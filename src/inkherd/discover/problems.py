"""What went wrong with sources, for the user."""

from collections.abc import Callable


class Problems:
    """They wait until the run is known to be of use, so that one that is not ends with a single message."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self._waiting: dict[str, list[str]] = {}
        self.told: list[str] = []

    def add(self, source: str, what: str) -> None:
        self._waiting.setdefault(what, []).append(source)

    def waiting(self) -> list[str]:
        """Sources with the same trouble share a sentence."""
        return [f"{', '.join(sources)}: {what}." for what, sources in self._waiting.items()]

    def tell(self) -> None:
        for sentence in self.waiting():
            self.told.append(sentence)
            self._tell(sentence)
        self._waiting.clear()
