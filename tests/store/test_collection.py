import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest

from inkherd.analysis import analyse
from inkherd.errors import InkherdError
from inkherd.model import Capture
from inkherd.store import Collection, formats
from tests.support.stored import corpus_of, store, tamper
from tests.support.web import article

PAGES = {f"http://a.test/{number}.html": article(number) for number in range(3)}
LATE = "http://b.test/late.html"


@pytest.fixture
def folder(tmp_path):
    return store(tmp_path / "藏文 #1%41", PAGES)


def put(collection, url, html=None):
    capture = Capture(url, html or article(url).encode())
    collection.pages.put(capture, analyse(capture))


def rewrite(change):
    return lambda folder: (file := folder / "collection.sqlite").write_bytes(change(file.read_bytes()))


SPOILERS = {
    "missing": (shutil.rmtree, "There is no collection in"),
    "emptied": (rewrite(lambda _: b""), "There is no collection in"),
    "no database": (rewrite(lambda _: b"notes\n" * 99), "is not an inkherd collection"),
    "cut": (rewrite(lambda data: data[:9000]), "is damaged"),
    "bit flipped": (rewrite(lambda data: data.replace(b"INDEX link_held", b"INDEX link_h\xe5ld")), "is damaged"),
    "table lost": (lambda folder: tamper(folder, "DROP TABLE page_text"), "is damaged"),
    "foreign": (lambda folder: tamper(folder, "PRAGMA application_id = 7"), "belongs to another program"),
    "newer": (lambda folder: tamper(folder, "PRAGMA user_version = 99"), "has format 99, .* install a newer inkherd"),
    "no format": (lambda folder: tamper(folder, "PRAGMA user_version = 0"), "has format 0"),
}


@pytest.mark.parametrize("write", [False, True])
@pytest.mark.parametrize("name", SPOILERS)
def test_a_collection_that_cannot_be_read_is_named_and_left_as_it_is(folder, name, write):
    spoil, message = SPOILERS[name]
    spoil(folder)
    before = [file.read_bytes() for file in folder.glob("collection.sqlite")]
    with pytest.raises(InkherdError, match=message), Collection.open(folder, write=write, create=False) as collection:
        list(collection.corpus.documents())
    assert [file.read_bytes() for file in folder.glob("collection.sqlite")] == before


def test_no_collection_is_made_among_a_users_files(tmp_path):
    (tmp_path / "thesis.doc").touch()
    for place, message in ((tmp_path, "holds other files"), (tmp_path / "thesis.doc", "is a file")):
        with pytest.raises(InkherdError, match=message):
            store(place, PAGES)
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.doc"]


def test_the_root_of_a_new_disk_counts_as_empty(tmp_path):
    (tmp_path / "lost+found").mkdir()
    assert corpus_of(store(tmp_path, PAGES)).keys() == PAGES.keys()


def test_a_second_writer_is_refused_until_the_first_has_gone(folder):
    with Collection.open(folder) as reader:
        with Collection.open(folder, write=True):
            assert reader.has_writer()
            with pytest.raises(InkherdError, match="Another inkherd is writing"):
                store(folder, {})
        assert not reader.has_writer()


def test_readers_see_each_commit_and_nothing_before_it(folder):
    with Collection.open(folder, write=True) as writer:
        put(writer, LATE)
        assert LATE not in corpus_of(folder)
        writer.commit()
        assert LATE in corpus_of(folder)


def test_a_reader_in_mid_stream_holds_up_nobody(folder):
    with Collection.open(folder) as reader:
        stream = reader.corpus.documents()
        first = next(stream)
        assert LATE in corpus_of(store(folder, {LATE: article(LATE)}))
        assert [document.url for document in (first, *stream)] == list(PAGES)


def test_readers_that_start_together_all_succeed(folder):
    start = Barrier(6)

    def read(_):
        start.wait()
        return corpus_of(folder).keys()

    with ThreadPoolExecutor(start.parties) as pool:
        for _ in range(10):
            (folder / "derived.sqlite").unlink(missing_ok=True)
            assert all(found == PAGES.keys() for found in pool.map(read, range(start.parties)))


def test_a_refused_label_leaves_nothing_locked(folder):
    with Collection.open(folder) as reader:
        with pytest.raises(InkherdError, match="is not a page"):
            reader.labels.set_topics(LATE, ["arts"])
        assert not reader.database.connection.in_transaction


def test_a_full_disk_is_named_and_loses_only_what_was_pending(folder):
    def overfill():
        with Collection.open(folder, write=True) as collection:
            collection.database.read("PRAGMA max_page_count = 1")  # SQLite raises it to the present size.
            put(collection, LATE)
            put(collection, LATE + "?large", os.urandom(99_000))

    with pytest.raises(InkherdError, match=r"The disk of .* is full"):
        overfill()
    assert corpus_of(folder).keys() == PAGES.keys()


@pytest.mark.parametrize("spoil", [lambda _: b"junk" * 999, lambda data: data[:5000]])
def test_damage_to_what_is_derived_mends_itself(folder, spoil):
    before = corpus_of(folder)
    (file := folder / "derived.sqlite").write_bytes(spoil(file.read_bytes()))
    assert corpus_of(folder) == before


def test_a_backup_made_during_a_crawl_is_a_whole_collection(folder, tmp_path):
    with Collection.open(folder, write=True) as writer, closing(sqlite3.connect(folder / "collection.sqlite")) as db:
        put(writer, LATE)
        db.execute("VACUUM INTO ?", (str(tmp_path / "collection.sqlite"),))
    assert corpus_of(tmp_path).keys() == PAGES.keys()
    with Collection.open(tmp_path, write=True) as restored:
        assert restored.database.read("PRAGMA journal_mode").fetchone() == ("wal",)


def test_a_backup_put_back_is_not_mixed_with_what_was_derived_since(folder, tmp_path):
    backup = shutil.copy(folder / "collection.sqlite", tmp_path)
    corpus_of(store(folder, {LATE: article(LATE)}))
    shutil.copy(backup, folder)
    found = corpus_of(store(folder, {"http://c.test/x": article("c", "mongolian")}))
    assert (found["http://c.test/x"].site, found["http://c.test/x"].language) == ("http://c.test/", "mn-Mong")


def test_a_reader_who_may_not_write_sees_the_last_commit(folder, monkeypatch):
    corpus_of(folder)
    with Collection.open(folder, write=True) as writer:
        put(writer, LATE)
        writer.commit()
        monkeypatch.setattr(os, "access", lambda *_: False)
        assert LATE in corpus_of(folder)
    assert LATE in corpus_of(folder)


def test_an_older_format_is_migrated_once(folder, monkeypatch):
    monkeypatch.setattr(formats, "MIGRATIONS", {formats.FORMAT_VERSION: "CREATE TABLE later (x)"})
    monkeypatch.setattr(formats, "FORMAT_VERSION", formats.FORMAT_VERSION + 1)
    for _ in range(2):
        with Collection.open(folder) as collection:
            assert collection.database.read("SELECT count(*) FROM later").fetchone() == (0,)
