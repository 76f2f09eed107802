"""Small collections for tests of search, stored page by page without analysis."""

from inkherd.model import UNICODE, Capture, Page
from inkherd.search import Query, search
from inkherd.store import Collection


def page(name, text, *, language="bo", encoding=UNICODE, **facts):
    """Each page has a site of its own unless `name` is a URL, so that no line counts as repeated."""
    url = name if "://" in name else f"http://{name}.example/a.html"
    return Page(url, "article", language, encoding, 1.0, text=text, **facts)


def store(folder, *pages):
    with Collection.open(folder, write=True) as collection:
        for one in pages:
            collection.pages.put(Capture(one.url, one.text.encode(), 1.7e9), one)
    return folder


def ask(folder, text, **choices):
    with Collection.open(folder) as collection:
        return search(collection, Query(text, **choices))


def names(results):
    return [hit.document.url.removeprefix("http://").removesuffix(".example/a.html") for hit in results.hits]


def found(folder, text, **choices):
    return sorted(names(ask(folder, text, limit=1000, **choices)))


def highlights(pieces):
    return [piece.text for piece in pieces if piece.marked]
