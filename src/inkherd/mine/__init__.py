"""Send existing material down the same path as a crawl."""

import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from inkherd.analysis import analyse
from inkherd.intake import AnalysisOptions, Goal, settings_for
from inkherd.intake.files import capture_of_file
from inkherd.store import Collection


@dataclass(frozen=True)
class Report:
    read: int
    added: int


def mine(
    collection: Collection,
    sources: Iterable[str | os.PathLike[str]],
    *,
    languages: Iterable[str] = (),
    topics: Iterable[str] = (),
    analysis: AnalysisOptions | None = None,
) -> Report:
    settings = settings_for(collection, analysis)
    goal = Goal.of(languages, topics, settings.classifier)
    counts = Counter[str]()
    for source in map(Path, sources):
        for path in sorted(filter(Path.is_file, source.rglob("*"))) if source.is_dir() else [source]:
            page = analyse(capture := capture_of_file(path), settings)
            counts[goal.why_not(page) or collection.pages.put(capture, page)] += 1
    collection.commit()
    return Report(counts.total(), counts["new"] + counts["copy"])
