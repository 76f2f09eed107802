"""Remove sites from the directory, the store and the search index."""

from collections.abc import Iterable

from inkherd import search
from inkherd.directory.rulings import ban_sites
from inkherd.store import Collection, erasure


def remove_sites(collection: Collection, addresses: Iterable[str]) -> int:
    """Delete the sites' pages for good, and fetch and store nothing of them again. Says how many pages went."""
    return erasure.erase(collection, ban_sites(collection, addresses), lambda: search.discard(collection.folder))
