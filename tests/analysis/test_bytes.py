import gzip
import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inkherd import urls
from inkherd.analysis import Settings, analyse, html
from inkherd.analysis.limits import MAX_LINES, MAX_TAGS, MAX_TAGS_WHEN_DEEP
from inkherd.analysis.styling import styling_of
from inkherd.model import MAX_BODY_BYTES, Capture
from tests.analysis.pages import NNBSP, TIBETAN, URL, page_of, page_of_bytes, paragraphs

TEXT = "\n".join(TIBETAN)


@pytest.mark.parametrize(
    ("codec", "content_type", "head"),
    [
        ("utf-8", "", ""),
        ("utf-8", 'text/html; charset="utf-8"', ""),
        ("utf-8", "text/html; charset=", ""),
        ("utf-8", "text/html; charset=no-such-label", "<meta charset=nor-this>"),
        ("utf-8-sig", "text/html; charset=gbk", ""),
        ("utf-16", "text/html", ""),
        ("gb18030", "text/html; charset=GB2312", "<meta charset=utf-8>"),
        ("gb18030", "text/html", "<meta charset=gb2312>"),
        ("gb18030", "text/html", ""),
        ("ascii", "text/html", ""),
        ("utf-8", "text/plain", ""),
        ("utf-8", "image/jpeg", ""),
    ],
)
def test_html_is_read_whatever_its_labels_say(codec, content_type, head):
    body = f"\n<html>{head}{paragraphs()}".encode(codec, "xmlcharrefreplace")
    assert page_of_bytes(body, content_type).text == TEXT


def test_a_cut_character_spoils_only_itself():
    assert page_of_bytes(f"<meta charset=gb2312>{paragraphs()}".encode("gb18030") + b"\xb2").text.startswith(TEXT)


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("newline", ["\n", "\r\n\r\n", "\r"])
def test_plain_text_is_an_article_with_a_paragraph_a_line(codec, newline):
    page = page_of_bytes(newline.join([*TIBETAN, "a <b> c"]).encode(codec), "text/plain")
    assert (page.kind, page.language, page.text) == ("article", "bo", f"{TEXT}\na <b> c")


@pytest.mark.parametrize(
    ("body", "content_type"),
    [
        (b"%PDF-1.7\n<html>", "text/html"),
        (random.Random(1).randbytes(3000), "text/html"),
        (b"\x1f\x8b\x08 no gzip", "text/plain"),
        (b'{"text": "<p>a</p>"}', "application/json"),
        (b"<svg></svg>", "image/svg+xml"),
    ],
    ids=["pdf", "noise", "broken gzip", "json", "svg"],
)
def test_other_things_are_not_text(body, content_type):
    page = page_of_bytes(body, content_type)
    assert (page.kind, page.refusal) == ("other", "not-text")


@pytest.mark.parametrize("tag", ["<div>", "<font size=2>", "<table><tr><td>", "<ul><li>"])
def test_text_survives_any_nesting(tag):
    assert TIBETAN[0] in page_of(tag * 10_000 + paragraphs()).text


@pytest.mark.parametrize(
    "make",
    [
        lambda: gzip.compress(b"<urlset>" + b" " * MAX_BODY_BYTES, 1),
        lambda: b"<p>a" * (MAX_TAGS + 1),
        lambda: b"<pre>" + b"a\n" * (MAX_LINES + 1),
        lambda: b'<p><a href="' + b"a" * 100_000 + b'">' + b"<p>a" * 10_000,
        lambda: b"<div>" * 600 + b"<br>" * MAX_TAGS_WHEN_DEEP,
    ],
    ids=["gzip bomb", "tags", "lines", "reopened tag", "long and deep"],
)
def test_a_page_past_a_limit_is_refused(make):
    assert page_of_bytes(make()).refusal == "too-large"


def test_settings_can_be_sent_to_another_process():
    capture = Capture(URL, f"<meta charset=utf-8><p>{TIBETAN[0]} {'and more ' * 9}".encode())
    strict = pickle.loads(pickle.dumps(Settings(threshold=0.99)))
    assert (analyse(capture).language, analyse(capture, strict).language) == ("bo", None)


def test_fonts_and_writing_mode_are_found_wherever_they_are_set():
    styling = styling_of(
        html.parse(
            b'<style>@font-face{font-family:"A b";src:url(/f/Real.eot)} p{font:bold 12px/1.5 C,D}</style>'
            b'<p style="Writing-Mode: tb-lr; font-family:E"><font face="F, G">'
        )
    )
    assert (styling.fonts, styling.vertical) == ({"a b", "real", "c", "d", "e", "f", "g"}, True)


TAGS = "a b p div td table ul li h1 h2 br pre svg title script article footer frameset frame form time select math base"
PIECES = [
    *(form.format(tag) for tag in TAGS.split() for form in ("<{}>", "</{}>", "<{} class=nav href=/a src=b hidden>")),
    *("<a href=/b>", "<urlset>", "<loc>", "<rss>", "<item>", "<link>", "<![CDATA[", "]]>", "<!--", "&#0;", "&#xD800;"),
    *("<meta http-equiv=refresh content='0;url=//['>", "<input type=password>", "<meta name=date content=2020-1-1>"),
    *("\n", "\r", " ", "\x00", NNBSP, "\ue2c1\ue27f", "青ICP备", "19004417", "location='", "©", "a", *TIBETAN),
]
CONTENT_TYPES = st.sampled_from(["", "text/html", "text/plain", "text/xml; charset=utf-16", "a; charset=iso-2022-kr"])
SOUP = st.lists(st.sampled_from(PIECES), max_size=60).map(lambda pieces: "".join(pieces).encode())
BYTES = st.builds(bytes.__add__, st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"\x1f\x8b"]), st.binary())


@settings(max_examples=400, derandomize=True, deadline=None)
@given(SOUP | BYTES, CONTENT_TYPES)
def test_any_bytes_give_a_sound_page(body, content_type):
    page = page_of_bytes(body, content_type)
    text = page.original_text or page.text
    assert (page.kind == "article") == bool(text)
    assert not text or all(line and line == html.collapse(line) for line in text.split("\n"))
    assert "\n" not in page.title
    assert len({link.url for link in page.links}) == len(page.links)
    assert all(urls.normalise(link.url) == link.url for link in page.links)
    assert f"{text}{page.title}{page.links}".encode()  # No lone surrogates, which no file or database takes.
