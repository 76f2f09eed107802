"""Add, reject and remove sites, and take such a ruling back."""

from collections.abc import Iterable, Sequence

from inkherd import languages, urls
from inkherd.errors import InkherdError
from inkherd.store import Collection, erasure
from inkherd.store.labels import SiteLabel


def add_site(collection: Collection, address: str, language: str) -> str:
    """List a site whatever its pages say, so that `crawl` collects it. Returns its root."""
    tag, root = languages.find(language).tag, _root_of(collection, address)
    for label in collection.labels.sites():
        inside = label.url != root and urls.covers(urls.bare(label.url), urls.bare(root))
        if label.ruling == "removed" and inside:
            raise InkherdError(f"{root} lies in {label.url}, which was removed: restore that first.")
    held = {site.language for site in collection.corpus.sites() if site.url == root and site.pages}
    collection.labels.set_site(root, "corrected" if held and tag not in held else "added", tag)
    collection.commit()
    return root


def reject_site(collection: Collection, address: str) -> str:
    """Hide a site from the directory, exports and search. Its pages stay. Returns its root."""
    root = _root_of(collection, address)
    rulings = {label.url: label.ruling for label in collection.labels.sites()}
    if rulings.get(root) == "removed":
        raise InkherdError(f"{root} was removed: restore it first.")
    if root not in rulings and all(site.url != root for site in collection.corpus.sites()):
        raise _not_a_root(collection, root)
    collection.labels.set_site(root, "rejected")
    collection.commit()
    return root


def ban_sites(collection: Collection, addresses: Iterable[str]) -> list[str]:
    """Rule that nothing of the sites is fetched or stored again, and return their roots. `maintain.removal` calls it.

    A site need not be listed yet. One that holds other listed sites is refused unless they are named too.
    """
    roots = [_root_of(collection, address) for address in addresses]
    listed = [site.url for site in collection.corpus.sites()]
    for root in roots:
        inner = [url for url in listed if url not in roots and urls.covers(urls.bare(root), urls.bare(url))]
        if inner:
            raise InkherdError(f"Removing {root} would also delete {_some(inner)}: name each site that should go.")
    # Pages that lie scattered over a host in another language are one site, but have no common root.
    scattered = [url for root in roots if not root.endswith("/") for url in erasure.page_urls(collection, root)]
    for root in (roots := [*dict.fromkeys([*roots, *scattered])]):
        collection.labels.set_site(root, "removed")
    return roots


def restore_site(collection: Collection, address: str) -> SiteLabel:
    """Withdraw the ruling on a site, and return it. Deleted pages do not come back until they are fetched again."""
    root = _root_of(collection, address)
    labels = collection.labels.sites()
    if not (ruled := next((label for label in labels if label.url == root), None)):
        raise InkherdError(f"{root} was not added, rejected or removed: `inkherd sites --rulings` lists what was.")
    host = urls.host_of(root)
    for label in labels:
        if label == ruled or (_is_removed_page(ruled) and _is_removed_page(label) and urls.host_of(label.url) == host):
            collection.labels.set_site(label.url, None)
    collection.commit()
    return ruled


def _is_removed_page(label: SiteLabel) -> bool:
    return label.ruling == "removed" and not label.url.endswith("/")


def _root_of(collection: Collection, address: str) -> str:
    """The root that a user means: as the collection spells it if it knows it, whatever scheme or `www.` was typed."""
    known = [*(label.url for label in collection.labels.sites()), *(site.url for site in collection.corpus.sites())]
    if address in known:
        return address
    if not (url := urls.from_user(address)):
        raise InkherdError(f'"{address[:80]}" is not a web address such as example.org or example.org/section/.')
    is_folder = "?" not in url and "." not in url.rpartition("/")[2]
    root = urls.front_of(url) or (url + "/" if is_folder else url)
    spellings = {urls.bare(root): root for root in known}
    return spellings.get(urls.bare(url)) or spellings.get(urls.bare(root), root)


def _not_a_root(collection: Collection, url: str) -> InkherdError:
    above = [site.url for site in collection.corpus.sites() if urls.covers(urls.bare(site.url), urls.bare(url))]
    hint = f"it lies in {max(above, key=len)}" if above else "`inkherd sites` lists them"
    return InkherdError(f"{url} is not the root of a listed site: {hint}.")


def _some(roots: Sequence[str]) -> str:
    return ", ".join(roots[:3]) + (f" and {len(roots) - 3} more" if len(roots) > 3 else "")
