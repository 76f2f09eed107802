from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkherd import languages
from inkherd.demo import texts
from inkherd.discover.planning import PATIENCE, Outcome, Planner
from inkherd.discover.queries import frequent_words
from inkherd.languages.discovery import shipped
from inkherd.languages.reading import language_of_snippet
from inkherd.mine import mine
from inkherd.store import Collection
from tests.discover.engines import roots
from tests.languages.legacy_text import MONGOLIAN, menksoft, other_vendor
from tests.support.web import index

TIBETAN_SCRIPT, MONGOLIAN_SCRIPT = languages.find("bo"), languages.find("mn")
STREAM = ("bo", "unicode")


def test_shipped_queries_are_in_their_languages_codes():
    for language in languages.known().values():
        for encoding, queries in shipped(language).queries.items():
            assert len(set(queries)) == len(queries) > 20
            for query in queries:
                assert language_of_snippet(query) == language.tag
                assert (query[0] >= "\ue000") == (encoding != "unicode")


def test_one_saved_page_in_a_code_with_no_table_finds_more(web, searxng, tmp_path):
    lines = [menksoft(line).translate(other_vendor("menksoft", first=0xE610)) for line in MONGOLIAN]
    page = "<meta charset=utf-8><article>" + "".join(f"<p>{line}</p>" for line in lines)
    (tmp_path / "saved.html").write_text(page, "utf-8")
    web.pages |= {"http://a.test/1.html": page + "<p>2020"}
    searxng.engines["360search"] = lambda query: ["http://a.test/1.html"] * (query in page)
    assert not searxng.discover(languages=["mn"]).new_sites
    with Collection.open(web.folder, write=True) as collection:
        mine(collection, [tmp_path / "saved.html"])
    found = searxng.discover(languages=["mn"])
    assert [(site.url, site.encodings) for site in found.new_sites] == [("http://a.test/", ("unknown-legacy",))]
    assert {row.encoding for row in found.yields if row.new_hosts} == {"unknown-legacy"}


def test_words_learned_in_a_run_are_asked_in_that_run(web, searxng):
    first, second = web.add_site("http://a.test/"), web.add_site("http://b.test/")
    given_words = shipped(TIBETAN_SCRIPT).queries["unicode"]
    searxng.engines["google"] = lambda query: first if query in given_words else second
    assert roots(searxng.discover()).keys() == {"http://a.test/", "http://b.test/"}


def test_a_query_that_yields_is_paged_and_one_that_gives_other_languages_is_not(web, searxng):
    good, bad = shipped(TIBETAN_SCRIPT).queries["unicode"][1::-1]
    hits = {
        good: [web.add_site(f"http://s{number}.test/", 1)[0] for number in range(45)],
        bad: [f"http://c{number}.test/" for number in range(200)],
    }
    web.pages |= dict.fromkeys(hits[bad], index([], "chinese"))
    searxng.engines["google"] = lambda query: hits.get(query, [])
    assert len(searxng.discover().new_sites) == 45
    asked = Counter(query for query, _ in searxng.asked["google"])
    assert (asked[good], asked[bad]) == (6, 1)


def test_the_yield_of_each_engine_and_encoding_is_reported(web, searxng):
    unicode, typed = web.add_site("http://a.test/", 2, "mongolian"), web.add_site("http://b.test/", 3, "menksoft")
    searxng.engines["google"] = lambda query: [*unicode, "http://gone.test/"] * (query == "ᠮᠣᠩᠭᠣᠯ")
    searxng.engines["360search"] = lambda query: typed * (query == "\ue291\ue2b5")
    for new in (1, 0):
        found = searxng.discover(languages=["mn"], max_queries=200 if new else 6)
        assert {(row.source, row.encoding): (row.hits, row.hosts, row.new_hosts) for row in found.yields} == {
            ("searxng:google", "unicode"): (3, 1, new),
            ("searxng:google", "menksoft"): (0, 0, 0),
            ("searxng:360search", "unicode"): (0, 0, 0),
            ("searxng:360search", "menksoft"): (3, 1, new),
        }


def test_the_next_run_goes_on_from_the_page_reached(web, searxng):
    searxng.engines["google"] = [web.add_site(f"http://s{number}.test/", 1)[0] for number in range(20)]
    first = searxng.discover(max_queries=1)
    assert "--max-queries" in first.problems[0]
    assert len(searxng.discover(max_queries=1).new_sites) == len(first.new_sites) == 10
    assert [page for _, page in searxng.asked["google"]] == [1, 2]


def test_an_engine_is_given_up_in_a_barren_encoding_and_tries_other_queries_next_time():
    queries, saved, asked = {STREAM: [f"q{number}" for number in range(50)]}, {}, []
    for _ in range(2):
        planner = Planner(saved)
        while batch := planner.next_batch(queries):
            for question in batch:
                asked.append(question.query)
                planner.learn(question, Outcome("2", hits=10))
        saved = planner.saved()
    assert asked == queries[STREAM][: 2 * PATIENCE]


def test_words_keep_their_spelling_and_lose_their_joiner():
    word = "ᠨᠡᠷ\N{MONGOLIAN VOWEL SEPARATOR}ᠡ"
    text = f"{word}\N{NARROW NO-BREAK SPACE}ᠶᠢᠨ {word}᠃ 2020 news"
    assert frequent_words(text, MONGOLIAN_SCRIPT, "unicode") == [word, "ᠶᠢᠨ"]


def test_a_page_gives_words_only_in_its_own_encoding():
    typed = texts.typed("ᠮᠣᠩᠭᠣᠯ", "menksoft")
    assert frequent_words(f"ᠪᠢᠴᠢᠭ {typed}", MONGOLIAN_SCRIPT, "menksoft") == [typed]
    assert frequent_words(f"ᠪᠢᠴᠢᠭ {typed}", MONGOLIAN_SCRIPT, "unicode") == ["ᠪᠢᠴᠢᠭ"]


@pytest.mark.parametrize("gap", ["-", " ", "︽"])
def test_a_font_over_other_codes_gives_words_but_no_commands(gap):
    text = gap.join(["dC", "!bang", "dC", ":zh", "q;m", "site:x", "dC", "q;m", "2020"])
    assert frequent_words(text, TIBETAN_SCRIPT, "unknown-legacy") == ["dC", "q;m"]


@given(st.text('ab-!:" \nཀི་ᠠ\ue291\u202f'), st.sampled_from(["unicode", "menksoft", "unknown-legacy"]))
def test_a_learned_query_is_one_word_of_the_text(text, encoding):
    for word in frequent_words(text, MONGOLIAN_SCRIPT, encoding):
        assert word in text
        assert word.split() == [word]
