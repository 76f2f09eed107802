import json

import pytest

from inkherd.demo.server import Reply, serving
from inkherd.errors import InkherdError
from inkherd.maintain.status import status
from inkherd.store import Collection
from tests.support.stored import run, store
from tests.support.web import Web, article, headline, redirect, robots

A = "http://a.test/"
PAGES = {
    "copy.html": article(A + "0.html"),
    "chinese.html": article(1, "chinese"),
    "hidden.html": article(2, head="<meta name=robots content=noindex>"),
    "moved.html": redirect("/1.html"),
    "lost.html": redirect("/gone.html"),
    "private/a.html": article(3),
}


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    web = Web(tmp_path_factory.mktemp("status"))
    web.add_site(A, links=[(name, headline(name)) for name in PAGES])
    web.pages |= {A + name: page for name, page in PAGES.items()}
    web.pages[A + "robots.txt"] = robots("User-agent: *\nDisallow: /private")
    web.pages["http://busy.test/robots.txt"] = Reply(status=503, headers={"Retry-After": "36000"})
    with serving(web.answer) as web.url:
        web.crawl(A, "busy.test")
    return web


@pytest.mark.parametrize(
    ("address", "reason", "words"),
    [
        (A + "1.html", "document", "in the corpus"),
        ("https://WWW.a.test/1.html?utm_source=x#top", "document", "in the corpus"),
        ("a.test", "no-main-text", "stored, but it is a home or list page"),
        ("a.test/copy.html", "duplicate", f"near-duplicate of {A}0.html"),
        ("a.test/chinese.html", "other-language", "another language"),
        ("a.test/hidden.html", "noindex", "asks not to be indexed"),
        ("a.test/moved.html", "redirect", f"leads to {A}1.html. It is in the corpus"),
        ("a.test/lost.html", "redirect", "404 (Not Found)"),
        ("a.test/private/a.html", "robots", "robots.txt forbids it"),
        ("a.test/private/never-linked.html", "robots", "robots.txt forbids it"),
        ("busy.test", "queued", "robots.txt could not be read"),
        ("busy.test/x", "unknown", "503 (Service Unavailable); due again in 10 h"),
        ("elsewhere.test", "unknown", "No link to its host"),
    ],
)
def test_why_a_url_is_not_in_the_corpus(crawled, address, reason, words):
    fate = crawled.fate(address)
    assert fate.reason == reason
    assert words in fate.explanation


def test_what_is_no_address_is_named(crawled):
    with pytest.raises(InkherdError, match="not a web address"):
        crawled.fate("x" * 5000)


def test_a_local_file_is_asked_for_by_its_path(web, tmp_path):
    for name in ("a.html", "b.html"):
        (tmp_path / name).touch()
    store(web.folder, {(tmp_path / "a.html").resolve().as_uri(): article(1)})
    assert [web.fate(str(tmp_path / name)).reason for name in ("a.html", "b.html")] == ["document", "unknown"]


def test_every_url_is_counted_once(crawled):
    report = json.loads(run("status", "-c", crawled.folder, "--format", "jsonl").stdout)
    once = ("duplicate", "no-main-text", "other-language", "noindex", "http-404", "robots")
    assert report["outcomes"] == {"document": 3, "redirect": 2, **dict.fromkeys(once, 1)}
    assert (report["visited"], report["queued"], report["sites"]) == (11, 1, 1)
    assert [(host["name"], "503" in host["why"]) for host in report["hosts"]] == [("busy.test", True)]


def test_a_stored_page_that_a_later_goal_passed_over_is_counted_once(web):
    web.add_site(A)
    web.crawl(A)
    web.crawl(A, languages=["mn"])
    with Collection.open(web.folder) as collection:
        assert status(collection).outcomes == {"document": 3, "no-main-text": 1}


def test_why_it_stopped(web):
    web.add_site(A, 5)
    web.crawl(A, max_pages=2)
    said = run("status", "-c", web.folder).stdout
    assert "Stopped at --max-pages" in said
    assert "Queued: 4" in said

    def die(_):
        raise SystemExit

    with pytest.raises(SystemExit):
        web.crawl(A, on_progress=die)
    assert "did not end by itself" in run("status", "-c", web.folder).stdout
