"""The directory's entries: sites with their places and ranks, filtered and sorted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from inkherd import languages, urls
from inkherd.directory import reference
from inkherd.directory.places import Place, locate
from inkherd.directory.ranks import Rank, ranks_of
from inkherd.errors import require_share, unknown
from inkherd.model import Site
from inkherd.store import Collection
from inkherd.store.checks import Check, all_checks

OK = "ok"
LEFT_LANGUAGE = "left-language"
STATUSES = ("reachable", "unreachable", LEFT_LANGUAGE, "unchecked")
_GONE = ("http-404", "http-410", "http-5", "too-many-redirects", "bad-redirect")


@dataclass(frozen=True, slots=True)
class Entry:
    site: Site
    place: Place
    world_rank: Rank | None = None
    china_rank: Rank | None = None
    """A rank is None when the collection has no such list, or when it may be that of a platform around the site."""
    check: Check | None = None
    """The last `check` of its root, unless a page has been stored since."""

    @property
    def reachable(self) -> bool | None:
        """Whether its host answered when last asked, and the root was not gone from it."""
        return False if self.check and self.check.outcome.startswith(_GONE) else self.site.reachable

    @property
    def status(self) -> str:
        """One of STATUSES."""
        if self.reachable and self.check and self.check.outcome == LEFT_LANGUAGE:
            return LEFT_LANGUAGE
        return {True: "reachable", False: "unreachable", None: "unchecked"}[self.reachable]


def _by_rank(rank: Rank | None) -> float:
    return (rank and rank.rank) or float("inf")


SORT_ORDERS: dict[str, Callable[[Entry], Any]] = {
    "url": lambda entry: urls.bare(entry.site.url),
    "name": lambda entry: (not entry.site.name, entry.site.name.casefold()),
    "text": lambda entry: -entry.site.characters,
    "documents": lambda entry: -entry.site.documents,
    "confidence": lambda entry: -entry.site.confidence,
    "first-seen": lambda entry: -(entry.site.first_seen or 0),
    "last-seen": lambda entry: -(entry.site.last_seen or 0),
    "world-rank": lambda entry: _by_rank(entry.world_rank),
    "china-rank": lambda entry: _by_rank(entry.china_rank),
}
"""The most, the newest and the best ranked come first."""


@dataclass(frozen=True, slots=True, kw_only=True)
class SiteFilter:
    """Which entries to list, and in what order. An empty field selects all; letter case never matters."""

    languages: Sequence[str] = ()
    encodings: Sequence[str] = ()
    topics: Sequence[str] = ()
    status: str | None = None
    """One of STATUSES."""
    place: str | None = None
    """A country's code, or the start of a country's or a province's name."""
    match: str | None = None
    """Part of the root, the name or a filing number."""
    min_confidence: float = 0.0
    sort: str = "url"
    """One of SORT_ORDERS."""

    def __post_init__(self) -> None:
        for kind, value, known in (("order", self.sort, SORT_ORDERS), ("status", self.status, STATUSES)):
            if value is not None and value not in known:
                raise unknown(kind, value, known)
        require_share(self.min_confidence, "least confidence")


def entries(collection: Collection, wanted: SiteFilter | None = None) -> list[Entry]:
    """The sites that the filter selects. Without location files and rank lists, those fields are empty."""
    wanted = wanted or SiteFilter()
    tags = [languages.find(name).tag for name in wanted.languages]
    sites = [site for site in collection.corpus.sites(tags) if _selects_site(wanted, site)]
    places = locate(reference.location_files(collection.folder), (site.address for site in sites if site.address))
    world, china = ranks_of(collection, "world", sites), ranks_of(collection, "china", sites)
    checks = all_checks(collection.database)
    found = []
    for site in sites:
        check = checks.get((urls.bare(site.url), site.language))
        check = check if check and check.at >= (site.last_seen or 0) else None
        entry = Entry(site, places.get(site.address or "", Place()), world.get(site.url), china.get(site.url), check)
        if wanted.status in (None, entry.status) and _lies_in(entry.place, wanted.place):
            found.append(entry)
    return sorted(found, key=SORT_ORDERS[wanted.sort])


def _selects_site(wanted: SiteFilter, site: Site) -> bool:
    shown = (site.url, site.name, *site.filings)
    return (
        site.confidence >= wanted.min_confidence
        and _has_any(tuple(site.encodings), wanted.encodings)
        and _has_any(tuple(site.topics), wanted.topics)
        and (not wanted.match or any(wanted.match.casefold() in text.casefold() for text in shown))
    )


def _has_any(held: Sequence[str], asked: Sequence[str]) -> bool:
    return not asked or not set(map(str.casefold, held)).isdisjoint(map(str.casefold, asked))


def _lies_in(place: Place, asked: str | None) -> bool:
    if not asked:
        return True
    if len(asked) == 2 and asked.isascii():
        return asked.upper() == place.country_code
    return any(name and name.casefold().startswith(asked.casefold()) for name in (place.country, place.province))
