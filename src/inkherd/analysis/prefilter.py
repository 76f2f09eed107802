"""A cheap test on raw bytes that rules out most pages in other languages, and none that `analyse` would give ours.

If some lines of a page have a certain share of our codes, so has one of the stretches between its tags and line ends.
A scan finds the stretches that may hold such a code, and only those are counted.
"""

import re
from functools import cache, cached_property, lru_cache
from itertools import chain
from string import ascii_letters

from inkherd import languages
from inkherd.analysis import formats, html, scanning
from inkherd.analysis.page import Settings
from inkherd.analysis.scanning import CODE, FONT, ICON, TELLTALE, UNCLEAR, Scanner
from inkherd.languages.codepoints import PRIVATE_USE, character_class, spans
from inkherd.languages.legacy import legacy_parts
from inkherd.languages.survey import MOST_CHARACTERS
from inkherd.languages.tables import legacy_codes

_LABEL_WITHIN = 1024
"""How far a browser looks for a <meta> charset."""
_ASCII, _NOT_ASCII = bytes(range(0x80)), bytes(range(0x80, 0x100))
_LETTERS_PER_HAN = 3
"""A little less than analysis counts, when it tells a text from a quotation."""
_TELLTALE_SHARE = 0.1
"""Likewise."""
_STRAY_SHARE = 0.3
"""Codes that each stand before a Chinese character have less than this. So has an icon, even if its tag is read."""
_ICON_BYTES = 12
_LONGEST_ENTITY = 32
_WINDOW_BYTES = 256
_ENDS = bytes.maketrans(b">\n", b"<<")
_LATIN, _HAN = re.compile("[A-Za-z]+"), re.compile("[\u4e00-\u9fa5]+")


class Prefilter:
    """Use it from one thread."""

    def __init__(self, tags: tuple[str, ...], settings: Settings) -> None:
        self._codes = (PRIVATE_USE, *(span for tag in tags for span in languages.known()[tag].script))
        self._telltales = tuple(spans(code for part in legacy_parts().values() for code in part.TELLTALE_CODES))
        self._counted = re.compile(character_class([*self._codes, scanning.PRIVATE_PLANES]) + "+")
        self._telltale = re.compile(character_class(self._telltales))
        self._telltale_bytes = [chr(at).encode() for first, last in self._telltales for at in range(first, last + 1)]
        self._font = re.compile(scanning.font_pattern(), re.IGNORECASE)
        self._byte_kinds = _byte_kinds((*self._codes, scanning.PRIVATE_PLANES))
        # A user's table may give a meaning to codes that every page holds.
        self._passes_all = not {PRIVATE_USE, *self._telltales}.issuperset(legacy_codes(settings.tables))
        # Paragraphs that are more than half ours can carry a text, whatever the threshold.
        self._least_share = min(settings.threshold, 0.5)

    def why_skip(self, body: bytes, content_type: str = "") -> str | None:
        """The reason that a body need not be analysed, or None if it may be in one of the languages."""
        body = formats.unpacked(body)
        charset = _labelled_charset(body, content_type)
        if not charset and formats.format_of(body, content_type) == "other":
            return "not-text"
        if self._passes_all:
            return None
        # A guess at the charset costs as much as analysis, so it waits until one that has our scripts shows some.
        if (charset in ("GBK", "GB18030") or not (charset or _looks_like_utf8(body))) and not self._in_gb.finds(body):
            return "other-language"
        charset = charset or html.charset_of(body, content_type)
        utf8 = body if charset.upper() == "UTF-8" else html.decode(body, f"charset={charset}").encode()
        # A very long text is judged by a part, whose share may be any.
        least_share = self._least_share if len(utf8) < MOST_CHARACTERS else 0.0
        return None if self._holds_ours(utf8, least_share) else "other-language"

    @cached_property
    def _in_gb(self) -> Scanner:
        return Scanner(scanning.for_gb18030(self._codes, self._telltales))

    @cached_property
    def _every_code(self) -> Scanner:
        return Scanner(scanning.for_utf8(self._codes, self._telltales, passes_strays=False))

    @cached_property
    def _without_strays(self) -> Scanner:
        return Scanner(scanning.for_utf8(self._codes, self._telltales, passes_strays=True))

    def _holds_ours(self, utf8: bytes, least_share: float) -> bool:
        judged = [0, 0, 0]

        def accept(match: int, _start: int, end: int, _flags: int, _context: object) -> bool:
            if match == ICON:  # Analysis drops these elements.
                judged[CODE] = max(judged[CODE], utf8.find(b"<", end, end + _ICON_BYTES))
                return False
            if match == FONT or end - 1 <= judged[match]:
                return match == FONT
            start, judged[match] = _stretch_around(utf8, end - 1, judged[match])
            stretch = utf8[start : judged[match]]
            if match != UNCLEAR and self._is_surely_other(stretch, match, least_share):
                return False
            return self._is_ours(stretch.decode("utf-8", "replace"), least_share)

        return (self._without_strays if least_share >= _STRAY_SHARE else self._every_code).finds(utf8, accept)

    def _is_surely_other(self, stretch: bytes, match: int, least_share: float) -> bool:
        """Counting first bytes overrates a stretch, and still rules out most without decoding them."""
        kinds = stretch.translate(self._byte_kinds)
        entities, han = kinds.count(b"&"), kinds.count(b"h")
        latin = max(0, kinds.count(b"a") - _LONGEST_ENTITY * entities)
        if match == TELLTALE:
            return entities + sum(map(stretch.count, self._telltale_bytes)) <= _TELLTALE_SHARE * (latin + han)
        ours = entities + kinds.count(b"o")
        return ours < least_share * (ours + latin + _LETTERS_PER_HAN * han)

    def _is_ours(self, stretch: str, least_share: float) -> bool:
        # Plain text keeps its entities as letters, so this can only overrate it.
        text = html.unescape(stretch) if "&" in stretch else stretch
        if text is not stretch and self._font.search(text):
            return True
        ours, telltales = len("".join(self._counted.findall(text))), len(self._telltale.findall(text))
        if not (ours or telltales) or not least_share:
            return bool(ours or telltales)
        latin, han = len("".join(_LATIN.findall(text))), len("".join(_HAN.findall(text)))
        is_telling = telltales > _TELLTALE_SHARE * (latin + han)
        return is_telling or ours >= least_share * (ours + latin + _LETTERS_PER_HAN * han)


