"""The sites that a crawl keeps to."""

from collections.abc import Iterable

from inkherd import urls


class Scope:
    """Each seed's directory, widened to any level above it that proves to be in the language."""

    def __init__(self, roots: Iterable[str] = ()) -> None:
        self._by_host: dict[str, set[str]] = {}
        for root in roots:
            self.add(root)

    def add(self, url: str) -> bool:
        """Take in a URL's directory. Says whether the scope grew."""
        if self.holds(urls.directory_of(url)):
            return False
        host, _, path = urls.bare(urls.directory_of(url)).partition("/")
        self._by_host.setdefault(host, set()).add(path)
        return True

    def holds(self, url: str) -> bool:
        host, _, path = urls.bare(url).partition("/")
        return path.startswith(tuple(self._by_host.get(host, ()))) or self._under_whole_host(host)

    def lies_above(self, url: str) -> bool:
        """Whether this is the front page of a level that the scope might widen to."""
        host, _, path = urls.bare(urls.front_of(url) or "").partition("/")
        return any(inner.startswith(path) for inner in self._by_host.get(host, ()))

    def touches(self, host: str) -> bool:
        host = host.removeprefix("www.")
        return host in self._by_host or self._under_whole_host(host)

    def _under_whole_host(self, host: str) -> bool:
        labels = host.split(".")
        return any("" in self._by_host.get(".".join(labels[start:]), ()) for start in range(1, len(labels) - 1))
