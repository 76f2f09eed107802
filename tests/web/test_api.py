import pytest

from inkherd.demo.texts import typed
from inkherd.directory import entries, record_of
from inkherd.search import Query, search
from inkherd.store import Collection
from tests.web.visitor import MENKSOFT_PAGE, MONGOL, SCHOOL, TIBETAN_SITE


@pytest.mark.parametrize(
    ("parameters", "query"),
    [
        ({"q": MONGOL}, Query(MONGOL)),
        ({"q": typed(MONGOL, "menksoft")}, Query(MONGOL)),
        ({"q": MONGOL, "limit": 3, "offset": 4}, Query(MONGOL, limit=3, offset=4)),
        ({"q": MONGOL, "encoding": "menksoft"}, Query(MONGOL, encodings=("menksoft",))),
        ({"q": SCHOOL, "site": TIBETAN_SITE}, Query(SCHOOL, sites=(TIBETAN_SITE,))),
        ({"lang": "mn", "since": "2026-03-01"}, Query("", languages=("mn-Mong",), since="2026-03-01")),
        ({"topic": ["religion", "politics"]}, Query("", topics=("religion", "politics"))),
    ],
)
def test_search_gives_what_the_library_gives(visitor, crawled, parameters, query):
    with Collection.open(crawled) as collection:
        expected = search(collection, query)
    found = visitor.get("/api/search", **parameters).json
    assert found["total"] == expected.total > 0
    assert [hit["url"] for hit in found["results"]] == [hit.document.url for hit in expected.hits]


def test_a_result_says_which_words_matched(visitor):
    for hit in visitor.get("/api/search", q=MONGOL).json["results"]:
        assert "".join(piece["text"] for piece in hit["snippet_pieces"]) == hit["snippet"]
        assert {piece["text"] for piece in hit["title_pieces"] + hit["snippet_pieces"] if piece["marked"]} == {MONGOL}


def test_sites_are_the_directorys_records(visitor, crawled):
    with Collection.open(crawled) as collection:
        expected = [record_of(entry) for entry in entries(collection)]
    assert visitor.get("/api/sites", sort="url").json == {"total": len(expected), "sites": expected}
    assert visitor.get("/api/sites", sort="url", offset=1, limit=2).json["sites"] == expected[1:3]


def test_sites_are_filtered(visitor):
    found = visitor.get("/api/sites", lang="mn", encoding="menksoft", sort="url").json["sites"]
    assert [site["url"] for site in found] == ["http://www.city-portal.test/mgl/", "http://www.nutug.test/"]


def test_a_text_comes_in_both_forms(visitor, documents):
    document = documents[MENKSOFT_PAGE]
    found = visitor.get(f"/api/texts/{document.id}").json
    assert (found["text"], found["original_text"]) == (document.text, document.original_text)
    assert found["encoding"] == "menksoft"


def test_latin_letters_get_the_collections_words(visitor):
    first = visitor.get("/api/suggest", q="monggol").json["suggestions"][0]
    assert (first["word"], first["language"]) == (MONGOL, "mn-Mong")


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("search?limit=101", 400, "limit"),
        ("search?limit=ten", 400, "limit"),
        ("search?offset=-1", 400, "offset"),
        ("search?offset=" + "9" * 5000, 400, "offset"),
        ("search?lang=klingon", 400, "klingon"),
        ("search?since=yesterday", 400, "yesterday"),
        ("search?relevant=1&irrelevant=1", 400, "both"),
        ("search?q=" + "a" * 1001, 400, "1,000"),
        ("suggest?q=" + "a" * 1001, 400, "1,000"),
        ("sites?sort=size", 400, "size"),
        ("sites?status=asleep", 400, "asleep"),
        ("sites?min_confidence=high", 400, "confidence"),
        ("texts/99999", 404, "nothing"),
        ("texts/" + "9" * 30, 404, "nothing"),
        ("nothing", 404, "nothing"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_gets_its_cause_as_json(visitor, path, status, cause):
    answer = visitor.get(f"/api/{path}")
    assert answer.status == status
    assert cause in answer.json["error"]


def test_it_only_reads(visitor):
    assert visitor.post("/api/search", q=MONGOL).status == 405
