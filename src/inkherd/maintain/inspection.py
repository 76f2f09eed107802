"""Show what analysis makes of a file or a URL, without storing it."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from inkherd import reasons, urls
from inkherd.analysis import analyse
from inkherd.errors import InkherdError
from inkherd.intake import AnalysisOptions, Goal, settings_for
from inkherd.intake.files import capture_of_file
from inkherd.model import Capture, Page
from inkherd.net import Network
from inkherd.net.visitor import Visitor


@dataclass(frozen=True)
class Inspection:
    page: Page
    reason: str | None
    """Why a crawl would not keep it."""
    terms: Mapping[str, list[str]]
    """For each accepted subject, the terms that decided it."""


def inspect(
    sources: Iterable[str | os.PathLike[str]],
    *,
    languages: Iterable[str] = (),
    topics: Iterable[str] = (),
    analysis: AnalysisOptions | None = None,
    network: Network | None = None,
) -> Iterator[Inspection]:
    """One result for each source, in order. A URL is fetched only if robots.txt allows it."""
    settings = settings_for(None, analysis)
    goal = Goal.of(languages, topics, settings.classifier)
    with Visitor(network or Network()) as visitor:
        for source in sources:
            page = analyse(_capture(os.fspath(source), visitor), settings)
            text, tag = f"{page.title}\n{page.text}", page.language or ""
            terms = {topic: settings.classifier.explain(text, tag, topic) for topic in page.topics}
            yield Inspection(page, goal.why_not(page), terms)


def _capture(source: str, visitor: Visitor) -> Capture:
    # Without a scheme, a mistyped file name could be taken for a host and sent to the network.
    if not source.lower().startswith(("http://", "https://")):
        if not Path(source).exists():
            raise InkherdError(f"There is no file {source}; a URL must begin with http:// or https://.")
        return capture_of_file(Path(source))
    if not (url := urls.from_user(source)):
        raise InkherdError(f"{source} is not a valid URL.")
    response = visitor.get(url)
    if not response.ok:
        raise InkherdError(f"{url} was not fetched: {reasons.explain(response.reason)}.")
    return response.capture()
