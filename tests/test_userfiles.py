import csv
import io
import json
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkherd import jsonl, userfiles
from inkherd.errors import InkherdError

COLUMNS = {"text": ("body",), "label": ("subject_name",)}
ROWS = [{"text": "ཀ་ཁ", "label": "艺术"}, {"text": "\N{NARROW NO-BREAK SPACE}ᠤᠨ", "label": "b"}]
CLEAN = "text,label\n" + "".join(f"{row['text']},{row['label']}\n" for row in ROWS)


def cells(text, **options):
    return [row.cells for row in userfiles.rows(text, "t.csv", COLUMNS, **options)]


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_as_notepad_saves_them(tmp_path, codec):
    (tmp_path / "t.csv").write_bytes(CLEAN.encode(codec))
    assert userfiles.read_text(tmp_path / "t.csv") == CLEAN


def test_a_file_from_chinese_excel():
    text = "网址,名称\r\nhttp://a.cn/,青海藏语广播网\r\n"
    assert userfiles.decode(text.encode("gbk")) == text


@pytest.mark.parametrize(
    "text",
    [
        *(CLEAN.replace(",", separator) for separator in (";", "\t", "|", " , ")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\n\n", ",,\n,,,\n")),
        CLEAN.replace("text,label", "BODY,Subject Name"),
        CLEAN.rstrip("\n"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Texts, labelled\n\n" + CLEAN,
        CLEAN + "text,label\n",
        re.sub("[^,\n]+", r'"\g<0>"', CLEAN).rstrip("\n"),
    ],
)
def test_tables_as_people_save_them(text):
    assert cells(text) == ROWS


def test_an_optional_column_may_be_absent():
    assert cells("text\na\n", optional=["label"]) == [{"text": "a"}]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n", "t.csv needs a header row with the columns text and label"),
        ('text,label\na,b\n"c,d\ne,f\n', "t.csv, line 3, opens a quote"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(InkherdError, match=message):
        cells(text)


@given(st.lists(st.tuples(st.text(), st.text())), st.sampled_from(userfiles.SEPARATORS))
def test_what_a_spreadsheet_writes_is_read_back(pairs, separator):
    rows = [{"text": f"<{text}>", "label": f"<{label}>"} for text, label in pairs]
    writer = csv.DictWriter(file := io.StringIO(newline=""), COLUMNS, delimiter=separator)
    writer.writeheader()
    writer.writerows(rows)
    assert cells(file.getvalue()) == rows


@given(st.binary())
def test_any_bytes_give_rows_or_a_message(data):
    with suppress(InkherdError):
        assert all(row.keys() == COLUMNS.keys() for row in cells(userfiles.decode(b"text,label\n" + data)))


def test_lines_keep_their_numbers():
    assert list(userfiles.lines("# Sites\r\n\r\n\u3000a.cn \rb.cn")) == [(3, "a.cn"), (4, "b.cn")]


def test_files_that_cannot_be_read_are_named(tmp_path, monkeypatch):
    monkeypatch.setattr(userfiles, "MAX_FILE_BYTES", 10)
    (tmp_path / "large.txt").write_bytes(b"x" * 11)
    (tmp_path / "sites.xlsx").write_bytes(b"PK\x03\x04")
    for name, message in {"absent": "Cannot read", "large.txt": "is larger", "sites.xlsx": "as CSV"}.items():
        with pytest.raises(InkherdError, match=message):
            userfiles.read_bytes(tmp_path / name)


@given(st.text() | st.text("\x85\x9b\u2028\u2029\u202f\x1b\r\\«"))
def test_a_json_line_is_one_harmless_line(text):
    line = jsonl.line({"text": text}).decode()
    assert json.loads(line) == {"text": text}
    assert not re.search("[\0-\x1f\x80-\x9f\u2028\u2029]", line.removesuffix("\n"))
