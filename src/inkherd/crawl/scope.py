"""The sites that a crawl keeps to."""

from collections import Counter
from collections.abc import Iterable

from inkherd import urls


class Scope:
    """Each seed's directory, widened to any level above it that proves to be in the language."""

    def __init__(self, roots: Iterable[str] = ()) -> None:
        self._given: set[str] = set()
        self._by_host: dict[str, Counter[str]] = {}
        """How many of the given URLs stand for each directory."""
        for root in roots:
            self.add(root)

    def add(self, url: str) -> bool:
        """Take in a URL's directory. Says whether the scope grew."""
        if (given := urls.bare(url)) in self._given or f"{given}/" in self._given:
            return False
        grows = not self.holds(urls.directory_of(url))
        self._given.add(given)
        self._count(url, 1)
        if given.endswith("/") and given[:-1] in self._given:
            self._count(url[:-1], -1)  # `/mgl` has proved to be `/mgl/`, and no page of the directory above.
        return grows

    def holds(self, url: str) -> bool:
        host, _, path = (bare := urls.bare(url)).partition("/")
        in_directory = path.startswith(tuple(self._by_host.get(host, ())))
        return in_directory or bare in self._given or self._under_whole_host(host)

    def lies_above(self, url: str) -> bool:
        """Whether this is the front page of a level that the scope might widen to."""
        host, _, path = urls.bare(urls.front_of(url) or "").partition("/")
        return any(inner.startswith(path) for inner in self._by_host.get(host, ()))

    def touches(self, host: str) -> bool:
        host = host.removeprefix("www.")
        return host in self._by_host or self._under_whole_host(host)

    def _count(self, url: str, change: int) -> None:
        host, _, path = urls.bare(urls.directory_of(url)).partition("/")
        paths = self._by_host.setdefault(host, Counter())
        paths[path] += change
        if not paths[path]:
            del paths[path]

    def _under_whole_host(self, host: str) -> bool:
        labels = host.split(".")
        return any("" in self._by_host.get(".".join(labels[start:]), ()) for start in range(1, len(labels) - 1))
