import pytest

from inkherd import search
from inkherd.maintain.checkup import check
from inkherd.maintain.reanalysis import reanalyse
from inkherd.store import Collection
from tests.support.stored import corpus_of, run, store, tamper
from tests.support.web import article

PAGES = {f"http://a.test/{number}.html": article(number) for number in range(3)}
FIRST = next(iter(PAGES))


@pytest.fixture
def folder(tmp_path):
    return store(tmp_path, PAGES)


def faults_of(folder):
    with Collection.open(folder, write=True) as collection:
        return list(check(collection).faults)


def mend(folder):
    with Collection.open(folder, write=True) as collection:
        return reanalyse(collection)


@pytest.mark.parametrize(
    "damage",
    [
        "page_text SET text = text || 'x' WHERE page = 1",
        "page_text SET text = CAST(x'ff' AS TEXT) || text WHERE page = 1",
        "page SET title = CAST(x'e0bd' AS TEXT) WHERE id = 1",
        "page SET topics = '[x' WHERE id = 1",
    ],
)
def test_a_damaged_text_is_found_and_reanalysis_restores_it(folder, damage):
    before = corpus_of(folder)
    tamper(folder, f"UPDATE {damage}")
    assert faults_of(folder) == [f"The text of {FIRST} is damaged: `inkherd reanalyse` restores it."]
    assert mend(folder).changed == 1
    assert not faults_of(folder)
    assert corpus_of(folder) == before


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE capture SET body = substr(body, 1, 50) WHERE page = 1",
        "UPDATE capture SET body = (SELECT body FROM capture WHERE page = 2) WHERE page = 1",
        "DELETE FROM capture WHERE page = 1",
    ],
)
def test_damaged_bytes_are_found_and_never_replace_a_good_text(folder, damage):
    before = corpus_of(folder)
    tamper(folder, damage)
    assert faults_of(folder) == [f"The stored bytes of {FIRST} are missing or damaged."]
    report = mend(folder)
    assert (report.done, report.changed, report.skipped) == (3, 0, 1)
    assert corpus_of(folder) == before


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ("DELETE FROM page_text WHERE page = 1", "There are pages without their text: 1."),
        ("DELETE FROM host", "There are pages without their host: 3."),
        ("DROP INDEX link_queue", "The database lacks link_queue."),
    ],
)
def test_lost_rows_and_parts_are_found(folder, damage, fault):
    tamper(folder, damage)
    assert faults_of(folder) == [fault]


def test_a_bad_sector_is_found(folder):
    data = (file := folder / "collection.sqlite").read_bytes()
    start = data.index(FIRST.encode()) // 8192 * 8192
    file.write_bytes(data[:start] + bytes(4096) + data[start + 4096 :])
    result = run("check", "-c", folder)
    assert result.exit_code == 1
    assert result.stdout.startswith("The database is damaged")
    assert result.stderr.count("\n") == 1


def test_what_is_derived_is_rebuilt_even_under_a_reader(folder):
    before = corpus_of(folder)
    tamper(folder, "DELETE FROM document WHERE id = 1", "derived.sqlite")
    with Collection.open(folder) as reader:
        query = search.Query("", languages=("bo",))
        assert search.search(reader, query).total == 2
        assert not faults_of(folder)
        assert search.search(reader, query).total == 3
    assert corpus_of(folder) == before


def test_a_derived_file_that_is_damaged_deep_inside_is_replaced(folder):
    before = corpus_of(folder)
    data = (file := folder / "derived.sqlite").read_bytes()
    file.write_bytes(data[:-8192] + b"\xff" * 8192)
    assert run("check", "-c", folder).stdout.startswith("All 3 pages are sound.")
    assert corpus_of(folder) == before
