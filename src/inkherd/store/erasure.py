"""Take a site out of a collection so that its text really leaves the files."""

from collections.abc import Sequence

from inkherd import urls
from inkherd.store.collection import Collection
from inkherd.store.labels import covers


def erase(collection: Collection, roots: Sequence[str]) -> int:
    """Delete the pages under these roots, and forget that their URLs were ever met. Says how many pages went.

    It commits, and rewrites the database file.
    """
    db, derived = collection.database, collection.corpus.db
    for connection in (db.connection, derived):
        connection.execute("PRAGMA secure_delete = ON")
    deleted = 0
    for root in roots:
        for page_id, url in _rows_under(collection, "page", root):
            collection.pages.delete(page_id)
            db.write("DELETE FROM page_label WHERE url = ?", (url,))
            deleted += 1
        for link_id, _ in _rows_under(collection, "link", root):
            db.write("DELETE FROM link WHERE id = ?", (link_id,))
        db.write("DELETE FROM site_check WHERE root = ?", (urls.bare(root),))
    collection.commit()
    collection.corpus.catch_up()
    if deleted:
        # Earlier copies of a page lie in free space that no deletion touches, and in the write-ahead log.
        for connection in (db.connection, derived):
            connection.execute("VACUUM main")
            connection.execute("PRAGMA main.wal_checkpoint(TRUNCATE)")
    return deleted


def _rows_under(collection: Collection, table: str, root: str) -> list[tuple[int, str]]:
    domain = urls.domain_of(urls.hostname(root)) if urls.host_of(root) else ""
    query = f"SELECT id, url FROM {table} WHERE host IN (SELECT id FROM host WHERE domain = ?)"
    return [row for row in collection.database.read(query, (domain,)) if covers(urls.bare(root), urls.bare(row[1]))]


def page_urls(collection: Collection, site: str) -> list[str]:
    """The URL of every stored page of the site with this root."""
    query = "SELECT p.url FROM document d JOIN page p ON p.id = d.id WHERE d.site = ?"
    return [url for (url,) in collection.corpus.db.execute(query, (site,))]
