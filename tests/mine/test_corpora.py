import gzip
import json
from datetime import UTC, datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import zstandard

from inkherd.mine import Columns
from tests.mine.archives import VOICES, documents, mined, stored, wanted
from tests.support.web import body_of

ROWS = [
    {"url": f"http://{voice}.example/{n}", "text": "\n".join(body_of(n, voice)), "date": "2019-01-01T00:00:00Z"}
    for n, voice in enumerate(VOICES * 15)
]
TEXTS = {row["url"]: row["text"] for row in ROWS if "chinese" not in row["url"]}


def lines(rows, **options):
    return "".join(json.dumps(row, **options) + "\n" for row in rows)


def texts(folder):
    return {url: capture.body.decode() for url, capture in stored(folder).items()}


@pytest.mark.parametrize(
    "data",
    [
        lambda: lines(ROWS).encode(),
        lambda: lines(ROWS, ensure_ascii=False).replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        lambda: lines(ROWS, ensure_ascii=False).rstrip().encode("utf-16"),
        lambda: gzip.compress(lines({**row, "score": float("nan")} for row in ROWS).encode()),
        lambda: zstandard.compress(lines({"Content": r["text"], "meta": {"URL": r["url"]}} for r in ROWS).encode()),
    ],
)
def test_json_lines_as_programs_write_them(data, tmp_path, folder, small_pieces):
    (tmp_path / "corpus").write_bytes(data())
    report = mined(folder, tmp_path / "corpus")
    assert (report.read, report.problems) == (60, [])
    assert texts(folder) == TEXTS


def test_parquet_is_read_by_row_groups(tmp_path, folder, small_pieces, short_steps):
    table = pa.Table.from_pylist([{**row, "date": datetime(2019, 1, 1, tzinfo=UTC)} for row in ROWS])
    pq.write_table(table, tmp_path / "a.parquet", row_group_size=7, compression="none")
    assert mined(folder, tmp_path / "a.parquet").read == 60
    assert texts(folder) == TEXTS
    assert {found.fetched_at for found in documents(folder).values()} == {1546300800}


def test_a_bad_row_group_costs_only_itself_and_a_cut_file_is_named(tmp_path, folder):
    pq.write_table(pa.Table.from_pylist(ROWS), path := tmp_path / "a.parquet", row_group_size=20)
    data = bytearray(path.read_bytes())
    offset = pq.read_metadata(path).row_group(1).column(0).data_page_offset
    (cut := tmp_path / "cut.parquet").write_bytes(data[:-99])
    data[offset : offset + 30] = b"\xff" * 30
    path.write_bytes(data)
    damaged, short = mined(folder, path, cut).problems
    assert damaged == f"{path} is damaged in the row group at byte {offset:,}."
    assert short.startswith(f"{cut} is cut short")
    assert set(texts(folder)) == wanted(row["url"] for row in ROWS[:20] + ROWS[40:])


def test_bad_lines_and_a_cut_are_reported_by_offset(tmp_path, folder):
    first = lines(ROWS[:1]).encode()
    (plain := tmp_path / "a.jsonl").write_bytes(first + b"{broken\n" + lines(ROWS[2:4]).encode())
    (packed := tmp_path / "b.jsonl.gz").write_bytes(gzip.compress(lines(ROWS[4:]).encode())[:-200])
    bad_line, cut = mined(folder, plain, packed).problems
    assert bad_line == f"{plain} has a line that is no JSON object in UTF-8 at byte {len(first):,}."
    assert cut.startswith(f"{packed} is cut short at byte 0 (and ")
    assert wanted(row["url"] for row in ROWS[:50]) < set(texts(folder))


@pytest.mark.parametrize("name", ["a.jsonl", "a.parquet"])
def test_another_text_column_is_asked_for_and_rows_need_no_url(name, tmp_path, folder):
    rows, path = [{"id": 1, "body": row["text"]} for row in ROWS], tmp_path / name
    path.write_text(lines(rows), encoding="utf-8") if name == "a.jsonl" else pq.write_table(
        pa.Table.from_pylist(rows), path
    )
    (problem,) = mined(folder, path).problems
    assert problem == f'{path} has no text in a column "text": give --text-column one of id, body.'
    assert mined(folder, path, columns=Columns(text="body")).problems == []
    assert sorted(texts(folder).values()) == sorted(TEXTS.values())
    assert all(url.startswith(path.as_uri()) for url in texts(folder))


def test_rows_that_share_a_url_can_all_be_kept(tmp_path, folder):
    (path := tmp_path / "a.jsonl").write_text(
        lines({**row, "url": "http://a.example/"} for row in ROWS), encoding="utf-8"
    )
    assert mined(folder, path).stored == {"new": 1, "known": 44}
    assert mined(folder, path, columns=Columns(url="none")).added == 45
