"""World and China ranks, from the lists of Tranco, CrUX and Majestic."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from inkherd import urls
from inkherd.store import ranks
from inkherd.store.ranks import RankList


class Rank(NamedTuple):
    rank: int | None
    """None if the list does not hold the site."""
    source: RankList

    def __str__(self) -> str:
        return "not listed" if self.rank is None else f"{'top ' if self.source.buckets else ''}{self.rank:,}"


def ranks_of(path: Path, roots: Iterable[str]) -> dict[str, Rank]:
    """Each root's rank in the list stored at `path`; nothing if there is no list.

    Only a whole host has a rank, and only under its own name: a blog or a section never gets its platform's.
    """
    if not path.exists():
        return {}
    names = {root: urls.hostname(root).removeprefix("www.") if _is_whole_host(root) else "" for root in roots}
    source, found = ranks.look_up(path, set(names.values()))
    return {root: Rank(found.get(name), source) for root, name in names.items()}


def _is_whole_host(root: str) -> bool:
    return root == urls.origin_of(root) + "/"
