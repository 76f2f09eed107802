"""Verify a collection's truth, and rebuild everything that is derived from it."""

from collections.abc import Sequence
from dataclasses import dataclass

from inkherd import search
from inkherd.store import Collection, corpus, integrity


@dataclass(frozen=True)
class Checkup:
    pages: int
    faults: Sequence[str]


def check(collection: Collection) -> Checkup:
    """Call it on a collection that was opened for writing. It never changes a stored page."""
    with collection.database.tolerating_damage():
        if faults := integrity.faults(collection.database):
            return Checkup(0, faults)
        faults = [fault for page_id in collection.pages.ids() if (fault := collection.pages.fault(page_id))]
        unreadable = integrity.unreadable_pages(collection.database)
    faults += map(integrity.damaged_text, unreadable)
    if not unreadable:
        corpus.discard(collection.folder)
        search.discard(collection.folder)
        with search.Index(collection.folder) as index:
            index.catch_up(collection)
    return Checkup(collection.pages.count(), list(dict.fromkeys(faults)))
