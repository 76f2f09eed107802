import re

import pytest

from inkherd.demo.texts import typed
from inkherd.model import UNKNOWN_LEGACY
from inkherd.store import Collection
from inkherd.web.cards import TITLE_LENGTH
from inkherd.web.views.converter import MAX_CHARACTERS
from inkherd.web.views.reader import PART_LENGTH
from tests.support.web import body_of
from tests.web.visitor import MENKSOFT_PAGE, MONGOL, SCHOOL, TIBETAN_PAGE, TIBETAN_SITE, article, eventually, store


def test_the_pages_of_results_hold_each_match_once(visitor):
    answer, shown = visitor.get("/", q=MONGOL), []
    while True:
        shown += answer.attributes(".card h3 a", "href")
        if not (following := answer.attributes("[rel=next]", "href")):
            break
        answer = visitor.get(following[0])
    ranked = visitor.get("/api/search", q=MONGOL, limit=100).json["results"]
    assert [link.partition("?")[0] for link in shown] == [f"/texts/{hit['id']}" for hit in ranked]
    assert len(shown) > len(answer.select(".card"))


def test_a_mistyped_filter_is_named(visitor):
    assert "fits the filter “shesrik.test”" in visitor.get("/", q=SCHOOL, site="shesrik.test").text
    assert visitor.get("/", q=SCHOOL, site="shesrig.test").select(".card")


def test_a_long_title_is_cut_between_syllables(visit, tmp_path):
    page = article("http://a.test/1", body_of(1)[0], title=f"{SCHOOL}་" * 50)
    [title] = visit(store(tmp_path / "collection", page)).get("/", q=SCHOOL).texts(".card h3")
    assert title.endswith("་…")
    assert TITLE_LENGTH / 2 < len(title) <= TITLE_LENGTH + 1


def test_the_reader_gives_the_text_its_source_and_its_original_codes(visitor, documents):
    document = documents[MENKSOFT_PAGE]
    page = visitor.get(f"/texts/{document.id}")
    assert page.texts("article p") == document.text.split("\n")
    assert MENKSOFT_PAGE in page.attributes("aside a", "href")
    assert "Menksoft, converted to Unicode" in page.texts("dd")
    assert visitor.get(f"/texts/{document.id}", original=1).texts("article p") == document.original_text.split("\n")
    assert visitor.get(f"/texts/{document.id}.txt").text == f"{document.title}\n\n{document.text}\n"
    assert visitor.get(f"/texts/{document.id}.txt", original=1).text == f"{document.original_text}\n"


def test_the_reader_shows_the_words_that_decided_a_subject(visitor, documents):
    document = documents[TIBETAN_PAGE]
    words = visitor.get(f"/texts/{document.id}").texts("#subjects .word")
    assert any("སློབ" in word for word in words)
    assert all(word in f"{document.title}\n{document.text}" for word in words)


