import gzip
import hashlib
import io
import json
from datetime import UTC, date, datetime

import pyarrow.json
import pyarrow.parquet
import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st
from warcio.archiveiterator import ArchiveIterator

from inkherd import jsonl
from inkherd.errors import InkherdError
from inkherd.export import Quality, Treatment, export, records
from inkherd.export.fields import TYPES
from inkherd.model import Capture, Selection


def unzstd(data):
    return zstandard.ZstdDecompressor().stream_reader(data, read_across_frames=True).read()


@given(st.text(st.one_of(st.characters(codec="utf-8"), st.sampled_from("\n\r\x0b\x1c\x85\u2028\u2029"))))
def test_a_record_is_one_line_for_any_reader(text):
    (line,) = jsonl.line({"text": text}).decode().splitlines()
    assert json.loads(line) == {"text": text}


@pytest.mark.parametrize(("name", "unpack"), [("a.jsonl", bytes), ("A.JSONL.GZ", gzip.decompress), ("a.zst", unzstd)])
def test_json_lines_carry_the_text_and_its_provenance(shelf, tmp_path, name, unpack):
    page = shelf.add("http://a.example/1", scores={"arts": 0.25})
    with shelf.open() as collection:
        export(collection, tmp_path / name)
        (expected,) = records(collection)
    record = json.loads(unpack((tmp_path / name).read_bytes()))
    assert record == expected
    assert list(record) == list(TYPES)
    assert (record["text"], record["fetched_at"], record["conversion"]) == (page.text, "2024-03-01T12:00:00Z", "none")
    assert record["digest"] == hashlib.sha256(f"<p>{page.text}".encode()).hexdigest()
    assert record["scores"] == [{"topic": "arts", "score": 0.25}]


def test_the_first_rows_show_the_type_of_every_field(shelf):
    pages = [shelf.add(f"http://a.example/{number}") for number in range(8)]
    shelf.add("http://b.example/dropped", text="ཀ།", date="2020-01-01")
    shelf.add("http://b.example/dated", date="2020-01-02", topics=("arts",), scores={"arts": 1}, shares={"bo": 1})
    shelf.add("http://c.example/copy", text=pages[0].text, encoding="gbt20542", original_text="\uf300")
    with shelf.open() as collection:
        export(collection, stream := io.BytesIO(), Selection(duplicates=True))
    lines = stream.getvalue().splitlines(keepends=True)
    assert len(set(lines)) == len(lines) == 10
    assert "null" not in str(pyarrow.json.read_json(io.BytesIO(b"".join(lines[:2]))).schema)


def test_parquet_has_the_same_records_and_a_schema_even_when_empty(shelf, tmp_path):
    shelf.add("http://a.example/1", date="2020-01-02", topics=("arts",), scores={"arts": 1}, shares={"bo": 1})
    with shelf.open() as collection:
        export(collection, tmp_path / "a.parquet")
        export(collection, tmp_path / "none.parquet", Selection(since="2999"))
        (record,) = records(collection)
    table, empty = (pyarrow.parquet.read_table(tmp_path / name) for name in ("a.parquet", "none.parquet"))
    assert table.to_pylist() == [
        record | {"date": date(2020, 1, 2), "fetched_at": datetime(2024, 3, 1, 12, tzinfo=UTC)}
    ]
    assert (empty.num_rows, empty.schema) == (0, table.schema)


def test_plain_text_has_an_empty_line_after_each_document(shelf, tmp_path):
    first, second = shelf.add("http://a.example/1"), shelf.add("http://a.example/2")
    with shelf.open() as collection:
        export(collection, tmp_path / "a.txt")
    assert (tmp_path / "a.txt").read_bytes().decode() == f"{first.text}\n\n{second.text}\n\n"


