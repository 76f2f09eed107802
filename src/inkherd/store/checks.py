"""What the last check of each site's root showed."""

from typing import NamedTuple

from inkherd import urls
from inkherd.model import Site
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
