"""Set text in its script: direction, fonts, openings, and addresses fit to show."""

import re
from datetime import UTC, datetime
from functools import cache
from urllib.parse import unquote

from markupsafe import Markup, escape

from inkherd import languages, urls
from inkherd.languages.codepoints import character_class

ELLIPSIS = "\N{HORIZONTAL ELLIPSIS}"
_INVISIBLE_IN_ADDRESS = re.compile(
    "[\x00-\x1f\x7f-\x9f\N{LEFT-TO-RIGHT MARK}\N{RIGHT-TO-LEFT MARK}"
    "\N{LEFT-TO-RIGHT EMBEDDING}-\N{RIGHT-TO-LEFT OVERRIDE}\N{LEFT-TO-RIGHT ISOLATE}-\N{POP DIRECTIONAL ISOLATE}"
    "\N{REPLACEMENT CHARACTER}]"
)
# Ideographs, kana, and the wide and vertical punctuation that only Chinese fonts have.
_STANDING = re.compile(
    "[\u3005-\u3007\u3040-\u9fff\uf900-\ufaff\ufe10-\ufe19\ufe30-\ufe3c\ufe3f\ufe40\uff01-\uff60\U00020000-\U0003ffff]+"
)


def is_vertical(tag: str | None) -> bool:
    return tag in languages.known() and languages.known()[str(tag)].vertical


def standing(text: str) -> Markup:
    """The text as HTML, with Chinese set apart so that it stays upright in a column."""
    return Markup(_STANDING.sub(r'<span class="standing">\g<0></span>', str(escape(text))))


def script_of(text: str) -> str | None:
    """The language whose script has most of a text's Unicode characters; None if no script of ours has any."""
    count, tag = max((sum(map(len, _script(tag).findall(text))), tag) for tag in languages.known())
    return tag if count else None


@cache
def _script(tag: str) -> re.Pattern[str]:
    return re.compile(character_class(languages.known()[tag].script) + "+")


def font_rules() -> str:
    """CSS that gives each language its fonts, and gives all of them to fields where any script may be typed."""
    rules = []
    for tag, language in languages.known().items():
        fonts = "".join(f'"{font}", ' for font in language.fonts)
        rules.append(f'[lang="{tag}"] {{ font-family: {fonts}var(--sans); }}')
    every = "".join(f'"{font}", ' for language in languages.known().values() for font in language.fonts)
    return "\n".join([*rules, f".any-script {{ font-family: var(--latin), {every}var(--sans); }}\n"])


def opening(text: str, tag: str, length: int) -> str:
    """The start of a text on one line, cut before a word or syllable and never inside one."""
    start = text[: length + 1].replace("\n", " ")
    if len(start) <= length:
        return start
    units = [unit.start() for unit in languages.known()[tag].terms.UNIT.finditer(start)]
    cut = max(start.rfind(" "), *units[-1:], 0)
    return start[: cut if cut > length // 2 else length].rstrip(" ") + ELLIPSIS


def is_web(url: str | None) -> bool:
    """Only these become links."""
    return bool(url and url.startswith(("http://", "https://")))


def address(url: str) -> str:
    """A URL as people read it. Of a local file only the name is shown: its folders are nobody else's business."""
    short = urls.bare(url).removesuffix("/") if is_web(url) else url.rstrip("/").rpartition("/")[2]
    readable = unquote(short)
    return short if _INVISIBLE_IN_ADDRESS.search(readable) else readable


def moment(seconds: float, pattern: str = "%Y-%m-%d") -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime(pattern)
