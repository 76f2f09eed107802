import random

import pytest

from inkherd.demo.texts import paragraphs
from inkherd.errors import InkherdError
from inkherd.maintain.checkup import check
from inkherd.search import MAX_MARKS, ranking
from inkherd.store import Collection
from tests.search.shelf import ask, found, names, page, store

WORD = "ཞིང་ཁམས"


def prose(seed, subject=None, count=4):
    return "\n".join(paragraphs(random.Random(seed), "tibetan", subject, count=count))


def test_titles_frequency_and_neighbours_rank_higher(tmp_path):
    store(
        tmp_path,
        page("once", "apple b c d pear e"),
        page("twice", "apple f apple g h pear"),
        page("titled", "i j k pear", title="apple"),
        page("together", "l m apple pear n o"),
        page("long", "apple p q r s t u v w x y z pear"),
    )
    assert names(ask(tmp_path, "apple")) in (
        ["titled", "twice", "once", "together", "long"],
        ["titled", "twice", "together", "once", "long"],
    )
    order = names(ask(tmp_path, "apple pear"))
    assert order.index("together") < order.index("once")


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    return store(
        tmp_path_factory.mktemp("filters"),
        page("a", "x a", date="2019-12-31", topics=("education",)),
        page("b", "x b", date="2020-01-01", topics=("arts", "Folk Song"), encoding="gbt20542"),
        page("mgl.b", "x c", date="2020-02-29", language="mn-Mong", encoding="menksoft"),
        page("undated", "x d", language="mn-Mong"),
    )


@pytest.mark.parametrize(
    ("choices", "expected"),
    [
        ({"languages": ("MN",)}, ["mgl.b", "undated"]),
        ({"topics": ("Education", "folk song")}, ["a", "b"]),
        ({"topics": ("arts",), "languages": ("mn",)}, []),
        ({"encodings": ("Menksoft",)}, ["mgl.b"]),
        ({"sites": ("http://b.example/",)}, ["b"]),
        ({"sites": ("https://www.A.example", "mgl.b.example/a.html")}, ["a", "mgl.b"]),
        ({"sites": ("nowhere.example",)}, []),
        ({"sites": ("no address",)}, []),
        ({"since": "2020-01-01", "until": "2020-01-01"}, ["b"]),
        ({"since": "2020", "until": "2020-02"}, ["b", "mgl.b"]),
        ({"since": "2023-11-14"}, ["undated"]),
    ],
)
def test_filters_work_with_words_and_alone(mixed, choices, expected):
    assert found(mixed, "x", **choices) == found(mixed, "", **choices) == expected


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"since": "2021-02-30"}, "not a date"),
        ({"since": "2021", "until": "2020"}, "No day"),
        ({"languages": ("fr",)}, "Unknown language"),
        ({"limit": -1}, "limit"),
        ({"offset": -1}, "offset"),
        ({"relevant": (1,), "irrelevant": (1,)}, "both"),
        ({"relevant": (1 << 70,)}, "ids"),
        ({"relevant": tuple(range(MAX_MARKS + 1))}, "At most"),
    ],
)
def test_a_bad_choice_is_named(mixed, choices, message):
    with pytest.raises(InkherdError, match=message):
        ask(mixed, "x", **choices)


@pytest.mark.parametrize("buckets", [2, ranking.MOST_BUCKETS])
def test_pages_of_results_hold_each_set_of_duplicates_once(tmp_path, monkeypatch, buckets):
    monkeypatch.setattr(ranking, "MOST_BUCKETS", buckets)
    sizes = [30, 1, 2, 3, 1, 2, 1]
    for number, size in enumerate(sizes):
        text = f"{WORD}། " * (9 - number) + prose(number)
        store(tmp_path, *(page(f"set{number}-{copy}", text) for copy in range(size)))
    whole = ask(tmp_path, WORD)
    assert whole.total == len(sizes)
    assert {name: hit.copies + 1 for name, hit in zip(names(whole), whole.hits, strict=True)} == {
        f"set{number}-0": size for number, size in enumerate(sizes)
    }
    pages = [ask(tmp_path, WORD, limit=2, offset=offset) for offset in (0, 2, 4, 6, 8, 1 << 70)]
    assert [name for one in pages for name in names(one)] == names(whole)
    assert {one.total for one in pages} == {len(sizes)}


def test_a_copy_is_listed_when_only_it_matches(tmp_path):
    text = prose(1, count=8)
    store(tmp_path, page("original", f"{text} {prose(2, count=1)[:60]}"), page("copy", f"{text} {WORD}"))
    assert found(tmp_path, text[:20].rpartition("་")[0]) == ["original"]
    assert found(tmp_path, WORD) == found(tmp_path, "", sites=("copy.example",)) == ["copy"]


def test_feedback_reorders_one_search_and_no_other(tmp_path):
    subjects = ("education", "religion", "politics")
    store(tmp_path, *(page(f"{s}{n}", f"{WORD}། {prose(s + str(n), s)}") for n in range(8) for s in subjects))
    before = ask(tmp_path, WORD, limit=100)
    ids = dict(zip(names(before), (hit.document.id for hit in before.hits), strict=True))
    marks = {"relevant": (ids["religion0"], ids["religion1"]), "irrelevant": (ids["politics0"],)}
    after = names(ask(tmp_path, WORD, limit=100, **marks))
    assert sorted(after) == sorted(ids)
    assert (sorted(after[:2]), after[-1]) == (["religion0", "religion1"], "politics0")
    assert all(name.startswith("religion") for name in after[:8])
    assert names(ask(tmp_path, WORD, limit=3, offset=21, **marks)) == after[21:]
    assert ask(tmp_path, WORD, limit=100) == before


def test_corrections_change_filters_and_outlive_the_index(tmp_path):
    store(tmp_path, page("a", "x a", topics=("arts",)), page("b", "x b"))
    assert found(tmp_path, "x", topics=("arts",)) == ["a"]
    with Collection.open(tmp_path) as collection:
        collection.labels.set_topics("http://a.example/a.html", ["medicine"])
        collection.labels.set_site("http://b.example/", "corrected", "mn-Mong")
    for _ in range(2):
        assert found(tmp_path, "x", topics=("arts",)) == []
        assert found(tmp_path, "x", topics=("medicine",)) == ["a"]
        assert found(tmp_path, "x", languages=("mn",)) == ["b"]
        with Collection.open(tmp_path, write=True) as collection:
            check(collection)
            assert [document.topics for document in collection.corpus.labelled("bo")] == [("medicine",)]
