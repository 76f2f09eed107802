import random

import pytest

from inkherd.model import Selection
from inkherd.store import Collection
from tests.support.stored import corpus_of, store
from tests.support.web import article, body_of, index

NOTICE = "དྲ་ཚིགས་འདིའི་རྩོམ་ཡིག་ཆོག་མཆན་མེད་པར་བཤུས་མི་ཆོག།"
NEWS = [f"http://news.test/{number}.html" for number in range(5)]


def story(key, voice="tibetan", *, more=""):
    paragraphs = [paragraph for part in range(4) for paragraph in body_of(f"{key} {part}", voice)]
    return "<meta charset=utf-8><article>" + "".join(f"<p>{line}</p>" for line in [*paragraphs, more]) + "</article>"


PAGES = {
    "http://news.test/": index(NEWS),
    **{url: story(url, more=NOTICE) for url in NEWS},
    "https://www.news.test/2021/a.html": article("twin"),
    "http://bo.news.test/a.html": article("subdomain"),
    "http://copier.test/a.html": story(NEWS[0], more="ཁུངས། གསར་འགྱུར་དྲ་བ།"),
    "http://portal.test/": index([], "chinese"),
    "http://portal.test/mgl/": index([], "mongolian"),
    "http://portal.test/mgl/2021/a.html": story("steppe", "mongolian"),
    "http://old.test/a.html": story("steppe", "menksoft"),
}


def sites_of(folder):
    with Collection.open(folder) as collection:
        return list(collection.corpus.sites())


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return store(tmp_path_factory.mktemp("whole"), PAGES)


def test_a_site_is_the_highest_level_in_the_language(whole):
    documents = corpus_of(whole)
    assert documents["http://portal.test/mgl/2021/a.html"].site == "http://portal.test/mgl/"
    assert len({document.site for url, document in documents.items() if "news.test" in url}) == 1
    assert len(sites_of(whole)) == 4


def test_what_a_site_repeats_is_not_main_text(whole):
    documents = corpus_of(whole)
    for url in NEWS:
        assert documents[url].text.split("\n") == [line for part in range(4) for line in body_of(f"{url} {part}")]


def test_near_duplicates_are_found_across_sites_and_encodings(whole):
    pairs = {url: document.duplicate_of for url, document in corpus_of(whole).items() if document.duplicate_of}
    assert pairs == {
        NEWS[0]: "http://copier.test/a.html",
        "http://old.test/a.html": "http://portal.test/mgl/2021/a.html",
    }


def test_a_selection_gives_its_own_copy_of_a_duplicate(whole):
    with Collection.open(whole) as collection:
        chosen = Selection(sites=("http://old.test/",))
        assert [document.url for document in collection.corpus.documents(chosen)] == ["http://old.test/a.html"]
        for selection in (chosen, Selection(), Selection(duplicates=True), Selection(until="2000-01-01")):
            given = len(list(collection.corpus.documents(selection)))
            assert given + sum(collection.corpus.left_out(selection).values()) == len(PAGES)


@pytest.mark.parametrize("seed", range(5))
def test_nothing_depends_on_the_order_of_pages_or_on_when_readers_came(whole, tmp_path, seed):
    for url in random.Random(seed).sample(list(PAGES), len(PAGES)):
        corpus_of(store(tmp_path, {url: PAGES[url]}))
    assert corpus_of(tmp_path) == corpus_of(whole)
    assert sites_of(tmp_path) == sites_of(whole)


def test_a_users_word_outranks_analysis_until_it_is_withdrawn(tmp_path):
    before = corpus_of(store(tmp_path, PAGES))
    with Collection.open(tmp_path) as collection:
        collection.labels.set_topics(NEWS[1], ["mine"])
        collection.labels.set_site("http://copier.test/", "rejected")
    ruled = corpus_of(tmp_path)
    assert ruled[NEWS[1]].topics == ("mine",)
    assert before.keys() - ruled.keys() == {"http://copier.test/a.html"}
    assert ruled[NEWS[0]].duplicate_of is None
    with Collection.open(tmp_path) as collection:
        collection.labels.set_topics(NEWS[1], None)
        collection.labels.set_site("http://copier.test/", None)
    assert corpus_of(tmp_path) == before
