import csv
import io
import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkherd.directory import Entry, SiteFilter, entries, record_of, spreadsheet_of
from inkherd.directory.places import Place
from inkherd.errors import InkherdError
from inkherd.model import Capture, Site
from tests.support.shelf import NOON
from tests.support.web import inkherd

NEWS, STEPPE = "http://www.news.example/", "http://a.example/mgl/"
FILINGS = ("藏ICP备20230001号-1", "藏B2-20170001", "藏公网安备54010202000001号")


@pytest.fixture
def two(shelf):
    shelf.add(NEWS, kind="index", text="", site_name="གསར་འགྱུར།", filings=FILINGS)
    shelf.add(NEWS + "1.html", topics=("education",))
    shelf.add(NEWS + "2.html", topics=("education", "arts"), capture=Capture(NEWS + "2.html", b"", NOON + 86400))
    shelf.add(STEPPE, language="mn-Mong", kind="index", text="", site_name="Steppe", encoding="menksoft")
    shelf.add(STEPPE + "1.html", language="mn-Mong", encoding="menksoft", original_text="\ue264", confidence=0.6)
    with shelf.open() as collection:
        yield collection


def test_an_entry_sums_up_its_pages_and_is_empty_where_no_file_was_given(two):
    record = record_of(entries(two)[1])
    assert sorted(record.pop("samples")) == [NEWS + "1.html", NEWS + "2.html"]
    assert record.pop("characters") == sum(len(each.text) for each in two.corpus.documents() if each.site == NEWS)
    assert {name: value for name, value in record.items() if value is not None} == {
        "url": NEWS,
        "name": "གསར་འགྱུར།",
        "language": "bo",
        "encodings": ["unicode"],
        "confidence": 1.0,
        "pages": 3,
        "documents": 2,
        "topics": {"education": 2, "arts": 1},
        "first_seen": "2024-03-01T12:00:00Z",
        "last_seen": "2024-03-02T12:00:00Z",
        "status": "unchecked",
        "icp": [FILINGS[0]],
        "icp_licences": [FILINGS[1]],
        "police_filings": [FILINGS[2]],
    }


@pytest.mark.parametrize(
    ("choice", "roots"),
    [
        ({}, [STEPPE, NEWS]),
        ({"languages": ["MN"]}, [STEPPE]),
        ({"encodings": ["Menksoft"]}, [STEPPE]),
        ({"topics": ["ARTS", "religion"]}, [NEWS]),
        ({"match": "icp备2023"}, [NEWS]),
        ({"match": "steppe"}, [STEPPE]),
        ({"min_confidence": 0.7}, [NEWS]),
        ({"status": "reachable"}, []),
        ({"place": "CN"}, []),
        ({"sort": "documents"}, [NEWS, STEPPE]),
        ({"sort": "confidence"}, [NEWS, STEPPE]),
        ({"sort": "last-seen"}, [NEWS, STEPPE]),
        ({"sort": "name"}, [STEPPE, NEWS]),
    ],
)
def test_filters_and_orders(two, choice, roots):
    assert [entry.site.url for entry in entries(two, SiteFilter(**choice))] == roots


@pytest.mark.parametrize("choice", [{"sort": "size"}, {"status": "up"}, {"min_confidence": 70}, {"languages": ["fr"]}])
def test_a_bad_filter_is_refused(two, choice):
    with pytest.raises(InkherdError, match=r"choose from|0 to 1"):
        entries(two, SiteFilter(**choice))


@given(st.text(st.sampled_from('=+-@＝;,"\t\r\n\0 aཀ')))
def test_no_name_becomes_a_formula_or_a_second_row(name):
    data = spreadsheet_of([Entry(Site("http://a.example/", "bo", name), Place())])
    assert data.startswith(b"\xef\xbb\xbf")
    assert data.count(b"\n") == data.count(b"\r\n") == 2
    for separator in ",;":
        _, row = csv.reader(io.StringIO(data.decode("utf-8-sig")).readlines()[:2], delimiter=separator)
        assert not any(cell.lstrip().startswith(tuple("=+-@＝")) for cell in row)


def test_every_format_holds_the_same_sites_in_any_locale(two, tmp_path):
    def sites(*words):
        return inkherd("sites", "-c", two.folder, *words, env=os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0"})

    assert [json.loads(line) for line in sites("--format", "jsonl").stdout.splitlines()] == [
        record_of(entry) for entry in entries(two)
    ]
    assert "གསར་འགྱུར།" in sites().stdout
    sites("-o", tmp_path / "Sites.CSV")
    _, news = csv.DictReader(io.StringIO((tmp_path / "Sites.CSV").read_text("utf-8-sig")))
    assert (news["url"], news["name"], news["topics"]) == (NEWS, "གསར་འགྱུར།", "education: 2 | arts: 1")


def test_the_output_cannot_replace_the_collection(two):
    result = inkherd("sites", "-c", two.folder, "--format", "csv", "-o", two.folder / "collection.sqlite")
    assert "ends in .csv or .jsonl" in result.stderr
    assert (two.folder / "collection.sqlite").read_bytes().startswith(b"SQLite")
