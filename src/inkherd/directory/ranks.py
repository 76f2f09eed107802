"""World and China ranks, from the lists of Tranco, CrUX and Majestic."""

from collections.abc import Sequence
from typing import NamedTuple

from inkherd import urls
from inkherd.directory.ranklists import whole_host
from inkherd.directory.reference import RankScope, rank_file
from inkherd.model import Site
from inkherd.store import Collection, ranks
from inkherd.store.checks import root_is_proven
from inkherd.store.ranks import RankList


class Rank(NamedTuple):
    rank: int | None
    """None if the list does not hold the site."""
    source: RankList

    def __str__(self) -> str:
        return "not listed" if self.rank is None else f"{'top ' if self.source.buckets else ''}{self.rank:,}"


def ranks_of(collection: Collection, scope: RankScope, sites: Sequence[Site]) -> dict[str, Rank]:
    """Each site's rank, by root; nothing if the collection has no such list.

    Only a whole host has a rank, and only under its own name: a blog or a section never gets its platform's.
    A host whose front page was never seen may be such a platform, unless a user has said that it is a site.
    """
    if not (path := rank_file(collection.folder, scope)).exists():
        return {}
    names = [whole_host(site.url) or "" for site in sites]
    source, found = ranks.look_up(path, set(names))
    vouched = {urls.bare(label.url) for label in collection.labels.sites() if label.language}
    return {
        site.url: Rank(found.get(name), source)
        for site, name in zip(sites, names, strict=True)
        if name not in found or urls.bare(site.url) in vouched or root_is_proven(collection.database, site)
    }
