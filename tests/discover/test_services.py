"""Qianfan, SerpApi and Wikipedia. The replies follow their published descriptions."""

import json
from urllib.parse import quote_plus

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkherd.demo import server
from inkherd.discover.sources import Answer, Trouble, qianfan, serpapi, wikipedia
from inkherd.discover.sources.searxng import Instance, SearxngEngine
from inkherd.errors import InkherdError
from inkherd.net import Response
from tests.discover.engines import as_json, fields_of, pages_fetched, roots, run
from tests.support.web import redirect

HOME = "http://a.test/"
KEY = "bce-v3/ALTAK-s3cr3t+k3y"
SERVICE = "http://service.test/"


@pytest.fixture
def posted(monkeypatch):
    """Sends the services' requests to the test's web, and gives the bodies of POSTs."""
    bodies = []

    def post(handler):
        bodies.append(json.loads(handler.rfile.read(int(handler.headers["Content-Length"]))))
        handler.do_GET()

    monkeypatch.setattr(server._Handler, "do_POST", post, raising=False)
    for source in (qianfan, serpapi):
        monkeypatch.setattr(source, "ENDPOINT", SERVICE)
        monkeypatch.setenv(source.KEY_VARIABLE, KEY)
    monkeypatch.setattr(wikipedia, "ENDPOINT", SERVICE + "{edition}")
    return bodies


def serve(web, answer):
    web.otherwise = lambda url: answer(url) if url.startswith(SERVICE) else server.Reply(status=404)


def test_qianfan(web, posted):
    hits = web.add_site(HOME)
    serve(web, lambda _: as_json({"request_id": "1", "references": [{"url": None}, {"url": hits[0], "title": None}]}))
    assert roots(run(web, qianfan=True)) == {HOME: "qianfan:baidu"}
    assert posted[0] == {
        "messages": [{"role": "user", "content": "དང"}],
        "search_source": "baidu_search_v2",
        "resource_type_filter": [{"type": "web", "top_k": 50}],
    }
    assert len({body["messages"][0]["content"] for body in posted}) == len(posted)
    assert {headers.get("Authorization") for _, url, headers in web.log if url == SERVICE} == {f"Bearer {KEY}"}
    assert KEY not in str([headers for _, url, headers in web.log if url != SERVICE])


def test_serpapi_pages_each_engine_in_its_own_way(web, posted):
    pages = {
        ("google", "0"): "http://g1.test/",
        ("google", "10"): "http://g2.test/",
        ("baidu", "0"): "http://b1.test/",
        ("baidu", "50"): "http://b2.test/",
    }

    def answer(url):
        fields = fields_of(url)
        assert fields["api_key"] == KEY
        if link := pages.get((fields["engine"], fields["start" if fields["engine"] == "google" else "pn"])):
            return as_json({"search_metadata": {"status": "Success"}, "organic_results": [{"link": link}]})
        return as_json({"search_metadata": {"status": "Success"}, "error": "No results for this query."})

    for site in pages.values():
        web.add_site(site)
    serve(web, answer)
    found = run(web, serpapi=True, max_queries=100)
    assert roots(found) == {site: f"serpapi:{engine}" for (engine, _), site in pages.items()}
    assert not found.problems


@pytest.mark.parametrize("service", ["qianfan", "serpapi"])
@pytest.mark.parametrize("status", [200, 302, 400, 401, 429, 500])
def test_a_key_that_a_service_echoes_reaches_no_message_or_file(
    web, posted, short_rests, capfd, caplog, service, status
):
    echo = f"bad key {KEY} in ?api_key={quote_plus(KEY)}"
    leak = f"{HOME}?k={quote_plus(KEY)}"
    good = {"references": [{"url": HOME}, {"url": leak}], "organic_results": [{"link": HOME}, {"link": leak}]}
    bad = redirect(leak) if status == 302 else as_json({"code": 7, "message": echo, "error": echo}, status)
    replies = iter([as_json(good)])
    web.add_site(HOME)
    serve(web, lambda _: next(replies, bad))
    found = run(web, **{service: True})
    assert found.problems
    assert found.new_sites
    stored = b"".join(file.read_bytes() for file in web.folder.rglob("*") if file.is_file())
    assert b"s3cr3t" not in stored
    assert "s3cr3t" not in f"{found} {capfd.readouterr()} {caplog.text} {pages_fetched(web, HOME)}"


@pytest.mark.parametrize(
    ("key", "words"), [("", "Set QIANFAN_API_KEY"), ("s3cr3t\nX: y", "no key has"), (KEY, "refuses")]
)
def test_a_missing_or_wrong_key_is_named_but_not_shown(web, posted, monkeypatch, key, words):
    monkeypatch.setenv("QIANFAN_API_KEY", key)
    serve(web, lambda _: as_json({"message": key}, 401))
    with pytest.raises(InkherdError, match=words) as raised:
        run(web, qianfan=True)
    assert "s3cr3t" not in str(raised.value)


def test_a_key_in_the_environment_is_not_spent_unasked(web, posted):
    with pytest.raises(InkherdError, match="needs a source"):
        run(web)
    assert not web.log


def wiki(*batches):
    def answer(url):
        at = int(fields_of(url).get("eucontinue", 0))
        more = {"continue": {"eucontinue": str(at + 1), "continue": "-||"}} if at + 1 < len(batches) else {}
        return as_json({**more, "query": {"exturlusage": [{"url": link} for link in batches[at]]}})

    return answer


def test_wikipedia_is_read_to_its_end_over_several_runs(web, posted):
    web.add_site("http://b.test/")
    serve(web, wiki(web.add_site(HOME), [], ["mailto:a@a.test", "http://b.test/gone.html"]))
    assert roots(run(web, wikipedia=True, max_queries=2)) == {HOME: "wikipedia:bo"}
    assert roots(run(web, wikipedia=True, max_queries=2)) == {"http://b.test/": "wikipedia:bo"}
    assert len(pages_fetched(web, SERVICE + "bo?")) == 3


def test_of_a_wikipedia_in_another_script_only_telling_links_are_tried(web, posted):
    web.add_site("http://mgl.a.test/", voice="mongolian")
    serve(web, wiki(["http://news.test/1.html", "http://mgl.a.test/0.html"]))
    assert roots(run(web, wikipedia=True, languages=["mn"])) == {"http://mgl.a.test/": "wikipedia:mn"}
    assert not pages_fetched(web, "http://news.test/")


NAMES = "results url unresponsive_engines references code message organic_results link error search_metadata status"
JSON = st.recursive(
    st.none() | st.integers(0, 9) | st.sampled_from(["google", "Success", HOME, "javascript:a", "\ud800"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from([*NAMES.split(), "query", "exturlusage", "continue"]), inner, max_size=4)
    ),
)


@given(JSON, st.sampled_from([200, 200, 200, 500]))
def test_any_reply_is_an_answer_or_a_trouble(reply, status):
    searxng = SearxngEngine(Instance(SERVICE), "google")
    for engine in (searxng, qianfan.Qianfan(KEY), serpapi.SerpApi(KEY, "baidu"), wikipedia.Wikipedia("bo")):
        try:
            answer = engine.read(Response(SERVICE, status, body=json.dumps(reply).encode()), None)
        except Trouble:
            answer = Answer()
        assert set(answer.hits) <= {HOME}
        assert KEY not in repr(engine)