def test_a_book_comes_in_parts_and_opens_at_the_match(visit, tmp_path):
    lines = [*(f"{number} {body_of(number)[0]}" for number in range(PART_LENGTH // 120)), "ཀླུ་མོ།"]
    visitor = visit(store(tmp_path / "collection", article("http://a.test/book", "\n".join(lines))))
    parts = [visitor.get("/texts/1", page=number) for number in (1, 2, 3)]
    assert [part.status for part in parts] == [200, 200, 404]
    assert parts[0].texts("article p") + parts[1].texts("article p") == lines
    assert visitor.get("/texts/1", q="ཀླུ་མོ").texts("mark") == ["ཀླུ་མོ"]


def test_a_text_without_a_table_is_shown_in_its_own_codes(visit, tmp_path):
    page = article("http://a.test/1", "", "mn-Mong", encoding=UNKNOWN_LEGACY, original_text="\ue610\ue611 " * 90)
    answer = visit(store(tmp_path / "collection", page)).get("/texts/1")
    assert answer.texts("article p") == [page.original_text.strip()]
    assert "No table is known" in answer.text


def test_a_corrected_subject_is_kept_searched_and_undone(visit, copy, documents):
    owner, document = visit(copy), documents[TIBETAN_PAGE]
    token, form = owner.unlock(), f"/texts/{document.id}/topics"
    assert owner.post(form, token=token, topic="astrology").status == 400
    owner.post(form, token=token, topic=["medicine", "arts"])
    found = eventually(lambda: owner.get("/api/search", topic="medicine").json["results"])
    assert [hit["url"] for hit in found] == [TIBETAN_PAGE]
    with Collection.open(copy) as collection:
        assert [labelled.topics for labelled in collection.corpus.labelled("bo")] == [("medicine", "arts")]
    owner.post(form, token=token, undo=1)
    with Collection.open(copy) as collection:
        assert collection.corpus.document(document.id).topics == document.topics


def test_a_site_in_another_language_leaves_the_directory_until_that_is_undone(visit, copy):
    owner = visit(copy)
    form = {"token": owner.unlock(), "url": TIBETAN_SITE}
    assert owner.post("/site/language", **form, language="klingon").status == 400
    assert owner.post("/site/language", **form | {"url": "http://other.test/"}, language="bo").status == 404
    owner.post("/site/language", **form, language="und")
    eventually(lambda: owner.get("/site", url=TIBETAN_SITE).status == 404)
    assert owner.get("/sites").attributes("#corrections [name=url]", "value") == [TIBETAN_SITE]
    owner.post("/site/language", **form, undo=1)
    eventually(lambda: owner.get("/site", url=TIBETAN_SITE).status == 200)


def test_the_overview_adds_up(visitor, documents):
    page = visitor.get("/overview")
    originals = [document for document in documents.values() if not document.duplicate_of]
    counts = len({document.site for document in originals}), len(originals), sum(len(one.text) for one in originals)
    assert page.texts(".figures dd") == [f"{count:,}" for count in (*counts, len(documents) - len(originals))]
    bars = dict(zip(page.texts(".bars th"), page.texts(".bars td:last-child"), strict=True))
    assert int(bars["Menksoft"]) == sum(document.encoding == "menksoft" for document in documents.values())
    assert int(bars["religion"]) == sum("religion" in document.topics for document in originals)
    assert sum(map(int, page.texts(".numbers td:last-child"))) >= len(documents)


@pytest.mark.parametrize("minutes", [1, 61, 5000, 400_000, 9_000_000])
def test_a_crawl_of_any_length_fits_the_chart(visit, tmp_path, minutes):
    with Collection.open(tmp_path / "collection", write=True) as collection:
        for minute in (29_000_003, 29_000_003 + minutes):
            collection.database.write("INSERT INTO progress VALUES (?, 7, 3)", (minute,))
    page = visit(tmp_path / "collection").get("/overview")
    assert 2 <= len(page.select(".timeline g")) <= 60
    assert page.texts(".legend span") == ["Fetched 14", "Kept 6"]


def test_the_converter_gives_a_file_and_names_what_it_left(visitor):
    legacy = typed(f"{MONGOL} ᠪᠢᠴᠢᠭ", "menksoft")
    assert visitor.post("/convert", text=f"{legacy}\r\n{legacy}", download=1).text == f"{MONGOL} ᠪᠢᠴᠢᠭ\n{MONGOL} ᠪᠢᠴᠢᠭ"
    assert "left as they are: 2" in visitor.post("/convert", text=f"{legacy}\n\ue001\ue002").text
    assert "unchanged" in visitor.post("/convert", text=SCHOOL).text


def test_too_long_a_paste_is_refused_and_given_back(visitor):
    text = "a" * (MAX_CHARACTERS + 1)
    answer = visitor.post("/convert", text=text)
    assert (answer.status, answer.texts("textarea")) == (413, [text])
    assert "inkherd text convert" in answer.text


@pytest.mark.parametrize(
    ("path", "status"), [("/?q=a&page=0", 400), ("/?since=soon", 400), ("/sites?sort=x", 400), ("/site", 404)]
)
def test_a_bad_address_gets_a_page_with_one_sentence(visitor, path, status):
    answer = visitor.get(path)
    assert answer.status == status
    assert re.fullmatch(r"[^\n]+\.", answer.texts("main p")[0])
