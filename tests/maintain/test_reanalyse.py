import threading
from contextlib import nullcontext

import pytest

from inkherd.intake import AnalysisOptions
from inkherd.maintain import reanalysis
from inkherd.store import Collection
from tests.languages import legacy_text
from tests.support.stored import corpus_of, run, store
from tests.support.web import article

VENDOR = legacy_text.other_vendor("menksoft")
PAGES = {f"http://s{number}.test/a.html": article(number, "menksoft").translate(VENDOR) for number in range(6)}
TIBETAN = "http://bo.test/a.html"


@pytest.fixture
def folder(tmp_path):
    return store(tmp_path / "collection", PAGES)


@pytest.fixture
def table(tmp_path):
    (path := tmp_path / "vendor.tsv").write_bytes(legacy_text.table_file("menksoft", VENDOR))
    return AnalysisOptions(tables=[path])


def reanalyse(folder, **options):
    with Collection.open(folder, write=True) as collection:
        return reanalysis.reanalyse(collection, **options)


def encodings(folder):
    return [document.encoding for document in corpus_of(folder).values()]


def test_a_new_table_gives_stored_pages_their_text_and_can_be_taken_back(folder, table):
    before = corpus_of(folder)
    assert encodings(folder) == ["unknown-legacy"] * 6
    result = run("reanalyse", "-c", folder, "--table", *table.tables)
    assert result.stderr == "6 of 6 pages read; 6 changed.\n"
    for url, document in corpus_of(folder).items():
        assert (document.encoding, document.original_text) == ("vendor", before[url].original_text)
        assert "ᠠ" in document.text
    assert reanalyse(folder).changed == 0
    reanalyse(folder, defaults=True)
    assert corpus_of(folder) == before


@pytest.mark.parametrize("killed", [False, True])
def test_an_interrupted_run_goes_on_where_it_stopped(folder, table, monkeypatch, killed):
    monkeypatch.setattr(reanalysis, "_COMMIT_SECONDS", -1)
    stop = threading.Event()

    def interrupt(progress):
        if killed and progress.done == 2:
            raise SystemExit
        if not killed:
            stop.set()

    with pytest.raises(SystemExit) if killed else nullcontext():
        reanalyse(folder, analysis=table, stop=stop, on_progress=interrupt)
    assert encodings(folder) == ["vendor"] * 2 + ["unknown-legacy"] * 4
    seen = []
    reanalyse(folder, on_progress=seen.append)
    assert [progress.done for progress in seen] == [3, 4, 5, 6]
    assert encodings(folder) == ["vendor"] * 6


def test_other_settings_start_an_interrupted_run_afresh(folder, table):
    (stop := threading.Event()).set()
    assert reanalyse(folder, stop=stop).done == 1
    assert reanalyse(folder, analysis=table).changed == 6


def test_a_page_that_leaves_the_corpus_can_come_back_with_its_label(tmp_path):
    store(tmp_path, {TIBETAN: article(1, extra="<p>" + "今年春天雨水充足，草场返青比往年早。" * 3)})
    with Collection.open(tmp_path) as collection:
        collection.labels.set_topics(TIBETAN, ["own"])
    before = corpus_of(tmp_path)
    reanalyse(tmp_path, analysis=AnalysisOptions(threshold=0.99))
    assert not corpus_of(tmp_path)
    reanalyse(tmp_path, defaults=True)
    assert corpus_of(tmp_path) == before
    assert before[TIBETAN].topics == ("own",)


def test_a_bad_table_changes_nothing(folder, table, tmp_path):
    reanalyse(folder, analysis=table)
    (bad := tmp_path / "bad.csv").write_text("a,b\n", encoding="utf-8")
    assert run("reanalyse", "-c", folder, "--defaults", "--table", bad).exit_code == 1
    assert reanalyse(folder).changed == 0