def _stretch_around(utf8: bytes, at: int, floor: int) -> tuple[int, int]:
    """Its start and end. Each search narrows the next, and none looks below `floor`, so a whole scan stays linear."""
    start = utf8.rfind(b">", floor, at) + 1 or floor
    start = utf8.rfind(b"\n", start, at) + 1 or start
    start = utf8.rfind(b"<", start, at) + 1 or start
    for offset in range(at, len(utf8), _WINDOW_BYTES):
        if (found := utf8[offset : offset + _WINDOW_BYTES].translate(_ENDS).find(b"<")) >= 0:
            return start, offset + found
    return start, len(utf8)


def _labelled_charset(body: bytes, content_type: str) -> str | None:
    """What a byte-order mark, the header or a <meta> tag says. ASCII alone gives the parser nothing to guess from."""
    if body.startswith(html.BYTE_ORDER_MARKS):
        return _charset_in(body[:4], content_type)
    # The first label wins, and a site's pages are alike up to there.
    end = body.find(b">", body.find(b"charset", 0, _LABEL_WITHIN), _LABEL_WITHIN) + 1
    return _charset_in(body[:end], content_type) or _charset_in(body[:_LABEL_WITHIN], content_type)


@lru_cache(maxsize=256)
def _charset_in(head: bytes, content_type: str) -> str | None:
    marked = head.startswith(html.BYTE_ORDER_MARKS)
    charset = html.charset_of(head if marked else head.translate(None, _NOT_ASCII) + b" ", content_type)
    return None if charset == _unlabelled() else charset.upper()


@cache
def _unlabelled() -> str:
    return html.charset_of(b" ", "")


def _looks_like_utf8(body: bytes) -> bool:
    sample = body.translate(None, _ASCII)[:600]
    return sample.decode("utf-8", "replace").count("\N{REPLACEMENT CHARACTER}") <= len(sample) // 5


def _byte_kinds(ranges: scanning.Ranges) -> bytes:
    """For each byte of UTF-8, what it may begin: an entity, or a Latin, Chinese or counted letter."""
    leads = (range(chr(first).encode()[0], chr(last).encode()[0] + 1) for first, last in ranges)
    members = {"&": b"&", "a": ascii_letters.encode(), "h": scanning.HAN_LEADS, "o": chain(*leads)}
    kinds = {byte: kind for kind, group in members.items() for byte in group}
    return "".join(kinds.get(byte, " ") for byte in range(256)).encode()
