"""A cheap test on raw bytes that rules out most pages in other languages, and none that `analyse` would give ours.

If some lines of a page have a certain share of our codes, so has one of the stretches between its tags and line ends.
Hyperscan finds the stretches that may hold such a code, and only those are decoded and counted.
"""

import re
from collections.abc import Iterator
from functools import cache

import hyperscan

from inkherd import languages
from inkherd.analysis import formats, html
from inkherd.analysis.page import Settings
from inkherd.languages.legacy import PRIVATE_USE
from inkherd.languages.survey import MOST_CHARACTERS
from inkherd.languages.tables import character_class, hack_fonts, legacy_codes

_CODE, _FONT = range(2)
_LABEL_WITHIN = 1024
"""How far a browser looks for a <meta> charset."""
_ASCII, _NOT_ASCII = bytes(range(0x80)), bytes(range(0x80, 0x100))
_PRIVATE_PLANES = (0xF0000, 0x10FFFF)
_LETTERS_PER_HAN = 3
"""A little less than analysis counts, when it tells a text from a quotation."""
_STRETCH_END = re.compile(rb"[<>\n]|\Z")
_LATIN, _HAN = re.compile("[A-Za-z]+"), re.compile("[\u4e00-\u9fa5]+")
_ICON_TAG = re.compile(rb'<(?:i class="[\w -]*icon[\w -]*|span class="iconfont(?: [\w -]*)?)">\Z')
"""Analysis drops such an element or, in plain text, reads its tag too. Either way, tag and content are one stretch."""
_LONGEST_ICON_TAG = 100
# What stands before a family's name in a style or a `face`, or before a font file's name.
_BEFORE_FONT = r"""([:,="'(/;]|[0-9](px|pt|r?em|%)[\w./%]*\s)[\s"']*"""


