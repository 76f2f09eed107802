import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkherd.errors import InkherdError
from inkherd.languages.reading import Styling, convert, read
from inkherd.languages.tables import Glyph, legacy_codes, parse_table
from tests.languages.legacy_text import MONGOLIAN, TIBETAN, menksoft, other_vendor, precomposed, table_file


def verdict(paragraphs, table):
    reading = read(paragraphs, styling=Styling, tables=[table])
    return reading.language, reading.encoding


@pytest.mark.parametrize("first", [None, 0xE610, 0x5000, 0xF0000])
@pytest.mark.parametrize("columns", [("position", "shape"), ("position",), ()])
def test_a_users_table_is_detected_and_converts_beside_menksoft(first, columns):
    vendor = other_vendor("menksoft", first=first)
    table = parse_table(table_file("menksoft", vendor, columns), "C:\\tables\\Sai Yin.TSV")
    typed = list(map(menksoft, MONGOLIAN))
    page = [line.translate(vendor) for line in typed]
    assert verdict(page, table) == ("mn-Mong", "sai-yin")
    assert verdict(typed, table) == ("mn-Mong", "menksoft")
    assert convert("\n".join(page), tables=[table], encoding="sai-yin") == "\n".join(MONGOLIAN)
    assert convert(f"{page[0]}\n{typed[1]}", tables=[table]) == "\n".join(MONGOLIAN[:2])
    assert all(any(low <= ord(code) <= high for low, high in legacy_codes([table])) for code in table.glyphs)


def test_a_tibetan_table():
    vendor = other_vendor("gbt20542")
    table = parse_table(table_file("gbt20542", vendor, ()), "stacks.tsv")
    page = [precomposed(line).translate(vendor) for line in TIBETAN]
    assert verdict(page, table) == ("bo", "stacks")
    assert convert("\n".join(page), tables=[table]) == "\n".join(TIBETAN)


def test_a_table_for_a_font_hack_leaves_english_alone():
    letters = sorted(set("".join(TIBETAN)))
    codes = dict(zip(letters, map(chr, range(0x7E, 0x20, -1)), strict=False))
    rows = "".join(f"{ord(code):X},{letter}\n" for letter, code in codes.items())
    table = parse_table(f"code,unicode\n{rows}".encode(), "hack.csv")
    page = [line.translate(str.maketrans(codes)) for line in TIBETAN]
    english = "The farmers went back to their village after the harvest."
    assert verdict(page, table) == ("bo", "hack")
    assert verdict([english], table) == (None, None)
    assert convert(f"{page[0]}\n{english}", tables=[table], encoding="hack") == f"{TIBETAN[0]}\n{english}"


@pytest.mark.parametrize(
    "data",
    [
        b"code\tunicode\tposition\nE300\t1820\tinit\nE301\t0020\t\n",
        "\ufeffMy table;;\r\n\r\nUnicode;Position;CODE\r\nU+1820;Initial;0xe300\r\n;;\r\n20;;U+E301\r\n".encode(),
        "code,unicode,position\n\ue300,ᠠ,INIT\n# spaces\nE301,20\nE302,,\nE301,20".encode("utf-16"),
    ],
)
def test_a_table_as_people_save_it(data):
    table = parse_table(data, "vendor.csv")
    assert (table.name, table.language) == ("vendor", "mn-Mong")
    assert table.glyphs == {"\ue300": Glyph("ᠠ", "init"), "\ue301": Glyph(" ")}
    assert {table: 1}[pickle.loads(pickle.dumps(table))]


@pytest.mark.parametrize(
    ("data", "name", "message"),
    [
        (b"E300\t1820", "a.tsv", "needs a header row"),
        (b"code,unicode\nE30G,1820", "a.tsv", 'line 2: "E30G" is not a code point'),
        (b"code,unicode\nE300,D800", "a.tsv", "not a code point"),
        (b"code,unicode\nE300 E301,1820", "a.tsv", "is not one code"),
        (b"code,unicode\nE300,000A", "a.tsv", "control character"),
        (b"code,unicode,position\nE300,1820,top", "a.tsv", 'position "top"'),
        (b"code,unicode\nE300,1820\nE300,1821", "a.tsv", "line 3: the code E300 already"),
        (b"code,unicode\nE300,0041", "a.tsv", "no Mongolian or Tibetan letter"),
        (b"code,unicode\nE300,1820", "Unicode.tsv", "Rename"),
        (b" " * (5 << 20), "a.tsv", "too large"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_table_gets_a_message(data, name, message):
    with pytest.raises(InkherdError, match=message):
        parse_table(data, name)


CELLS = st.sampled_from(["E300", "E301", "1820", "182A 180B", "ᠨ", "0F40", "]", "^", "", "fina", "isol", "A O", "Aa"])


@given(st.lists(st.lists(CELLS, max_size=4), max_size=5))
def test_any_table_is_refused_or_usable(rows):
    try:
        table = parse_table("\n".join(["code,unicode,position,shape", *map(",".join, rows)]).encode(), "a.csv")
    except InkherdError:
        return
    text = " ".join([*table.glyphs, "".join(table.glyphs) * 2])
    assert read([text], styling=Styling, tables=[table]).confidence <= 1.0001
    assert convert(text, tables=[table], encoding="a").count("\n") == 0
