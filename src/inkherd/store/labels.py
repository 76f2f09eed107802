"""What users have said of pages and sites. Their word outranks analysis, and survives reanalysis."""

import json
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from inkherd import urls
from inkherd.errors import InkherdError
from inkherd.store.database import Database

Ruling = Literal["added", "corrected", "rejected", "removed"]


class SiteLabel(NamedTuple):
    """An added site is a root whatever its pages say. A rejected one is hidden; a removed one is never stored."""

    url: str
    ruling: Ruling
    language: str | None


class Labels:
    def __init__(self, database: Database) -> None:
        self._db = database
        self._removed: tuple[int, Sequence[str]] = (-1, ())

    def set_topics(self, url: str, topics: Iterable[str] | None) -> None:
        """Correct a stored page's subjects: none of them if empty, and back to the model's if None."""
        # Asked before any write, so that a refusal leaves no transaction open for a crawl to wait on.
        if not (hosts := self._db.read("SELECT host FROM page WHERE url = ?", (url,)).fetchall()):
            raise InkherdError(f"{url} is not a page of this collection.")
        self._db.write("UPDATE page SET revision = ? WHERE url = ?", (self._db.begin(), url))
        self._db.touch(hosts[0][0])
        self._db.write("DELETE FROM page_label WHERE url = ?", (url,))
        if topics is not None:
            self._db.write("INSERT INTO page_label VALUES (?, ?)", (url, json.dumps(list(topics))))

    def set_site(self, url: str, ruling: Ruling | None, language: str | None = None) -> None:
        """Rule on the site with this root; None withdraws the ruling. An added or corrected site has a language."""
        self._db.write("DELETE FROM site_label WHERE root = ?", (urls.bare(url),))
        if ruling:
            self._db.write("INSERT INTO site_label VALUES (?, ?, ?, ?)", (urls.bare(url), url, ruling, language))
        self._db.touch(self._db.host_id(urls.host_of(url)))
        self._removed = (-1, ())

    def sites(self) -> list[SiteLabel]:
        return [SiteLabel(*row) for row in self._db.read("SELECT url, ruling, language FROM site_label ORDER BY root")]

    def removed_roots(self) -> list[str]:
        """As `urls.bare` gives them."""
        return [root for (root,) in self._db.read("SELECT root FROM site_label WHERE ruling = 'removed'")]

    def is_removed(self, url: str) -> bool:
        """For writers. Only an open transaction keeps others from ruling, so the list is read once for each."""
        revision = self._db.begin()
        if self._removed[0] != revision:
            self._removed = (revision, self.removed_roots())
        return any(urls.covers(root, urls.bare(url)) for root in self._removed[1])