class Prefilter:
    """Owns scratch space: use it from one thread."""

    def __init__(self, tags: tuple[str, ...], settings: Settings) -> None:
        script = [span for tag in tags for span in languages.known()[tag].script]
        shared = [span for span in legacy_codes() if span != PRIVATE_USE]
        self._counted = re.compile(character_class([PRIVATE_USE, _PRIVATE_PLANES, *script]) + "+")
        self._telltale = re.compile(character_class(shared))
        self._font = re.compile(_font_pattern(), re.IGNORECASE)
        # A user's table may give a meaning to codes that every page holds.
        self._passes_all = legacy_codes(settings.tables) != legacy_codes()
        # Paragraphs that are more than half ours can carry a text, whatever the threshold.
        self._least_share = min(settings.threshold, 0.5)
        self._scanner = _scanner((PRIVATE_USE, *script, *shared))
        self._scratch = hyperscan.Scratch(self._scanner)

    def why_skip(self, body: bytes, content_type: str = "") -> str | None:
        """The reason that a body need not be analysed, or None if it may be in one of the languages."""
        body = formats.unpacked(body)
        charset = _labelled_charset(body, content_type)
        if not charset and formats.format_of(body, content_type) == "other":
            return "not-text"
        if self._passes_all:
            return None
        if charset:
            utf8 = body if charset == "UTF-8" else html.decode(body, f"charset={charset}").encode()
        elif body.isascii():
            utf8 = body
        elif _looks_like_utf8(body) or self._holds_ours(html.decode(body, "charset=gb18030").encode(), any_share=True):
            # A guess costs as much as analysis, so it is made only if a charset that has our scripts shows some.
            utf8 = html.decode(body, content_type).encode()
        else:
            return "other-language"
        # A very long text is judged by a part, whose share may be any.
        return None if self._holds_ours(utf8, any_share=len(utf8) >= MOST_CHARACTERS // 2) else "other-language"

    def _holds_ours(self, utf8: bytes, *, any_share: bool) -> bool:
        judged = 0

        def stop_at(pattern: int, _start: int, end: int, *_: object) -> bool:
            nonlocal judged
            if pattern == _FONT or end - 1 <= judged:
                return pattern == _FONT
            # A match may end one byte past its entity.
            start = max(judged, *(utf8.rfind(mark, judged, end - 1) + 1 for mark in b"<>\n"))
            judged = next(_STRETCH_END.finditer(utf8, end - 1)).start()
            icon = _ICON_TAG.search(utf8, max(0, start - _LONGEST_ICON_TAG), start)
            stretch = utf8[icon.start() if icon else start : judged].decode("utf-8", "replace")
            return self._is_ours(stretch, 0.0 if any_share else self._least_share)

        try:
            self._scanner.scan(utf8, match_event_handler=stop_at, scratch=self._scratch)
        except hyperscan.ScanTerminated:
            return True
        return False

    def _is_ours(self, stretch: str, least_share: float) -> bool:
        # Plain text keeps its entities as letters, so this can only overrate it.
        text = html.unescape(stretch) if "&" in stretch else stretch
        if self._telltale.search(text) or (text is not stretch and self._font.search(text)):
            return True
        ours, latin, han = (sum(map(len, kind.findall(text))) for kind in (self._counted, _LATIN, _HAN))
        return ours > 0 and ours >= least_share * (ours + latin + _LETTERS_PER_HAN * han)


def _labelled_charset(body: bytes, content_type: str) -> str | None:
    """What a byte-order mark, the header or a <meta> tag says. ASCII alone gives the parser nothing to guess from."""
    marked = body.startswith(html.BYTE_ORDER_MARKS)
    charset = html.charset_of(body[:4] if marked else body[:_LABEL_WITHIN].translate(None, _NOT_ASCII), content_type)
    return None if charset == _unlabelled() else charset.upper()


@cache
def _unlabelled() -> str:
    return html.charset_of(b" ", "")


def _looks_like_utf8(body: bytes) -> bool:
    sample = body.translate(None, _ASCII)[:600]
    return sample.decode("utf-8", "replace").count("\N{REPLACEMENT CHARACTER}") <= len(sample) // 5


def _font_pattern() -> str:
    return f"{_BEFORE_FONT}({'|'.join(map(re.escape, hack_fonts()))})"


@cache
def _scanner(ranges: tuple[tuple[int, int], ...]) -> hyperscan.Database:
    patterns = [*_spellings(ranges), _font_pattern().encode()]
    scanner = hyperscan.Database()
    scanner.compile(patterns, [_CODE] * (len(patterns) - 1) + [_FONT], flags=hyperscan.HS_FLAG_CASELESS)
    return scanner


def _spellings(ranges: tuple[tuple[int, int], ...]) -> Iterator[bytes]:
    """Patterns for these code points and their neighbours: in UTF-8, and as decimal and hexadecimal entities."""
    points = [point for first, last in ranges for point in (*range(first, last, 64), last)]
    seconds: dict[int, set[int]] = {}
    for first, second in {chr(point).encode()[:2] for point in points}:
        seconds.setdefault(first, set()).add(second)
    for first, following in seconds.items():
        yield rb"\x%02x[%b][\x80-\xbf]" % (first, b"".join(rb"\x%02x" % second for second in following))
    yield rb"&#0*(%b)\d\d(\D|$)" % b"|".join(b"%d" % hundreds for hundreds in {point // 100 for point in points})
    yield rb"&#x0*(%b)[\da-f]{2}([^\da-f]|$)" % b"|".join(b"%x" % block for block in {point >> 8 for point in points})
    # The private planes.
    yield rb"\xf3[\xb0-\xbf][\x80-\xbf]|\xf4[\x80-\x8f][\x80-\xbf]|&#0*(9[89]|1[01]\d)\d{4}|&#x0*(f|10)[\da-f]{4}"
    # Latin letters, which may spell a font's name.
    yield rb"&#0*(6[5-9]|[78]\d|9[07-9]|1[012]\d)(\D|$)|&#x0*[4-7][\da-f]([^\da-f]|$)"
