"""Read the stored bytes again, with a newer analyser, a new table or another model. Nothing is fetched."""

import hashlib
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from inkherd import __version__
from inkherd.analysis import VERSION
from inkherd.intake import AnalysisOptions, settings, settings_for
from inkherd.intake.analysts import Analysts
from inkherd.model import Page
from inkherd.store import Collection

_NOTE = "reanalysis"
_AHEAD = 64
_COMMIT_SECONDS = 0.5


@dataclass(frozen=True)
class Reanalysis:
    total: int
    done: int
    """Pages read, in this run and in interrupted ones before it."""
    changed: int
    """Pages that came out differently in this run."""
    skipped: int = 0
    """Pages that stay as they were, because their bytes are damaged or break the parser."""


def reanalyse(
    collection: Collection,
    *,
    analysis: AnalysisOptions | None = None,
    defaults: bool = False,
    workers: int | None = None,
    stop: threading.Event | None = None,
    on_progress: Callable[[Reanalysis], None] = lambda _: None,
) -> Reanalysis:
    """An interrupted run goes on where it stopped, unless the settings have changed since.

    `defaults` first forgets the collection's own settings, tables and models. A page that is no longer in a
    collected language leaves the corpus, but keeps its bytes.
    """
    if defaults:
        settings.forget(collection)
    chosen = settings_for(collection, analysis)
    basis = hashlib.sha256(repr((__version__, VERSION, settings.remembered(collection))).encode()).hexdigest()
    place = collection.note(_NOTE) or {}
    after = place["after"] if place.get("basis") == basis else 0
    total = collection.pages.count()
    done, changed, skipped, committed_at = total - collection.pages.count(after=after), 0, 0, time.monotonic()
    place = None
    with (
        Analysts[int](collection.folder, chosen, workers=workers) as analysts,
        collection.database.tolerating_damage(),
    ):
        for page_id, page in _read_again(collection, analysts, after):
            if page and page.refusal != "breaks-parser":
                changed += collection.pages.revise(page_id, page)
            else:
                skipped += 1
            done += 1
            if stop and stop.is_set() and done < total:
                place = {"basis": basis, "after": page_id}
                break
            if time.monotonic() - committed_at > _COMMIT_SECONDS:
                collection.set_note(_NOTE, {"basis": basis, "after": page_id})
                collection.commit()
                committed_at = time.monotonic()
                on_progress(Reanalysis(total, done, changed, skipped))
    collection.set_note(_NOTE, place)
    collection.commit()
    return Reanalysis(total if place else done, done, changed, skipped)


def _read_again(collection: Collection, analysts: Analysts[int], after: int) -> Iterator[tuple[int, Page | None]]:
    """In order of id, with None for a page whose bytes are damaged."""
    for page_id in collection.pages.ids(after=after):
        if capture := collection.pages.sound_capture(page_id):
            analysts.submit(page_id, capture)
            yield from _until_fewer_than(_AHEAD, analysts)
        else:
            yield from _until_fewer_than(1, analysts)
            yield page_id, None
    yield from _until_fewer_than(1, analysts)


def _until_fewer_than(pending: int, analysts: Analysts[int]) -> Iterator[tuple[int, Page]]:
    while len(analysts) >= pending:
        yield from analysts.finished(wait=True)
