import io

import pytest

from inkherd import reasons
from inkherd.errors import InkherdError
from inkherd.export import Quality, Treatment, export, records
from inkherd.model import Selection

NEWS, BLOG, OTHER = "http://www.a.example/news/1.html", "https://mgl.b.example/2.html", "http://ab.example/3.html"


@pytest.fixture
def three(shelf):
    shelf.add(NEWS, topics=("education",), date="2019-12-31")
    shelf.add(BLOG, language="mn-Mong", topics=("Herding",), date="2020-02-29", confidence=0.6)
    shelf.add(OTHER)
    with shelf.open() as collection:
        yield collection


@pytest.mark.parametrize(
    ("choice", "urls"),
    [
        ({"languages": ("MN",)}, {BLOG}),
        ({"topics": ("Education", "herding")}, {NEWS, BLOG}),
        ({"topics": ("religion",)}, set()),
        ({"sites": ("A.example",)}, {NEWS}),
        ({"sites": ("https://a.example/news/1.html",)}, {NEWS}),
        ({"sites": ("b.example", "ab.example/index.html")}, {BLOG, OTHER}),
        ({"since": "2020"}, {BLOG, OTHER}),
        ({"until": "2020-02"}, {NEWS, BLOG}),
        ({"since": "2024/3/1", "until": "20240301"}, {OTHER}),
        ({"min_confidence": 0.7}, {NEWS, OTHER}),
    ],
)
def test_a_selection_is_read_as_people_type_it(three, choice, urls):
    assert {record["url"] for record in records(three, Selection(**choice))} == urls
    assert export(three, io.BytesIO(), Selection(**choice)).dropped["not-selected"] == 3 - len(urls)


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"languages": ("fr",)}, "Unknown language"),
        ({"topics": ("sport",)}, "Unknown subject.*Herding.*education"),
        ({"sites": ("c.example",)}, "has no site"),
        ({"sites": ("not a site",)}, "not the address"),
        ({"since": "01/02/2024"}, "not a date"),
        ({"until": "2023-02-29"}, "not a date"),
        ({"until": "2023-13"}, "not a date"),
        ({"since": "2024", "until": "2023"}, "No day"),
        ({"min_confidence": 80}, "0 to 1"),
        ({"min_confidence": float("nan")}, "0 to 1"),
    ],
)
def test_a_bad_selection_is_refused_before_anything_is_read(three, choice, message):
    with pytest.raises(InkherdError, match=message):
        records(three, Selection(**choice))


def test_each_stored_page_is_exported_or_counted_under_a_reason(shelf):
    first = shelf.add("http://a.example/1")
    shelf.add("http://b.example/copy", text=first.text)
    shelf.add("http://a.example/", kind="index", text="")
    shelf.add("http://c.example/1", encoding="unknown-legacy", text="", original_text="\ue700\ue701 \ue702")
    shelf.add("http://d.example/1", text="ཀ་ཁ།")
    shelf.add("http://e.example/1", text="ཚོད་ལྟ་ཡི་གེ། " * 200)
    shelf.add("http://f.example/1", text=shelf.prose() + "\N{REPLACEMENT CHARACTER}" * 100)
    with shelf.open() as collection:
        usual = export(collection, io.BytesIO())
        everything = Selection(duplicates=True, unknown_legacy=True)
        whole = export(collection, io.BytesIO(), everything, treatment=Treatment(quality=Quality(basic=False)))
    expected = ["duplicate", "no-main-text", "unknown-legacy", "too-short", "repetitive", "garbled"]
    assert (usual.documents, usual.dropped) == (1, dict.fromkeys(expected, 1))
    assert (whole.documents, whole.dropped) == (6, {"no-main-text": 1})
    assert {*expected, "not-selected", "list-like"} <= reasons.MEANINGS.keys()


@pytest.mark.parametrize(
    ("quality", "dropped"),
    [
        (Quality(), {}),
        (Quality(min_words=60), {}),
        (Quality(min_words=61), {"too-short": 1}),
        (Quality(min_line_words=5), {"list-like": 1}),
        (Quality(max_repetition=0.5), {"repetitive": 1}),
    ],
)
def test_a_song_is_dropped_only_by_a_stricter_filter(shelf, quality, dropped):
    shelf.add("http://a.example/essay")
    shelf.add("http://b.example/song", language="mn-Mong", text="\n".join(["ᠠᠪᠤ ᠮᠢᠨᠢ ᠰᠠᠷᠠ", "ᠡᠵᠢ ᠮᠢᠨᠢ ᠨᠠᠷᠠ"] * 20))
    with shelf.open() as collection:
        assert export(collection, io.BytesIO(), treatment=Treatment(quality=quality)).dropped == dropped


def test_segmenting_adds_only_spaces_and_only_where_words_are_unmarked(shelf):
    tibetan = shelf.add(NEWS, text="འབྲོག་པས་གཡག་རྣམས་རི་ལ་དེད། དགོང་མོ་སྦྲ་ནག་གི་ནང་དུ་ཇ་འཐུངས།")
    mongolian = shelf.add(BLOG, language="mn-Mong")
    with shelf.open() as collection:
        texts = {record["url"]: record["text"] for record in records(collection, treatment=Treatment(segmented=True))}
    assert texts[NEWS].count(" ") > 4
    assert texts[NEWS].replace(" ", "") == tibetan.text.replace(" ", "")
    assert texts[BLOG] == mongolian.text
