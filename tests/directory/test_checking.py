import json
from itertools import pairwise

import pytest

from inkherd.demo.server import Reply, serving
from inkherd.directory import add_site, entries
from inkherd.directory.checking import check_sites
from inkherd.errors import InkherdError
from inkherd.maintain.removal import remove_sites
from inkherd.net import Network
from inkherd.store import Collection
from tests.support.web import index, inkherd, redirect, robots

SITE, STEADY = "http://a.example/", "http://steady.example/"


@pytest.fixture
def crawled(web):
    for root in (SITE, STEADY):
        web.add_site(root, size=1)
    web.crawl(SITE, STEADY)
    web.log.clear()
    return web


def check(web, *, delay=0, network=None):
    with Collection.open(web.folder) as collection:
        check_sites(collection, network=network or Network(proxy=web.url), delay=delay)
        return {entry.site.url: entry for entry in entries(collection)}


@pytest.mark.parametrize(
    ("root", "status", "outcome"),
    [
        (index([]), "reachable", "ok"),
        (index([], "chinese"), "left-language", "left-language"),
        (index([], "mongolian"), "left-language", "left-language"),
        (redirect("/0.html"), "reachable", "ok"),
        ('<frameset><frame src="0.html"></frameset>', "reachable", "ok"),
        (Reply(status=403), "reachable", "http-403"),
        (Reply(status=404), "unreachable", "http-404"),
        (Reply(status=503), "unreachable", "http-503"),
        (redirect("/"), "unreachable", "too-many-redirects"),
    ],
    ids=["same", "chinese", "other-script", "moved", "framed", "forbidden", "gone", "failing", "loop"],
)
def test_a_check_tells_what_became_of_a_site_and_keeps_its_pages(crawled, root, status, outcome):
    crawled.pages[SITE] = root
    found = check(crawled)
    assert (found[SITE].status, found[SITE].check.outcome, found[STEADY].status) == (status, outcome, "reachable")
    assert len(crawled.documents()) == 2


def test_a_site_that_comes_back_is_reachable_again(crawled):
    home, crawled.pages[SITE] = crawled.pages[SITE], Reply(status=503)
    assert check(crawled)[SITE].reachable is False
    crawled.pages[SITE] = home
    result = inkherd(
        "sites", "-c", crawled.folder, "--check", "--proxy", crawled.url, "--delay", 0, "--format", "jsonl"
    )
    assert [json.loads(line)["reachable"] for line in result.stdout.splitlines()] == [True, True]


def test_a_check_obeys_robots_txt_and_the_delay(crawled):
    crawled.pages[SITE + "robots.txt"] = robots("User-agent: *\nDisallow: /")
    assert check(crawled, delay=0.1)[SITE].check.outcome == "robots"
    assert crawled.fetched == [STEADY]
    assert [later - earlier >= 0.1 for earlier, later in pairwise(crawled.times(STEADY))] == [True]


@pytest.mark.parametrize(
    "root", [redirect(STEADY), f'<frameset><frame src="{STEADY}"></frameset>'], ids=["redirect", "frame"]
)
def test_a_check_is_not_led_into_a_removed_site(crawled, root):
    with Collection.open(crawled.folder, write=True) as collection:
        remove_sites(collection, [STEADY])
    crawled.pages[SITE] = root
    check(crawled)
    assert crawled.fetched == [SITE]
    assert not crawled.times(STEADY)


def test_an_outage_of_ours_is_not_held_against_the_sites(crawled):
    crawled.pages = {}
    crawled.otherwise = lambda url: Reply(status=407)
    with pytest.raises(InkherdError, match="proxy"):
        check(crawled)
    with Collection.open(crawled.folder) as collection:
        assert [entry.status for entry in entries(collection)] == ["reachable", "reachable"]


def test_a_site_is_silent_only_while_another_answers(crawled):
    crawled.otherwise = lambda url: Reply(status=404 if url.startswith(STEADY) else 502)
    assert [entry.status for entry in check(crawled).values()] == ["unreachable", "reachable"]
    with Collection.open(crawled.folder) as collection:
        add_site(collection, "third.example", "bo")
    crawled.otherwise = lambda url: Reply(status=502)
    with pytest.raises(InkherdError, match="network seems to be down"):
        check(crawled)


def test_the_address_is_the_servers_and_never_the_proxys(crawled):
    assert [entry.site.address for entry in check(crawled).values()] == [None, None]
    with serving(crawled.answer) as direct, Collection.open(crawled.folder, write=True) as collection:
        crawled.add_site(direct + "/")
        remove_sites(collection, [SITE, STEADY])
        add_site(collection, direct, "bo")
        assert check(crawled, network=Network(allow_private=True))[direct + "/"].site.address == "127.0.0.1"
