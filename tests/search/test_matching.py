import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkherd.demo.texts import typed
from inkherd.errors import InkherdError
from inkherd.languages.tables import shipped_tables
from inkherd.search import MAX_QUERY_LENGTH, Index, Query
from inkherd.store import Collection
from tests.languages.legacy_text import other_vendor, precomposed, table_file
from tests.search.shelf import ask, found, highlights, names, page, store

TEXTS = {
    "script": "ᠮᠣᠩᠭᠣᠯ ᠪᠢᠴᠢᠭ ᠰᠤᠷᠤᠭᠰᠠᠨ᠃",
    "by-look": "ᠮᠤᠩᠭ\u180bᠤᠯ ᠬᠡᠯᠡ᠃ ᠪᠢᠴᠢᠭ ᠤᠩᠰᠢᠪᠠ᠃",
    "joined": "ᠨᠤᠲᠤᠭ\u202fᠤᠨ ᠠᠭᠤᠯᠠ",
    "separated": "ᠮᠠᠨ ᠨᠤᠳᠤᠭ\u180eᠤᠨ ᠭᠣᠣᠯ",
    "spaced": "ᠲᠡᠷᠡ ᠨᠤᠲᠤᠭ ᠤᠨ ᠬᠣᠨᠢ",
    "stone": "རྡོ་ཆེན་པོ་ཞིག",
    "arrow": "མདའ་རིང་པོ། རྡ་ཞེས་འབྲི།",
    "pupil": "སློབ་མའི་དཔེ་ཆ།",
    "pupil-did": "སློབ་མས་ཡི་གེ་བྲིས།",
    "not-study": "མ་སློབ་ཅེས་ཟེར། སློབ། མ་ཡིན།",
    "variants": "\u0f43ི་ཝང༌༌ལེཊ་པོོ།",
    "honoured": "བཀྲ་ཤིས་༧རྒྱལ་བ། ལོ་༢༠༢༤།",
    "mixed": "ལྷ་ས། 拉萨市图书馆 Café UNESCO-2019 Монгол",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    pages = (page(name, text, language="mn-Mong" if text[0] >= "ᠠ" else "bo") for name, text in TEXTS.items())
    return store(tmp_path_factory.mktemp("matching"), *pages)


@pytest.fixture(scope="module")
def opened(folder):
    with Collection.open(folder) as collection, Index(folder) as index:
        index.catch_up(collection)
        yield collection, index


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("ᠮᠣᠩᠭᠣᠯ", ["by-look", "script"]),
        ("ᠮᠣᠩᠭᠤᠯ", ["by-look", "script"]),
        (typed("ᠮᠣᠩᠭᠣᠯ", "menksoft"), ["by-look", "script"]),
        ("ᠮᠣᠩ", []),
        ("ᠨᠤᠲᠤᠭ", ["joined", "separated", "spaced"]),
        ("ᠨᠤᠲᠤᠭ\u202fᠤᠨ", ["joined", "separated", "spaced"]),
        ("ᠨᠤᠲᠤᠭ\u202fᠲᠤ", []),
        ("ᠪᠢᠴᠢᠭ ᠮᠣᠩᠭᠣᠯ", ["by-look", "script"]),
        ('"ᠮᠣᠩᠭᠣᠯ ᠪᠢᠴᠢᠭ"', ["script"]),
        ("“ᠪᠢᠴᠢᠭ ᠮᠣᠩᠭᠣᠯ”", []),
        ('"ᠬᠡᠯᠡ ᠪᠢᠴᠢᠭ"', []),
        ('"ᠬᠡᠯᠡ᠃ ᠪᠢᠴᠢᠭ"', ["by-look"]),
        ("རྡོ", ["stone"]),
        ("རྡ་", ["arrow"]),
        ("ད", []),
        ("སློབ་མ", ["pupil", "pupil-did"]),
        (precomposed("སློབ་མ"), ["pupil", "pupil-did"]),
        ("སློབ་མའི།", ["pupil"]),
        ("སློབ མ", ["not-study", "pupil", "pupil-did"]),
        ("ག\u0fb7ི་ཝང་ལེགས་པོ", ["variants"]),
        ("ཤིས་རྒྱལ་བ", ["honoured"]),
        ("2024", ["honoured"]),
        ("图书馆", ["mixed"]),
        ("书图", []),
        ("CAFE unesco ２０１９", ["mixed"]),
        ("монгол ལྷ་ས", ["mixed"]),
        ("caf", []),
        ('(རྡོ" *', ["stone"]),
        ("", []),
        ("།", []),
    ],
)
def test_a_query_finds_its_pages_and_highlights_something_in_each(opened, query, expected):
    collection, index = opened
    results = index.search(collection, Query(query))
    assert (sorted(names(results)), results.total) == (expected, len(expected))
    assert all(highlights(hit.snippet) for hit in results.hits)


