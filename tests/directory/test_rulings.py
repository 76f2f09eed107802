import json

import pytest

from inkherd.directory import add_site, entries, reject_site, restore_site
from inkherd.errors import InkherdError
from inkherd.maintain.removal import remove_sites
from inkherd.model import Capture, Page
from inkherd.search import Index, Query, search
from inkherd.store import Collection
from tests.support.web import index, inkherd, redirect

GONE, KEPT = "http://www.gone.example/", "http://kept.example/"
SECRET = "ཧཱུྃ་ཧྲཱིཿ"


@pytest.fixture
def two(shelf):
    shelf.add(GONE + "1.html", text=f"{SECRET} {shelf.prose()}", title=SECRET)
    shelf.add(KEPT + "1.html")
    with Collection.open(shelf.folder, write=True) as collection:
        yield collection


def roots(collection):
    collection.corpus.catch_up()
    return [entry.site.url for entry in entries(collection)]


def files_with(folder, *texts):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != "writer.lock")
    return [path for path in files if any(text.encode() in path.read_bytes() for text in texts)]


def test_a_rejected_site_is_hidden_everywhere_until_it_is_restored(two):
    assert reject_site(two, "HTTPS://gone.example/index.html") == GONE
    assert roots(two) == [KEPT]
    assert [document.site for document in two.corpus.documents()] == [KEPT]
    assert search(two, Query(SECRET)).total == 0
    assert restore_site(two, "gone.example").ruling == "rejected"
    assert (roots(two), search(two, Query(SECRET)).total) == ([GONE, KEPT], 1)


def test_a_removed_site_leaves_every_file_and_an_open_index(two):
    with Index(two.folder) as open_index:
        open_index.catch_up(two)
        segments = set(two.folder.rglob("*.idx"))
        assert segments
        assert files_with(two.folder, SECRET)
        assert remove_sites(two, ["gone.example"]) == 1
        assert not files_with(two.folder, SECRET, "gone.example/1.html")
        assert not any(path.exists() for path in segments)
        open_index.catch_up(two)
        assert open_index.search(two, Query(SECRET)).total == 0
    assert (roots(two), two.pages.count()) == ([KEPT], 1)
    url = "https://gone.example/2.html"
    assert two.pages.put(Capture(url, b""), Page(url, "article", "bo", "unicode", text=SECRET)) == "removed"


def test_an_interrupted_removal_is_finished_by_the_next(two, monkeypatch):
    def interrupt(_folder):
        raise KeyboardInterrupt

    search(two, Query(SECRET))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr("inkherd.search.discard", interrupt)
        remove_sites(two, [GONE])
    assert remove_sites(two, [GONE]) == 0
    assert not [*files_with(two.folder, SECRET), *two.folder.rglob("*.idx")]


def test_a_removed_site_is_not_fetched_again_by_any_road(web):
    web.add_site(GONE)
    web.crawl(GONE, max_pages=2)
    assert inkherd("sites", "-c", web.folder, "--remove", "gone.example").returncode == 0
    web.log.clear()
    web.pages[KEPT + "away"] = redirect(GONE + "0.html")
    web.add_site(KEPT, links=[(GONE, "藏文"), "https://gone.example/1.html", KEPT + "away"])
    web.crawl(KEPT)
    web.crawl()
    assert not web.times(GONE)
    assert web.sites() == [KEPT]
    inkherd("sites", "-c", web.folder, "--restore", "gone.example")
    web.crawl(GONE)
    assert sum(document.site == GONE for document in web.documents().values()) == 3


def test_a_blog_goes_alone_and_a_platform_only_with_its_blogs_named(shelf):
    shelf.add("http://p.example/", language=None, kind="index", text="")
    for root in ("http://p.example/me/", "http://p.example/me2/", "http://you.p.example/"):
        shelf.add(root, kind="index", text="")
    with Collection.open(shelf.folder, write=True) as collection:
        with pytest.raises(InkherdError, match="would also delete"):
            remove_sites(collection, ["p.example"])
        assert remove_sites(collection, ["p.example/me"]) == 1
        assert roots(collection) == ["http://p.example/me2/", "http://you.p.example/"]


def test_pages_scattered_over_a_portal_are_removed_together(web):
    portal = "http://portal.example/"
    pages = web.add_site(portal)
    web.pages[portal] = index(pages, "chinese")
    web.crawl(portal, *pages)
    with Collection.open(web.folder, write=True) as collection:
        (root,) = roots(collection)
        assert (root, remove_sites(collection, [root]), roots(collection)) == (pages[0], 3, [])
        restore_site(collection, root)
        assert collection.labels.sites() == []


def test_an_added_site_starts_a_collection_and_is_crawled(web):
    pages = web.add_site(KEPT)
    assert inkherd("sites", "-c", web.folder, "--add", "kept.example", "--lang", "bo").returncode == 0
    assert json.loads(inkherd("sites", "-c", web.folder, "--format", "jsonl").stdout)["found_by"] == "user"
    web.crawl()
    assert sorted(web.documents()) == pages


def test_adding_a_listed_site_in_another_language_corrects_it(two):
    add_site(two, "kept.example", "mn")
    assert roots(two) == [GONE, KEPT]
    assert [entry.site.language for entry in entries(two)] == ["bo", "mn-Mong"]


@pytest.mark.parametrize(
    ("ruling", "address", "message"),
    [
        (reject_site, "kept.example/1.html", "it lies in http://kept.example/"),
        (reject_site, "other.example", "not the root"),
        (reject_site, "gone.example", "restore it first"),
        (restore_site, "kept.example", "was not added"),
        (lambda collection, address: add_site(collection, address, "bo"), "gone.example/a/", "restore that first"),
        (lambda collection, address: remove_sites(collection, [KEPT, address]), "no address", "not a web address"),
    ],
)
def test_a_mistaken_ruling_changes_nothing(two, ruling, address, message):
    remove_sites(two, [GONE])
    with pytest.raises(InkherdError, match=message):
        ruling(two, address)
    assert (roots(two), len(two.labels.sites())) == ([KEPT], 1)
