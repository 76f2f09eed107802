import gzip
import io
import zlib

import brotli
import pytest
import zstandard
from hypothesis import example, given, settings
from hypothesis import strategies as st

from inkherd.analysis import Settings, analyse
from inkherd.analysis.prefilter import Prefilter
from inkherd.intake import Goal
from inkherd.languages.tables import parse_table
from inkherd.mine import warc
from inkherd.mine.unpacking import Stream
from inkherd.model import Capture
from tests.languages.legacy_text import CHINESE, MONGOLIAN, TIBETAN, menksoft, other_vendor, precomposed, table_file
from tests.mine.archives import chunked, record

BOTH = ("bo", "mn-Mong")
VENDORS = {"private": other_vendor("menksoft", first=0xE800), "han": other_vendor("menksoft", first=0x5000)}
TABLES = {name: parse_table(table_file("menksoft", codes), f"{name}.tsv") for name, codes in VENDORS.items()}
MENKSOFT = " ".join(map(menksoft, MONGOLIAN[:3]))
TONGYUAN = "啊阿︽埃挨哎︽唉哀︽皑癌蔼︽矮艾︽碍爱︽隘鞍︽氨安︽俺按︽暗岸︽胺案︽肮昂︽盎凹"
FONT_HACK = "!/- .A?- :.A- ;A/- 0- =J., #R%- 5S?- .0J- (- 2[?, 3A- 3%- 0R- ;R., kXq zR- bR{ jA/ yqR- mJ$- "
OURS = [
    *(TIBETAN[0], MONGOLIAN[0], MENKSOFT, precomposed(TIBETAN[1]), TONGYUAN, FONT_HACK),
    *(MENKSOFT.translate(codes) for codes in VENDORS.values()),
]
OTHERS = [
    *CHINESE,
    "The library opens next month.",
    "Номын сан нээгдэнэ.",
    "中",
    "a",
    "\ue264",
    "\U000f0041",
    "&nbsp;",
    " ",
]
MARKUP = [
    *("<p>", "<br>", "\n", "<b>", "</b>", "<a href=/x>", "</a>", "<div class=footer>", "</div>", "<article>", "<pre>"),
    *('<i class="icon">', "</i>", "<!--", "-->", "<", ">", "<span hidden>", "</span>", "<li>"),
    *('<font face="Sambhota">', '<p style="font: 12px &#84;CRC Bod">'),
]
SPELLINGS = [
    lambda text: text,
    lambda text: "".join(code if code.isascii() else f"&#{ord(code)};" for code in text),
    lambda text: "".join(code if code.isascii() else f"&#X0{ord(code):X}" for code in text),
    lambda text: "".join(code if code.isascii() else f"&#{ord(code):09};" for code in text),
]
CODINGS = {
    "identity": lambda body: body,
    "gzip": gzip.compress,
    "deflate": lambda body: zlib.compress(body)[2:-4],
    "br": lambda body: brotli.compress(body, quality=1),
    "zstd": zstandard.compress,
}


@st.composite
def bodies(draw):
    text = st.tuples(st.sampled_from(OURS + OTHERS), st.sampled_from([1, 3, 12, 999, 999]), st.sampled_from(SPELLINGS))
    parts = st.one_of(text.map(lambda drawn: drawn[2](drawn[0][: drawn[1]])), st.sampled_from(MARKUP))
    page = "".join(draw(st.lists(parts, min_size=1, max_size=8)))
    charset = draw(st.sampled_from(["utf-8", "gb18030", "gbk", "utf-16", "utf-16be", "big5", "windows-1251"]))
    label = draw(st.sampled_from(["header", "meta", "none"]))
    kind = draw(st.sampled_from(["text/html", "text/html", "text/plain"]))
    if label == "none" and charset == "big5":
        charset = "gb18030"
    page = f"<meta charset={charset}>{page}" if label == "meta" else page
    body = page.encode(charset, "xmlcharrefreplace")
    return gzip.compress(body) if draw(st.integers(0, 9)) == 9 else body, kind + f"; charset={charset}" * (
        label == "header"
    )


choices = st.builds(
    Settings,
    threshold=st.sampled_from([0.35, 0.35, 0.0, 0.1, 0.3, 0.9]),
    test=st.sampled_from(["codes", "codes", "morphemes"]),
    tables=st.sampled_from([(), (), (TABLES["private"],), (TABLES["han"],)]),
)


@settings(max_examples=max(600, settings().max_examples))
@given(bodies(), choices, st.sampled_from([BOTH, ("bo",), ("mn-Mong",)]), st.sampled_from(list(CODINGS)), st.booleans())
@example(((CHINESE[0] + TIBETAN[0] * 9).encode("gb18030"), "text/plain"), Settings(), BOTH, "gzip", True)
def test_a_page_that_analysis_would_keep_is_never_skipped(served, chosen, tags, coding, in_chunks):
    body, content_type = served
    sent = chunked(CODINGS[coding](body), 7) if in_chunks else CODINGS[coding](body)
    head = f"HTTP/1.1 200 OK\r\nContent-Type: {content_type}\r\nContent-Encoding: {coding}\r\n"
    head += "Transfer-Encoding: chunked\r\n" * in_chunks + "\r\n"
    (read,) = warc.items(Stream(io.BytesIO(record("http://a.example/", head.encode() + sent)), None), "a")
    assert read.body == body
    if not Goal(tags).why_not(analyse(Capture("http://a.example/", body, 0, content_type), chosen)):
        assert Prefilter(tags, chosen).why_skip(read.body, read.content_type) is None


@pytest.mark.parametrize("charset", ["utf-8", "gb18030", "utf-16"])
@pytest.mark.parametrize("spell", SPELLINGS)
@pytest.mark.parametrize("text", OURS)
def test_each_kind_of_our_text_is_kept_and_passes(text, spell, charset):
    table = [TABLES[name] for name, codes in VENDORS.items() if text == MENKSOFT.translate(codes)]
    chosen, font = Settings(tables=tuple(table)), '<font face="Sambhota">' * (text == FONT_HACK)
    body = f"<meta charset={charset}>{font}<p>{spell(text)}".encode(charset)
    assert analyse(Capture("http://a.example/", body), chosen).language in BOTH
    assert Prefilter(BOTH, chosen).why_skip(body) is None


@pytest.mark.parametrize("charset", ["utf-8", "gb18030", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        CHINESE[0],
        "Номын сан нээгдэнэ. Powered by CMS 2",
        f"{CHINESE[0]}\ue004{CHINESE[1]}",
        f"{CHINESE[0]}（བོད）",
        f'<i class="material-icons">\ue264</i>{CHINESE[0]}',
        SPELLINGS[1](CHINESE[0]),
    ],
)
def test_other_languages_are_skipped(text, charset):
    assert Prefilter(BOTH, Settings()).why_skip(f"<p>{text}".encode(charset)) == "other-language"


def test_only_the_chosen_language_passes():
    assert Prefilter(("mn-Mong",), Settings()).why_skip(TIBETAN[0].encode()) == "other-language"
    assert Prefilter(BOTH, Settings()).why_skip(b"\x89PNG\r\n\x1a\n" + TIBETAN[0].encode()) == "not-text"