def test_a_menksoft_page_and_a_unicode_page_find_each_other_through_a_crawl(web):
    web.add_site("http://old.test/", 4, "menksoft")
    web.add_site("http://new.test/", 4, "mongolian")
    web.crawl("http://old.test/", "http://new.test/")
    word = "ᠮᠣᠩᠭᠣᠯ"
    having = {url: document.encoding for url, document in web.documents().items() if word in document.text}
    assert set(having.values()) == {"menksoft", "unicode"}
    for query in (word, typed(word, "menksoft")):
        assert {hit.document.url: hit.document.encoding for hit in ask(web.folder, query).hits} == having


def test_a_legacy_word_that_a_unicode_page_quotes_is_found(web):
    text = f"{TEXTS['joined']} {TEXTS['spaced']} " * 6 + typed("ᠪᠢᠴᠢᠭ", "menksoft")
    web.pages["http://a.test/1.html"] = f"<meta charset=utf-8><article><p>{text}</article>"
    web.crawl("http://a.test/1.html")
    assert [highlights(hit.snippet) for hit in ask(web.folder, "ᠪᠢᠴᠢᠭ").hits] == [["ᠪᠢᠴᠢᠭ"]]


def test_a_query_is_read_with_the_collections_own_tables(tmp_path):
    store(tmp_path, page("script", TEXTS["script"] + " ka", language="mn-Mong"))
    vendor = other_vendor("menksoft", first=0xE600)
    with Collection.open(tmp_path, write=True) as collection:
        collection.attach("table", "vendor", "vendor.tsv", table_file("menksoft", vendor))
        collection.attach("table", "ascii", "ascii.tsv", b"code\tunicode\n6B\t0F40\n61\t0F68\n")
    assert found(tmp_path, typed("ᠪᠢᠴᠢᠭ", "menksoft").translate(vendor)) == ["script"]
    assert found(tmp_path, "ka") == ["script"]


PIECES = [
    *" \n\0\"“”«»():*+-^~\\/'.།་༧᠃\u202f\u180e\u180b\u200d\u0f71\u0fb7\u0301\ud800ﷺ½ͺ",
    *("AND", "id:0", "bod", "mongol", "k" * 200, "ᠮᠣᠩᠭᠣᠯ", "ᠤᠨ", "ᡠ", "སློབ", "མའི", "图", "٣"),
    *(code for table in shipped_tables() for code in list(table.glyphs)[::60]),
]
ANY_TEXT = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=12).map("".join)


@given(ANY_TEXT.map(lambda text: text[:MAX_QUERY_LENGTH]), st.sampled_from(["sites", "topics", "encodings"]))
def test_no_query_causes_an_error(opened, text, name):
    collection, index = opened
    results = index.search(collection, Query(text, relevant=(1,), irrelevant=(2, 999), limit=len(TEXTS)))
    assert results.total == len(results.hits)
    assert index.search(collection, Query("རྡོ", **{name: (text,)})).total <= 1
    assert all(suggestion.count > 0 for suggestion in index.suggest(text))


@pytest.mark.parametrize("word", ["ཀ་", "ᠠ ", "图", "a", '"', "\ue291"])
def test_the_longest_query_is_answered_and_a_longer_one_refused(folder, word):
    longest = (word * MAX_QUERY_LENGTH)[:MAX_QUERY_LENGTH]
    assert found(folder, longest) == []
    with pytest.raises(InkherdError, match="at most 1,000 characters"):
        Query(longest + " ")
