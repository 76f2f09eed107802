"""Take a site out of a collection so that its text really leaves the files."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from inkherd import urls
from inkherd.store.collection import Collection

_UNFINISHED = "erasing"
"""A note that outlives a kill, so that the next erasure finishes the job."""


def erase(collection: Collection, roots: Sequence[str], discard_copies: Callable[[], None]) -> int:
    """Delete the pages under these roots, and forget that their URLs were ever met. Says how many pages went.

    It commits and rewrites the database files. `discard_copies` deletes whatever else holds the pages' words.
    """
    db = collection.database
    connections = (db.connection, collection.corpus.db)
    for connection in connections:
        connection.execute("PRAGMA main.secure_delete = ON")
    pages = list(_rows_under(collection, "page", roots))
    for page_id, url in pages:
        collection.pages.delete(page_id)
        db.write("DELETE FROM page_label WHERE url = ?", (url,))
    for link_id, _ in list(_rows_under(collection, "link", roots)):
        db.write("DELETE FROM link WHERE id = ?", (link_id,))
    for root in roots:
        db.write("DELETE FROM site_check WHERE root = ?", (urls.bare(root),))
    if pages:
        db.set_note(_UNFINISHED, True)
    collection.commit()
    collection.corpus.catch_up()
    if db.note(_UNFINISHED):
        discard_copies()
        # Earlier copies of a page lie in free space that no deletion touches, and in the write-ahead log.
        for connection in connections:
            connection.execute("VACUUM main")
            connection.execute("PRAGMA main.wal_checkpoint(TRUNCATE)")
        db.set_note(_UNFINISHED, False)
        collection.commit()
    return len(pages)


def _rows_under(collection: Collection, table: str, roots: Sequence[str]) -> Iterator[tuple[int, str]]:
    by_domain = defaultdict(set)
    for root in roots:
        by_domain[urls.domain_of(urls.hostname(root)) if urls.host_of(root) else ""].add(urls.bare(root))
    query = f"SELECT id, url FROM {table} WHERE host IN (SELECT id FROM host WHERE domain = ?)"
    for domain, bare in by_domain.items():
        folders = [root for root in bare if root.endswith("/")]
        for row_id, url in collection.database.read(query, (domain,)):
            if urls.bare(url) in bare or any(urls.covers(root, urls.bare(url)) for root in folders):
                yield row_id, url


def page_urls(collection: Collection, site: str) -> list[str]:
    """The URL of every stored page of the site with this root."""
    query = "SELECT p.url FROM document d JOIN page p ON p.id = d.id WHERE d.site = ?"
    return [url for (url,) in collection.corpus.db.execute(query, (site,))]
