"""Read the stored bytes again, with a newer analyser, a new table or another model. Nothing is fetched."""

import hashlib
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

from inkherd import __version__
from inkherd.analysis import VERSION
from inkherd.intake import AnalysisOptions, settings, settings_for
from inkherd.intake.analysts import Analysts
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
    done, changed, committed_at = total - collection.pages.count(after=after), 0, time.monotonic()
    waiting = collection.pages.ids(after=after)
    with Analysts[int](collection.folder, chosen, workers=workers) as analysts:
        while done < total and not (stop and stop.is_set()):
            for page_id in islice(waiting, _AHEAD - len(analysts)):
                analysts.submit(page_id, collection.pages.capture(page_id))
            for after, page in analysts.finished(wait=True):
                changed += page.refusal != "breaks-parser" and collection.pages.revise(after, page)
                done += 1
            collection.set_note(_NOTE, {"basis": basis, "after": after} if done < total else None)
            if time.monotonic() - committed_at > _COMMIT_SECONDS:
                collection.commit()
                committed_at = time.monotonic()
                on_progress(Reanalysis(total, done, changed))
    collection.commit()
    return Reanalysis(total, done, changed)
