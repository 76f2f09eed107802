"""Whole pages in each encoding and look-alike, from bytes to the fields that a user sees."""

import pytest

from inkherd.analysis import Settings, analyse
from inkherd.languages.tables import parse_table
from inkherd.model import Capture
from tests.analysis.pages import URL, page_of, page_of_bytes, paragraphs
from tests.languages.legacy_text import (
    CHINESE,
    DZONGKHA,
    MONGOLIAN,
    TIBETAN,
    menksoft,
    other_vendor,
    precomposed,
    table_file,
)

VENDOR = other_vendor("menksoft")
IN_VENDORS_CODES = [menksoft(line).translate(VENDOR) for line in MONGOLIAN]


@pytest.mark.parametrize(("codec", "head"), [("utf-8", ""), ("gb18030", "<meta charset=gb2312>"), ("gb18030", "")])
@pytest.mark.parametrize(
    ("lines", "typist", "language", "encoding"),
    [(MONGOLIAN, menksoft, "mn-Mong", "menksoft"), (TIBETAN, precomposed, "bo", "gbt20542")],
)
def test_a_legacy_page_gives_unicode_and_keeps_its_original(codec, head, lines, typist, language, encoding):
    title, *typed = map(typist, lines)
    page = page_of_bytes(f"<html>{head}<h1>{title}</h1>{paragraphs(typed)}".encode(codec))
    assert (page.language, page.encoding, page.title) == (language, encoding, lines[0])
    assert (page.text, page.original_text) == ("\n".join(lines[1:]), "\n".join(typed))


def test_a_bilingual_page_keeps_its_paragraphs_in_order():
    lines = [TIBETAN[0], CHINESE[0], TIBETAN[1], CHINESE[1], TIBETAN[2]]
    page = page_of(paragraphs(lines))
    assert (page.language, page.text, set(page.shares)) == ("bo", "\n".join(lines), {"bo", "und-Hani"})


def test_a_dzongkha_page_is_named_and_gets_no_tibetan_subject():
    page = page_of(paragraphs(DZONGKHA))
    assert (page.language, page.scores) == ("dz", {})


def test_a_gallery_of_icons_is_in_no_language():
    icons = "".join(f"<span>{chr(code)}</span>" for code in range(0xE264, 0xE2E4))
    assert page_of(f"<h1>Icons</h1><p>{icons}</p>").language is None


def test_a_font_hack_is_flagged_and_has_no_unicode_text():
    typed = "0}+-8m#- ;{#=-.{-+#- w$-=- /v-}0- 1*}$-" * 6
    page = page_of(f'<font face="TibetanMachineWeb">{typed}</font>')
    assert (page.language, page.encoding, page.text, page.original_text) == ("bo", "unknown-legacy", "", typed)


def test_an_unknown_vendors_page_is_kept_as_it_is_until_its_table_is_given():
    capture = Capture(URL, f"<meta charset=utf-8>{paragraphs(IN_VENDORS_CODES)}".encode())
    page = analyse(capture)
    assert (page.language, page.encoding, page.text) == ("mn-Mong", "unknown-legacy", "")
    assert page.original_text == "\n".join(IN_VENDORS_CODES)
    page = analyse(capture, Settings(tables=(parse_table(table_file("menksoft", VENDOR), "Vendor.tsv"),)))
    assert (page.encoding, page.text) == ("vendor", "\n".join(MONGOLIAN))
