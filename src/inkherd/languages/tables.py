"""Code tables: what each code of a legacy encoding means. Ours and a user's are files of one format."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import PureWindowsPath
from typing import NamedTuple

from inkherd import userfiles
from inkherd.errors import InkherdError
from inkherd.languages import known
from inkherd.languages.codepoints import PRIVATE_USE, spans
from inkherd.languages.legacy import legacy_parts
from inkherd.model import UNICODE, UNKNOWN_LEGACY

MAX_TABLE_BYTES = 4 << 20
_COLUMNS = {
    "code": ("legacy", "pua", "glyph", "from"),
    "unicode": ("letters", "to"),
    "position": ("form",),
    "shape": ("written_units",),
}
_POSITIONS = ("isol", "init", "medi", "fina")
_CODE_POINT = re.compile(r"(?:U\+|0x|\\u)?([0-9A-F]{2,6})", re.IGNORECASE)


class Glyph(NamedTuple):
    """What one code stands for."""

    text: str
    position: str = ""
    """Where it stands in a word: isol, init, medi or fina. Empty if the table does not say."""
    shape: str = ""
    """The strokes that it draws, in the notation of its language."""


@dataclass(frozen=True)
class CodeTable:
    name: str
    """The name of the encoding."""
    language: str
    checksum: int
    glyphs: Mapping[str, Glyph] = field(compare=False, repr=False)


def parse_table(data: bytes, file_name: str) -> CodeTable:
    """The encoding that a file describes. It is named after the file, and its language is that of its letters."""
    name = re.sub(r"\s+", "-", PureWindowsPath(file_name).stem.strip().casefold())
    if name in ("", UNICODE, UNKNOWN_LEGACY):
        raise InkherdError(f"Rename {file_name} after the encoding that it describes, such as saiyin.tsv.")
    if len(data) > MAX_TABLE_BYTES:
        raise InkherdError(f"{file_name} is too large for a code table, which may have {MAX_TABLE_BYTES >> 20} MiB.")
    glyphs: dict[str, Glyph] = {}
    for line, cells in userfiles.rows(userfiles.decode(data), file_name, _COLUMNS, optional=("position", "shape")):
        if cells["code"].startswith("# ") or not cells["unicode"]:  # A remark, or a code of unknown meaning.
            continue
        try:
            code, glyph = _entry(cells)
        except ValueError as error:
            raise InkherdError(f"{file_name}, line {line}: {error}.") from error
        if glyphs.setdefault(code, glyph) != glyph:
            raise InkherdError(f"{file_name}, line {line}: the code {ord(code):04X} already has another meaning.")
    return CodeTable(name, _language_of(glyphs.values(), file_name), zlib.crc32(data), glyphs)


def _entry(cells: Mapping[str, str]) -> tuple[str, Glyph]:
    code, text = _characters(cells["code"]), _characters(cells["unicode"])
    position = cells.get("position", "").casefold()[:4]
    if len(code) != 1 or code <= " ":
        raise ValueError(f'"{cells["code"][:20]}" is not one code, such as E234')
    if min(text) < " ":
        raise ValueError(f'"{cells["unicode"][:20]}" holds a control character')
    if position and position not in _POSITIONS:
        raise ValueError(f'the position "{cells["position"][:20]}" is none of {", ".join(_POSITIONS)}')
    return code, Glyph(text, position, cells.get("shape", ""))


def _characters(cell: str) -> str:
    """A cell holds either code points in hexadecimal or the characters themselves."""
    if len(cell) < 2 or not cell.isascii():
        return cell
    matches = [_CODE_POINT.fullmatch(part) for part in cell.split()]
    points = [int(match[1], 16) for match in matches if match]
    if len(points) < len(matches) or any(point > 0x10FFFF or 0xD800 <= point <= 0xDFFF for point in points):
        raise ValueError(f'"{cell[:20]}" is not a code point in hexadecimal, such as 1820')
    return "".join(map(chr, points))


def _language_of(glyphs: Iterable[Glyph], file_name: str) -> str:
    votes = Counter(
        language.tag
        for glyph in glyphs
        for language in known().values()
        for first, last in language.script
        if first <= ord(glyph.text[-1]) <= last
    )
    if not votes:
        names = " or ".join(language.name for language in known().values())
        raise InkherdError(f"{file_name} has no {names} letter in its unicode column.")
    return votes.most_common(1)[0][0]


@cache
def shipped_tables() -> tuple[CodeTable, ...]:
    """The files in each language's `tables` folder."""
    files = (file for language in known().values() for file in sorted(language.file("tables").glob("*.tsv")))
    return tuple(parse_table(file.read_bytes(), file.name) for file in files)


def with_shipped(tables: Sequence[CodeTable]) -> tuple[CodeTable, ...]:
    """Our tables and a user's. One of theirs replaces ours of the same name."""
    return tuple({table.name: table for table in (*shipped_tables(), *tables)}.values())


def legacy_codes(tables: Sequence[CodeTable] = ()) -> tuple[tuple[int, int], ...]:
    """Ranges of code points (first, last): legacy text that can be kept holds some, unless it is a font hack."""
    codes = [code for table in with_shipped(tables) for code in table.glyphs]
    codes += (code for part in legacy_parts().values() for code in part.TELLTALE_CODES)
    return tuple(sorted([PRIVATE_USE, *spans(c for c in codes if not PRIVATE_USE[0] <= ord(c) <= PRIVATE_USE[1])]))


def hack_fonts() -> tuple[str, ...]:
    """How the names of fonts that draw our scripts over ASCII begin, in lower case."""
    return tuple(font for part in legacy_parts().values() for font in part.HACK_FONTS)
