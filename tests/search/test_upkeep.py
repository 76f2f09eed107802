import json
import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from inkherd.directory.rulings import reject_site, restore_site
from inkherd.languages.tibetan import terms
from inkherd.maintain.reanalysis import reanalyse
from inkherd.maintain.removal import remove_sites
from inkherd.search import Index, Query, storage
from inkherd.store import Collection, corpus
from tests.search.shelf import found, names, page, store
from tests.support.web import INKHERD, article, inkherd

PHRASE = "སློབ་གྲྭ་ཆེན་མོ"
HANGS_WHILE_INDEXING = """
import sys
from inkherd.search import Index
from inkherd.store import Collection

with Collection.open(sys.argv[1]) as collection:
    Index(sys.argv[1]).catch_up(collection, progress=lambda done: input("indexing\\n"))
"""


@pytest.fixture
def folder(tmp_path):
    made = store(tmp_path / "collection", page("a", f"{PHRASE} apple"), page("b", f"{PHRASE}། ཡི་གེ་བྲིས། pear"))
    assert found(made, PHRASE) == ["a", "b"]
    return made


def indexed(folder):
    """How many documents the next catch-up reads."""
    done = []
    with Collection.open(folder) as collection, Index(folder) as index:
        index.catch_up(collection, progress=done.append)
    return len(done)


def test_only_what_changed_is_indexed(folder):
    assert indexed(folder) == 0
    store(folder, page("c", f"རྡོ། {PHRASE}"))
    assert indexed(folder) == 1
    assert found(folder, PHRASE) == ["a", "b", "c"]


def test_an_open_index_answers_as_of_its_last_catch_up(folder):
    with Collection.open(folder) as collection, Index(folder) as index:
        index.catch_up(collection)
        store(folder, page("c", "apple pie"))
        storage.discard(folder)
        assert names(index.search(collection, Query("apple"))) == ["a"]
        index.catch_up(collection)
        assert index.search(collection, Query("apple")).total == 2


def test_pages_are_found_while_a_crawl_goes_on(web):
    root, totals = "http://news.test/", []
    web.add_site(root, 1)

    def next_article(url):
        number = url.removeprefix(root).removesuffix(".html")
        if number.isdigit() and (number == "0" or not any(totals)):
            totals.append(len(found(web.folder, "apple")))
            return article(url, links=[f"{int(number) + 1}.html"], extra=f"<p>apple {url}")
        return ""

    del web.pages[f"{root}0.html"]
    web.otherwise = next_article
    web.crawl(root, delay=0.05)
    assert totals[0] == 0 < totals[-1]
    assert len(found(web.folder, "apple")) > totals[-1]


@pytest.mark.parametrize("first_build", [True, False])
def test_a_kill_while_indexing_loses_nothing(folder, first_build):
    store(folder, page("c", f"རྡོ། {PHRASE}"))
    if first_build:
        storage.discard(folder)
    command = [sys.executable, "-c", HANGS_WHILE_INDEXING, str(folder)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.stdout.readline().strip() == b"indexing"
        child.kill()
    assert found(folder, PHRASE) == ["a", "b", "c"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file.unlink(),
        lambda file: file.write_bytes(b""),
        lambda file: file.write_bytes(b"[]"),
        lambda file: file.write_bytes(file.read_bytes()[:-9]),
        lambda file: file.write_bytes(b"\xff" * 20 + file.read_bytes()[20:]),
    ],
    ids=["deleted", "emptied", "replaced", "cut", "overwritten"],
)
def test_damage_to_any_file_is_mended(folder, tmp_path, damage):
    store(folder, page("c", f"རྡོ། {PHRASE}"))
    indexed(folder)
    for number, file in enumerate((folder / storage.FOLDER_NAME).iterdir()):
        copy = shutil.copytree(folder, tmp_path / str(number))
        damage(copy / storage.FOLDER_NAME / file.name)
        assert found(copy, PHRASE) == ["a", "b", "c"], file.name


