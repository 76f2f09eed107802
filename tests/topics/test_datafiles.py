import json

import pytest

from inkherd.errors import InkherdError
from inkherd.topics import Example, read_examples, read_keywords
from tests.topics.lessons import SCHOOL, SHEEP, TEACHER, examples, write_table

FEW = examples(2)


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8-sig"), ("\t", "utf-16"), (";", "gb18030")])
def test_tables_as_spreadsheets_save_them(tmp_path, separator, encoding):
    rows = [*FEW, Example("ཀ, ཁ\nག", ("a", "b"))]
    assert read_examples(write_table(tmp_path / "texts", rows, separator, encoding)) == rows


def test_json_lines_arrays_and_exports(tmp_path):
    records = [
        {"Label": "a", "text": "ཀ"},
        {"topics": ["a", "b"], "title": "ཁ", "text": "ག"},
        {"topics": [], "text": "ང"},
    ]
    for text in ("\n\n".join(map(json.dumps, records)), json.dumps(records, indent=2)):
        (tmp_path / "texts").write_text(text, encoding="utf-8")
        assert read_examples(tmp_path / "texts") == [("ཀ", ("a",)), ("ཁ\nག", ("a", "b")), ("ང", ())]


def test_a_folder_for_each_subject(tmp_path):
    for number, (text, (subject,)) in enumerate(FEW):
        (tmp_path / subject).mkdir(exist_ok=True)
        (tmp_path / subject / f"{number}.TXT").write_text(text, "utf-16")
        (tmp_path / subject / ".DS_Store").write_bytes(b"\0")
    assert read_examples(tmp_path) == FEW
    (tmp_path / "religion" / "notes.docx").write_bytes(b"PK")
    with pytest.raises(InkherdError, match=r"notes\.docx is not plain text"):
        read_examples(tmp_path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,ཀ", "needs a header row"),
        ("subject,text\n", "holds no labelled texts"),
        ("subject,text\na,ཀ\n,ཁ", "line 3, has no subject"),
        ('{"subject": "a", "text": "ཀ"}\n{"subject": "a", "te', "line 2, is not a JSON object"),
        ('{"subject": "a"}', "line 1, has no text"),
        ('{"subject": {}, "text": "ཀ"}', "line 1, has no subject"),
    ],
)
def test_a_faulty_file_is_named_with_its_line(tmp_path, text, message):
    (tmp_path / "texts").write_text(text, "utf-8")
    with pytest.raises(InkherdError, match=message):
        read_examples(tmp_path / "texts")


@pytest.mark.parametrize(
    "text",
    [
        f"# Mine\nschool: {SCHOOL}, {TEACHER}\n\nherding：{SHEEP}，",
        f"My list\nSubject\tKeyword\nSchool\t{SCHOOL}\nherding\t{SHEEP}\nschool\t{TEACHER}",
        f'subject,keywords\r\nschool,"{SCHOOL};\r\n{TEACHER}"\r\n,\r\nherding,{SHEEP}',
        f"subject,keywords\nschool,{SCHOOL},{TEACHER}\nherding,{SHEEP},",
        f"No,Subject,Keywords,Note\n1,school,{SCHOOL};{TEACHER},mine\n2,herding,{SHEEP},",
        f"keyword;topic\n{SCHOOL};school\n{TEACHER};school\n{SHEEP};herding",
    ],
)
def test_keyword_lists_as_people_type_them(tmp_path, text):
    (tmp_path / "keywords").write_bytes(text.encode("utf-8-sig"))
    assert read_keywords(tmp_path / "keywords") == {"school": [SCHOOL, TEACHER], "herding": [SHEEP]}
