import pytest

from inkherd.search import Index, Query
from inkherd.store import Collection
from tests.search.shelf import page, store

TIBETAN = ["བཀྲ་ཤིས་བདེ་ལེགས།", "བོད་ཀྱི་སློབ་གྲྭ།", "བོད་ཡིག་སློབ་མའི་དཔེ་ཆ།", "གཡག་དང་གྱང་། པདྨ་མ་འབར།"]
MONGOLIAN = ["ᠮᠣᠩᠭᠣᠯ ᠪᠢᠴᠢᠭ", "ᠮᠣᠩᠭᠣᠯ ᠰᠤᠷᠭᠠᠭᠤᠯᠢ\u202fᠳᠤ", "ᠮᠤᠩᠭᠤᠯ ᠬᠡᠯᠡ ᠬᠥᠬᠡᠬᠣᠲᠠ ᠲᠠᠯ\u180eᠠ ᠰᠢᠯᠦᠭ"]


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    folder = store(
        tmp_path_factory.mktemp("suggestions"),
        *(page(f"bo{number}", text) for number, text in enumerate(TIBETAN)),
        *(page(f"mn{number}", text, language="mn-Mong") for number, text in enumerate(MONGOLIAN)),
    )
    with Collection.open(folder) as collection, Index(folder) as index:
        index.catch_up(collection)
        yield collection, index


@pytest.mark.parametrize(
    ("latin", "word"),
    [
        ("bod", "བོད"),
        ("BKRA SHIS", "བཀྲ་ཤིས"),
        ("bkra shis bde le", "བཀྲ་ཤིས་བདེ་ལེགས"),
        ("slob ma’i", "སློབ་མའི"),
        ("slob ma", "སློབ་མ"),
        ("g.yag", "གཡག"),
        ("pad+ma", "པདྨ"),
        ("'bar", "འབར"),
        ("mongol", "ᠮᠣᠩᠭᠣᠯ"),
        ("mongγol bičig", "ᠮᠣᠩᠭᠣᠯ ᠪᠢᠴᠢᠭ"),
        ("surguuli", "ᠰᠤᠷᠭᠠᠭᠤᠯᠢ"),
        ("surgaguli-du", "ᠰᠤᠷᠭᠠᠭᠤᠯᠢ ᠳᠤ"),
        ("Kökeqota", "ᠬᠥᠬᠡᠬᠣᠲᠠ"),
        ("hohhot", "ᠬᠥᠬᠡᠬᠣᠲᠠ"),
        ("shuleg", "ᠰᠢᠯᠦᠭ"),
        ("tala", "ᠲᠠᠯ\u180eᠠ"),
    ],
)
def test_the_first_suggestion_is_the_word_and_counts_its_pages(opened, latin, word):
    collection, index = opened
    first = index.suggest(latin)[0]
    assert first.word == word
    assert first.count == index.search(collection, Query(word)).total > 0


def test_spellings_of_one_word_are_one_suggestion(opened):
    assert [(one.word, one.language, one.count) for one in opened[1].suggest("mong")] == [("ᠮᠣᠩᠭᠣᠯ", "mn-Mong", 3)]


@pytest.mark.parametrize("latin", ["", "zhwa", "bod zhwa", "བོད", "bod " * 50])
def test_only_the_collections_words_are_offered(opened, latin):
    assert opened[1].suggest(latin) == []