@pytest.mark.parametrize("name", ["a.warc", "a.warc.gz"])
def test_warc_holds_the_original_bytes_and_says_so(shelf, tmp_path, name):
    body = "<p>电话 13912345678\r\n\r\n".encode("gb18030")
    web = Capture("http://a.example/1", body, 86400, "text/html; charset=gbk\r\nX-Extra: 1", address="192.0.2.1")
    shelf.add(web.url, capture=web)
    shelf.add("file:///texts/a.html", capture=Capture("file:///texts/a.html", b"local"))
    with shelf.open() as collection:
        assert not export(collection, tmp_path / name).is_masked
    with (tmp_path / name).open("rb") as stream:
        found = [(each, each.content_stream().read()) for each in ArchiveIterator(stream, check_digests="raise")]
    (_, info), (response, payload), (resource, content) = found
    assert all(record.digest_checker.passed for record, _ in found)
    assert (payload, content, resource.rec_type) == (body, b"local", "resource")
    assert response.rec_headers["WARC-Date"] == "1970-01-02T00:00:00Z"
    assert response.http_headers["X-Extra"] is None
    assert b"unmasked" in info
    assert "unmasked" in (tmp_path / f"{name}.card.md").read_text("utf-8")


def test_a_folder_is_a_dataset_with_its_card(shelf, tmp_path):
    shelf.add("http://a.example/1", topics=("<b>|x",), text=shelf.prose() + " name@example.org")
    shelf.add("http://a.example/2", text="ཀ་ཁ་ག་ང།")
    with shelf.open() as collection:
        for _ in range(2):
            report = export(collection, f"{tmp_path}/out/", treatment=Treatment(quality=Quality(min_words=9)))
    data, card = tmp_path / "out/data/documents.jsonl", (tmp_path / "out/README.md").read_text("utf-8")
    assert report.files == (data, tmp_path / "out/README.md")
    for fact in (
        '"path": "data/documents.jsonl"',
        f"{data.stat().st_size:,} bytes",
        "| http://a.example/ | 1 |",
        "| unicode | 1 |",
        r"| \<b\>\|x | 1 |",
        "| too-short | 1 |",
        "Least words or syllables: 9",
        "E-mail addresses (1)",
        "stay with their publishers",
    ):
        assert fact in card


@pytest.mark.parametrize(
    ("name", "choice", "message"),
    [
        ("a.csv", {}, "no kind of file"),
        ("a.jsonl.bz2", {"output_format": "jsonl"}, "no kind of file"),
        ("a.parquet", {"output_format": "jsonl"}, "end it in .jsonl"),
        ("a.parquet.gz", {}, "end it in .parquet"),
        ("a.jsonl", {"compression": "gzip"}, "end it in .jsonl.gz"),
        ("a.jsonl.gz", {"compression": "zstd"}, "end it in .jsonl.zst"),
        ("a", {"output_format": "csv"}, "choose from"),
        ("a.warc", {"treatment": Treatment(segmented=True)}, "cannot be segmented"),
        ("", {}, "would replace"),
        ("README.md/a.jsonl", {}, "Cannot write"),
        ("collection/collection.sqlite", {"output_format": "jsonl"}, "part of the collection"),
    ],
)
def test_a_bad_target_is_refused_and_nothing_is_written(shelf, tmp_path, name, choice, message):
    shelf.add("http://a.example/1")
    (tmp_path / "README.md").write_bytes(b"mine")
    with shelf.open() as collection, pytest.raises(InkherdError, match=message):
        export(collection, tmp_path / name, **choice)
    assert {path.name for path in tmp_path.iterdir()} == {"collection", "README.md"}


def test_an_unmasked_export_is_not_left_beside_a_masked_one(shelf, tmp_path):
    shelf.add("http://a.example/1")
    with shelf.open() as collection:
        export(collection, f"{tmp_path}/out/", output_format="warc")
        with pytest.raises(InkherdError, match=r"documents\.warc is an export in another format"):
            export(collection, tmp_path / "out")


def test_a_failure_midway_leaves_the_older_export_as_it_was(shelf, tmp_path):
    shelf.add("http://a.example/1")
    shelf.add("http://a.example/2")
    with shelf.open() as collection:
        before = {path: path.read_bytes() for path in export(collection, tmp_path / "out/a.warc").files}
        collection.database.write("UPDATE capture SET body = x'00' WHERE page = 2")
        with pytest.raises(InkherdError, match="damaged"):
            export(collection, tmp_path / "out/a.warc")
    assert {path: path.read_bytes() for path in (tmp_path / "out").iterdir()} == before
