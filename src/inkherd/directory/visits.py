"""Visit many sites' roots at once, politely, and see whether each answers in its language."""

import threading
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from queue import SimpleQueue
from typing import NamedTuple

from inkherd import urls
from inkherd.analysis import Settings, analyse
from inkherd.directory.listing import LEFT_LANGUAGE, OK
from inkherd.model import Site
from inkherd.net import Network, Response
from inkherd.net.visitor import Visitor

AT_ONCE = 32
LINES_IN_A_DOMAIN = 4
"""The hosts of one domain are often one server, so only this many of them are asked at once."""
MOST_PAGES = 4
"""Frames and script redirects that are read in search of a site's language."""


class Job(NamedTuple):
    site: Site
    pages: Sequence[str]
    """The root, and a sample page to fall back on if the root was never known to be in the language."""
    any_language: bool
    """A user has overruled analysis, which therefore cannot say that the site has left the language."""


class Finding(NamedTuple):
    job: Job
    outcome: str
    answered: bool
    address: str | None


@dataclass(frozen=True, slots=True)
class Checker:
    network: Network
    delay: float
    settings: Settings
    stop: threading.Event
    removed: Sequence[str]
    """Roots (`urls.bare`) that not even a redirect or a frame may lead into."""
    _analysing: threading.Lock = field(default_factory=threading.Lock)

    def findings(self, jobs: Sequence[Job]) -> Iterator[Finding]:
        """As they come. Each host is left to one thread, which keeps its delay."""
        lines: dict[tuple[str, int], dict[str, list[Job]]] = defaultdict(lambda: defaultdict(list))
        for job in jobs:
            host = urls.hostname(job.site.url).removeprefix("www.")
            lines[urls.domain_of(host), zlib.crc32(host.encode()) % LINES_IN_A_DOMAIN][host].append(job)
        found: SimpleQueue[Finding | None] = SimpleQueue()
        with ThreadPoolExecutor(AT_ONCE) as pool:
            futures = [pool.submit(self._work_off, list(line.values()), found.put) for line in lines.values()]
            for future in futures:
                future.add_done_callback(lambda _: found.put(None))
            try:
                for _ in futures:
                    yield from iter(found.get, None)
            except BaseException:
                self.stop.set()
                raise
        for future in futures:
            future.result()

    def _work_off(self, hosts: Sequence[Sequence[Job]], report: Callable[[Finding], None]) -> None:
        for jobs in hosts:
            if self.stop.is_set():
                return
            with Visitor(self.network, delay=self.delay, avoid=self._is_removed) as visitor:
                # A platform that is down would otherwise cost each of its blogs a timeout.
                down: set[str] = set()
                for job in jobs:
                    if self.stop.is_set():
                        return
                    origin = urls.origin_of(job.site.url)
                    finding = Finding(job, "timeout", False, None) if origin in down else self._check(visitor, job)
                    if finding.outcome == "timeout" and not finding.answered:
                        down.add(origin)
                    report(finding)

    def _is_removed(self, url: str) -> bool:
        return any(urls.covers(root, urls.bare(url)) for root in self.removed)

    def _check(self, visitor: Visitor, job: Job) -> Finding:
        response = visitor.get(job.pages[0])
        outcome = self._outcome(visitor, job, response)
        answered = (0 < response.status < 500 and response.failure != "proxy-down") or response.failure == "robots"
        if answered and outcome != OK and job.pages[1:]:
            outcome = self._outcome(visitor, job, visitor.get(job.pages[1]))
        at_home = urls.same_host(response.url, job.site.url)
        return Finding(job, outcome, answered, response.address if at_home else None)

    def _outcome(self, visitor: Visitor, job: Job, response: Response) -> str:
        outcomes, targets = [], list[str]()
        for _ in range(MOST_PAGES):
            if not response.ok:
                outcomes.append(f"http-{response.status}" if response.status >= 500 else response.reason)
            else:
                with self._analysing:
                    page = analyse(response.capture(), self.settings)
                if page.language == job.site.language or job.any_language:
                    return OK
                if page.kind == "entrance":
                    targets += [
                        link.url for link in page.links if link.kind == "entrance" and not self._is_removed(link.url)
                    ]
                elif page.refusal in (None, "noindex"):
                    outcomes.append("unsure-language" if page.unsure else LEFT_LANGUAGE)
                else:
                    outcomes.append(page.refusal)
            if not targets:
                break
            response = visitor.get(targets.pop(0))
        return outcomes[0] if outcomes else "entrance"