def test_an_index_that_is_missing_foreign_or_of_other_keys_is_rebuilt(folder, tmp_path, monkeypatch):
    index = folder / storage.FOLDER_NAME
    shutil.rmtree(index)
    assert indexed(folder) == 2
    shutil.rmtree(index)
    index.write_text("a file", encoding="utf-8")
    assert indexed(folder) == 2
    indexed(other := store(tmp_path / "other", page("z", "apple")))
    shutil.rmtree(index)
    shutil.copytree(other / storage.FOLDER_NAME, index)
    assert indexed(folder) == 2
    corpus.discard(folder)
    assert indexed(folder) == 2
    for part, name in ((terms, "VERSION"), (storage.fields, "LAYOUT")):
        monkeypatch.setattr(part, name, "next")
        assert (indexed(folder), indexed(folder)) == (2, 0)


def test_the_index_follows_reanalysis(web):
    url = "http://a.test/1.html"
    web.pages[url] = article(url, extra=f"<p>{PHRASE * 9} apple")
    web.crawl(url)
    with Collection.open(web.folder, write=True) as collection:
        collection.pages.revise(1, page(url, "pear"))
    assert (found(web.folder, "apple"), len(found(web.folder, "pear"))) == ([], 1)
    with Collection.open(web.folder, write=True) as collection:
        reanalyse(collection, workers=1)
    assert (len(found(web.folder, "apple")), found(web.folder, "pear")) == (1, [])


def test_the_index_follows_rulings_on_sites(folder):
    for rule, expected in ((reject_site, ["a"]), (restore_site, ["a", "b"])):
        with Collection.open(folder, write=True) as collection:
            rule(collection, "b.example")
        assert found(folder, PHRASE) == expected
    with Collection.open(folder, write=True) as collection:
        remove_sites(collection, ["b.example"])
    assert found(folder, PHRASE) == ["a"]
    assert Index(folder).suggest("bris") == []
    # This count includes documents that tantivy only hides.
    assert storage.load(folder).searcher.doc_freq("keys", "pear") == 0


def test_the_command_that_removes_a_site_leaves_none_of_its_words(folder):
    assert inkherd("sites", "-c", folder, "--remove", "b.example").returncode == 0
    assert not (folder / storage.FOLDER_NAME).exists()


def test_processes_may_build_and_search_at_once(folder):
    store(folder, *(page(f"p{number}", f"plum {number} of {number} trees") for number in range(300)))
    storage.discard(folder)
    command = [*INKHERD, "search", "-c", str(folder), "--format", "jsonl", "--limit", "500", "plum"]
    children = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(3)]
    assert [(len(child.communicate()[0].splitlines()), child.returncode) for child in children] == [(300, 0)] * 3


@pytest.mark.skipif(os.name != "posix", reason="Folders have no such modes.")
@pytest.mark.parametrize("state", ["current", "behind", "missing"])
def test_a_read_only_collection_is_searched_and_left_as_it_is(folder, state):
    # Root may write anywhere, unless it gives that up.
    humbled = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    if humbled and not shutil.which("setpriv"):
        pytest.skip("Root needs setpriv to be bound by a folder's mode.")
    store(folder, page("c", f"རྡོ། {PHRASE}"))
    if state == "current":
        indexed(folder)
    elif state == "missing":
        storage.discard(folder)
        corpus.discard(folder)
    paths = [folder, *folder.rglob("*")]
    for path in paths:
        path.chmod(0o555)
    command = [*humbled, *INKHERD, "search", "-c", str(folder), "--format", "jsonl", PHRASE]
    done = subprocess.run(command, capture_output=True, check=False)
    for path in paths:
        path.chmod(0o755)
    assert (done.stderr, len(done.stdout.splitlines())) == (b"", 3)
    assert sorted([folder, *folder.rglob("*")]) == sorted(paths)


def test_a_search_writes_nothing(folder, tmp_path):
    def files():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    before, places = files(), dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), str(tmp_path))
    done = inkherd("search", "apple", "--relevant", 1, "--format", "jsonl", cwd=tmp_path, env=os.environ | places)
    assert json.loads(done.stdout)["id"] == 1
    assert files() == before


def test_threads_search_while_one_of_them_catches_up(folder):
    def work(number):
        if number % 10 == 0:
            with writing:
                store(folder, page(f"p{number}", f"apple {number} of {number} trees"))
        with Collection.open(folder) as collection:
            index.catch_up(collection)
            return index.search(collection, Query(f"apple {number}" if number % 10 == 0 else "pear")).total

    writing = threading.Lock()
    with Index(folder) as index, ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(40))) == [1] * 40
