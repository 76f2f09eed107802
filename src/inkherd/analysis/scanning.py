"""Hyperscan patterns for the places where our scripts may stand. They may match too much, never too little."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache

import hyperscan

from inkherd.analysis import html
from inkherd.languages.codepoints import character_class
from inkherd.languages.tables import hack_fonts

Ranges = tuple[tuple[int, int], ...]

CODE, TELLTALE, UNCLEAR, ICON, FONT = range(5)
"""What a match is. One of the first three may end a byte past its character."""
PRIVATE_PLANES = (0xF0000, 0x10FFFF)
HAN_LEADS = range(0xE5, 0xEA)
"""In UTF-8, each of these begins a Chinese character."""

_PRIVATE_PLANES = rb"[\xf3\xf4][\x80-\xbf]{3}"
_PRIVATE_PLANE_ENTITY = rb"&#0?(9[89]|1[01]\d)\d{4}|&#x0?(f|10)[\da-f]{4}"
_LATIN_ENTITY = rb"&#0?(6[5-9]|[78]\d|9[07-9]|1[012]\d)(\D|$)|&#x0?[4-7][\da-f]([^\da-f]|$)"
"""These may spell a font's name."""
_PADDED_ENTITY = rb"&#x?00"
"""Allowing any number of zeros in the other patterns would slow the scan by a third."""
_ICON = rb'(?-i)<(i class="[\w -]*icon[\w -]*|span class="iconfont( [\w -]*)?)">[\xee\xef&]'
# What stands before a family's name in a style or a `face`, or before a font file's name.
_BEFORE_FONT = r"""([:,="'(/;]|[0-9](px|pt|r?em|%)[\w./%]*\s)[\s"']*"""


class Scanner:
    """Owns scratch space: use it from one thread."""

    def __init__(self, database: hyperscan.Database) -> None:
        self._database, self._scratch = database, hyperscan.Scratch(database)

    def finds(self, data: bytes, accept: Callable[[int, int, int, int, object], bool] = lambda *_: True) -> bool:
        """Whether `accept` takes some match. Its first argument is the match's kind, and its third the end."""
        try:
            self._database.scan(data, match_event_handler=accept, scratch=self._scratch)
        except hyperscan.ScanTerminated:
            return True
        return False


def font_pattern() -> str:
    return f"{_BEFORE_FONT}({'|'.join(map(re.escape, hack_fonts()))})"


@cache
def for_utf8(codes: Ranges, telltales: Ranges, *, passes_strays: bool) -> hyperscan.Database:
    """With `passes_strays`, a code right before a Chinese character is no match, and an icon's tag is one."""
    after = rb"([^%b]|$)" % _escaped(HAN_LEADS) if passes_strays else b""
    patterns = {
        **dict.fromkeys((*(spelling + after for spelling in _in_utf8(codes)), _PRIVATE_PLANES), CODE),
        **dict.fromkeys(_in_utf8(telltales), TELLTALE),
        **_in_ascii(codes, telltales),
    }
    return _compile(patterns | ({_ICON: ICON} if passes_strays else {}))


@cache
def for_gb18030(codes: Ranges, telltales: Ranges) -> hyperscan.Database:
    """A pair of bytes is a character only at an even distance from a byte that begins none."""
    trails = [*range(0x40, 0x7F), *range(0x80, 0xFF)]
    wanted = re.compile(character_class(codes + telltales))
    leads: dict[bytes, list[int]] = {}
    for lead in range(0x81, 0xFF):
        row = html.decode(bytes(byte for trail in trails for byte in (lead, trail)), "charset=gb18030")
        if found := [trails[match.start()] for match in wanted.finditer(row)]:
            leads.setdefault(_escaped(found), []).append(lead)
    pairs = b"|".join(b"[%b][%b]" % (_escaped(group), found) for found, group in leads.items())
    # Any character of four bytes counts.
    pattern = rb"(^|[\x00-\x80\xff])([\x81-\xfe][\x40-\xfe])*(?-i:%b|[\x81-\xfe][0-9])" % pairs
    return _compile({pattern: CODE, **_in_ascii(codes, telltales)})


def _compile(patterns: dict[bytes, int]) -> hyperscan.Database:
    database = hyperscan.Database()
    database.compile(list(patterns), list(patterns.values()), flags=hyperscan.HS_FLAG_CASELESS)
    return database


def _in_ascii(codes: Ranges, telltales: Ranges) -> dict[bytes, int]:
    return {
        **dict.fromkeys((*_as_entities(codes), _PRIVATE_PLANE_ENTITY), CODE),
        **dict.fromkeys((_LATIN_ENTITY, _PADDED_ENTITY), UNCLEAR),
        **dict.fromkeys(_as_entities(telltales), TELLTALE),
        font_pattern().encode(): FONT,
    }


def _in_utf8(ranges: Ranges) -> Iterator[bytes]:
    """All but the last two bytes are exact."""
    groups: dict[bytes, set[int]] = {}
    for spelling in (chr(point).encode() for point in _points(ranges)):
        groups.setdefault(spelling[:-2], set()).add(spelling[-2])
    for start, following in groups.items():
        yield b"".join(rb"\x%02x" % byte for byte in start) + rb"[%b][\x80-\xbf]" % _escaped(following)


def _as_entities(ranges: Ranges) -> Iterator[bytes]:
    if points := _points(ranges):
        decimals = {digits[:2] + rb"\d" * len(digits[2:]) for digits in (b"%d" % point for point in points)}
        yield rb"&#0?(%b)(\D|$)" % b"|".join(sorted(decimals))
        yield rb"&#x0?(%b)[\da-f]{2}([^\da-f]|$)" % b"|".join(sorted({b"%x" % (point >> 8) for point in points}))


def _points(ranges: Ranges) -> list[int]:
    """Enough of them to have every beginning that a spelling can have."""
    return [point for first, last in ranges for point in (*range(first, last, 8), last)]


def _escaped(values: Iterable[int]) -> bytes:
    return b"".join(rb"\x%02x" % value for value in sorted(values))
