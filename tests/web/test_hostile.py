"""Text from the web and from visitors stays text."""

from hypothesis import given
from hypothesis import strategies as st

from inkherd.web.parameters import SEARCH_FILTERS
from tests.support.web import body_of
from tests.web.visitor import SCHOOL, TIBETAN_SITE, article, store

MARKUP = "\"'></title></textarea><img id=planted src=x><script id=planted>1</script>{{7*7}}{n}&amp;"
NAMES = ("q", "page", "relevant", "limit", "url", "place", "sort", "min_confidence", "ui", "original", *SEARCH_FILTERS)
PATHS = ("/", "/suggestions", "/sites", "/site", "/texts/3", "/api/search", "/api/suggest", "/api/sites")


def test_a_pages_markup_is_shown_and_never_served(visit, tmp_path):
    facts = {"title": MARKUP, "site_name": MARKUP, "filings": (MARKUP,), "topics": (MARKUP,), "original_text": MARKUP}
    text = f"{SCHOOL} {MARKUP}\n"
    pages = [
        article(f"http://a.test/{MARKUP}", text + body_of(1)[0], **facts),
        article("file:///javascript:<img id=planted>", text + body_of(2)[0], **facts),
    ]
    visitor = visit(store(tmp_path / "collection", *pages))
    site = visitor.get("/sites").attributes(".cards h3 a", "href")[0]
    for path in ("/", f"/?q={SCHOOL}", "/sites", site, "/overview", "/texts/1", "/texts/2", "/texts/1?original=1"):
        answer = visitor.get(path)
        assert answer.status == 200
        assert "<img id=planted" in answer.texts("main")[0]
        assert not answer.select("#planted, #crawled")
        assert all(link.startswith(("/", "#", "http://a.test/")) for link in answer.attributes("a", "href"))
    assert visitor.get("/texts/1").texts("article h1") == [MARKUP]
    download = visitor.get("/texts/1.txt")
    assert download.headers["Content-Type"] == "text/plain; charset=utf-8"
    assert download.headers["Content-Disposition"].startswith("attachment")


def test_a_visitors_markup_is_shown_as_text(visitor):
    answers = [visitor.get(path, **{name: MARKUP}) for path in ("/", "/sites") for name in NAMES]
    answers += [visitor.post("/convert", text=MARKUP), visitor.get("/site", url=TIBETAN_SITE, q=MARKUP)]
    for answer in answers:
        assert answer.status in (200, 400)
        assert not answer.select("#planted")
    assert visitor.get("/", q=MARKUP).attributes("#query", "value") == [MARKUP]


def test_an_odd_path_makes_no_link_to_another_host(visitor):
    for path in ("//other.test/", "/\\other.test/", "/%2Fother.test/", "/%09/other.test"):
        assert not any(link.startswith(("//", "/\\", "/\t")) for link in visitor.get(path).attributes("a", "href"))


def test_a_local_files_folders_are_not_shown(visit, tmp_path):
    page = article("file:///home/private-folder/notes.html", f"{SCHOOL} {body_of(1)[0]}")
    visitor = visit(store(tmp_path / "collection", page))
    for path in ("/", f"/?q={SCHOOL}", "/texts/1", f"/api/search?q={SCHOOL}", "/api/texts/1"):
        assert "notes.html" in visitor.get(path).text
        assert "private-folder" not in visitor.get(path).text
    for path in ("/sites", "/overview", "/api/sites"):
        assert "private-folder" not in visitor.get(path).text


def test_no_parameter_is_a_fault_of_the_server(visitor):
    odd = st.sampled_from(["0", "2", "9" * 15, "²", "༣", "nan", "\0", '"', "http://[", "0000-00-00", "bo", SCHOOL])

    @given(st.dictionaries(st.sampled_from(NAMES), odd | st.text(max_size=12), max_size=3))
    def check(parameters):
        assert {visitor.get(path, **parameters).status for path in PATHS} <= {200, 400, 404}

    check()
