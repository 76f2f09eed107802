import time
from base64 import b64encode
from itertools import pairwise

import pytest

from inkherd.demo.server import Reply, serving
from inkherd.discover.asking import RESTS
from inkherd.discover.sources.searxng import Instance
from inkherd.errors import InkherdError
from inkherd.store import Collection
from tests.discover.engines import as_json, fields_of, pages_fetched, roots
from tests.support.web import redirect

HOME = "http://a.test/"


def test_the_usual_engines_are_asked_by_name_though_disabled(web, searxng):
    searxng.engines = {"google": [], "sogou": [], "yandex": []}
    searxng.discover()
    assert searxng.asked.keys() == {"google", "sogou"}
    assert fields_of(web.fetched[-1]).items() >= {"format": "json", "locale": "en", "language": "all"}.items()


def test_engines_can_be_chosen_and_a_wrong_name_is_refused(searxng):
    searxng.engines = {"google": [], "google cse": [], "yandex": []}
    with pytest.raises(InkherdError, match='no engine "gogle": it has google, '):
        searxng.discover(engines=["gogle"])
    searxng.discover(engines=["Yandex, google cse"])
    assert searxng.asked.keys() == {"yandex", "google cse"}


def test_paging_ends_with_an_engine_that_has_none_or_repeats_itself(web, searxng):
    hits = [web.add_site(f"http://s{number}.test/", 1)[0] for number in range(20)]
    searxng.engines = {"bing": hits, "google": lambda _: as_json({"results": [{"url": hits[-1]}]})}
    searxng.discover()
    assert {page for _, page in searxng.asked["bing"]} == {1}
    assert {page for _, page in searxng.asked["google"]} == {1, 2}


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("CAPTCHA", "60 minutes, as it asks for a CAPTCHA"),
        ("暂停服务: 验证码", "CAPTCHA"),
        ("too many requests", "10 minutes"),
        ("Suspended: access denied", "access denied"),
        (as_json({}, 429, **{"Retry-After": "7200"}), "120 minutes"),
    ],
)
def test_a_blocked_engine_is_rested_across_runs_and_the_others_go_on(web, searxng, answer, words):
    searxng.engines = {"baidu": lambda _: answer, "google": web.add_site(HOME)}
    told = []
    found = searxng.discover(on_problem=told.append)
    assert roots(found) == {HOME: "searxng:google"}
    assert told == list(found.problems)
    assert told[0].startswith("searxng:baidu: rested")
    assert words in told[0]
    assert "resting" in searxng.discover().problems[0]
    assert len(searxng.asked["baidu"]) == 1


def test_a_rest_ends_and_doubles_if_the_engine_refuses_again(web, searxng):
    searxng.engines = {"baidu": lambda _: "CAPTCHA", "google": []}
    with Collection.open(web.folder, write=True) as collection:
        collection.set_note(RESTS, {"searxng:baidu": [time.time() - 1, 1, "it asks for a CAPTCHA"]})
    assert "120 minutes" in searxng.discover().problems[0]


@pytest.mark.parametrize("answer", ["timeout", as_json({"error": "broken"}, 500), Reply(b"<html>"), as_json([1])])
def test_a_failing_engine_gets_three_tries_in_each_run(searxng, short_rests, answer):
    searxng.engines = {"sogou": lambda _: answer, "google": []}
    for tries in (3, 6):
        assert "3 failures in a row" in searxng.discover().problems[0]
        assert len(searxng.asked["sogou"]) == tries


def test_a_passing_failure_and_baidus_word_for_no_hits_are_no_problem(web, searxng, short_rests):
    hits = web.add_site(HOME)
    searxng.engines["google"] = lambda _: hits if len(searxng.asked["google"]) > 2 else "timeout"
    searxng.engines["baidu"] = lambda _: "server API error"
    found = searxng.discover()
    assert (len(found.new_sites), found.problems) == (1, ())


def test_an_engines_own_redirects_are_counted_and_not_followed(web, searxng):
    searxng.engines["sogou"] = lambda _: as_json(
        {"results": [{"url": "https://www.sogou.com/link?url=abc"}, {"url": 1}]}
    )
    (row,) = searxng.discover(max_queries=1).yields
    assert (row.hits, row.hidden, pages_fetched(web)) == (0, 1, [])


def test_json_switched_off_is_one_sentence(searxng):
    searxng.engines = dict.fromkeys(["google", "baidu"], lambda _: Reply(b"<h1>Forbidden</h1>", 403))
    with pytest.raises(InkherdError, match=r"^[\w:, ]+ the instance has JSON switched off; add json to .*yml\.$"):
        searxng.discover()


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (Reply(b"<html>"), "does not answer as SearXNG does"),
        (Reply(status=404), "404"),
        (redirect("/searx/config"), "redirects to http.*/searx/config"),
        (as_json({"engines": [{"name": "yandex"}]}), "choose from yandex"),
    ],
)
def test_an_instance_that_cannot_be_used_leaves_a_crawl_as_it_was(web, searxng, reply, words):
    web.add_site(HOME)
    web.crawl(HOME)
    web.pages[f"{web.url}/config"] = reply
    web.log.clear()
    with pytest.raises(InkherdError, match=words):
        searxng.discover()
    web.crawl()
    assert not pages_fetched(web)


def test_requests_to_one_engine_keep_the_delay(web, searxng):
    searxng.engines["google"] = []
    searxng.discover(delay=0.05, max_queries=5)
    gaps = [after - before for before, after in pairwise(web.times(f"{web.url}/search"))]
    assert len(gaps) == 4
    assert min(gaps) >= 0.045


def test_an_instance_on_this_machine_is_not_sought_through_the_proxy(web, searxng):
    def instance(url, headers):
        assert headers["Authorization"] == "Basic " + b64encode(b"me:p@ss").decode()
        listed = as_json({"engines": [{"name": "google"}]})
        return listed if url.endswith("/config") else as_json({"results": [{"url": HOME}]})

    web.add_site(HOME)
    with serving(instance) as address:
        assert roots(searxng.discover(searxng=address.replace("//", "//me:p%40ss@"))).keys() == {HOME}
    assert all(url.startswith(HOME) for url in web.fetched)


@pytest.mark.parametrize("typed", ["localhost:8888/sx", " http://localhost:8888/sx/ ", "localhost:8888/sx/search?q=a"])
def test_an_address_may_be_typed_or_pasted(typed):
    assert Instance.at(typed).base == "http://localhost:8888/sx"
