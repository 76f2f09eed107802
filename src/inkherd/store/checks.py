"""What is known of each site's root: what its last check showed, and whether it is in the site's language."""

from typing import NamedTuple

from inkherd import urls
from inkherd.model import Site
from inkherd.store import scouting
from inkherd.store.database import Database


class Check(NamedTuple):
    at: float
    outcome: str
    """`ok`, `left-language`, or the reason that the root gave no page."""


def all_checks(db: Database) -> dict[tuple[str, str], Check]:
    """By root (`urls.bare`) and language."""
    rows = db.read("SELECT root, language, checked_at, outcome FROM site_check")
    return {(root, language): Check(at, outcome) for root, language, at, outcome in rows}


def record_check(db: Database, site: Site, check: Check) -> None:
    db.write("INSERT OR REPLACE INTO site_check VALUES (?, ?, ?, ?)", (urls.bare(site.url), site.language, *check))


def root_is_proven(db: Database, site: Site) -> bool:
    """Whether the root's own page was seen in the language. Else the root is a guess from the URLs beneath it."""
    query = "SELECT 1 FROM page WHERE language = ?1 AND (url = ?2 OR url BETWEEN ?2 || ?3 AND ?2 || ?3 || '~')"
    return any(
        scouting.is_in_language(db, root, [site.language])
        or any(db.read(query, (site.language, root, name)).fetchone() for name in ("index.", "default."))
        for root in urls.twins(site.url)
    )
