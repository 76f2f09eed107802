"""Seeds as people type them, and lists of them as Notepad and Excel save them."""

import csv
import os
import re
from collections.abc import Iterator
from itertools import islice

from inkherd import urls, userfiles
from inkherd.errors import InkherdError

_SAMPLE_LINES = 50
_GAPS = re.compile(r"[\s，；、]+|[,;|](?=https?://|$|[^\x00-\x7f]|\s)", re.IGNORECASE)
_FENCE = re.compile(r"^[ \t]*(?:```|~~~)[`~\w]*", re.MULTILINE)
_MARKDOWN_LINK = re.compile(r"\[[^][\r\n]*\]\((https?://(?:[^\s()]|\([^\s()]*\))+)\)")
_PLAIN = re.compile(r"https?://[^\s,;|\"，；、]+")


def seed(text: str) -> str:
    if "://" not in text and os.path.isfile(text):  # noqa: PTH113 - Path's raises on a long URL.
        raise InkherdError(f"{text} is a file: give a list of addresses with --seeds, and saved pages to `mine`.")
    if url := urls.from_user(text):
        return url
    if len(text) > urls.MAX_URL_LENGTH:
        raise InkherdError(f"A seed may have {urls.MAX_URL_LENGTH} characters, and {text[:40]}... has more.")
    raise InkherdError(f'"{text}" is not a web address such as example.org or https://example.org/page.')


def seeds_in(text: str, name: str) -> Iterator[str]:
    """A URL a line, or a table with URLs in any column. Lines above the first URL are its title and header."""
    text = _without_markdown(text)
    separator = _separator(text)
    started = False
    for number, line in userfiles.lines(text):
        if len(line) > 8 * urls.MAX_URL_LENGTH:
            raise InkherdError(f"{name}, line {number}, is too long to be a seed.")
        if _PLAIN.fullmatch(line) and (url := urls.normalise(line)):
            found = [url]
        elif not (words := _words(line, separator)):
            continue
        else:
            # A name such as "St.John" could pass for a host, so a word without a scheme counts only if none has one.
            spelt_out = [word for word in words if "://" in word]
            found = [url for word in spelt_out or words if (url := urls.from_user(word))][: len(spelt_out) or 1]
            if len(found) < len(spelt_out) or (not found and (started or number > userfiles.HEADER_WITHIN_ROWS)):
                raise InkherdError(f'{name}, line {number}: "{line[:80]}" is not a web address.')
        started = started or bool(found)
        yield from found
    if not started:
        raise InkherdError(f"{name} holds no web address.")


def _without_markdown(text: str) -> str:
    """A list that was copied from a chat or from notes. Its lines keep their numbers."""
    if "```" in text or "~~~" in text:
        text = _FENCE.sub("", text)
    return _MARKDOWN_LINK.sub(r" \1 ", text)


def _separator(text: str) -> str:
    """A comma or semicolon parts columns if nearly every line has one, or if one follows a bare host name."""
    sample = [line for _, line in islice(userfiles.lines(text[:65536]), _SAMPLE_LINES)]
    for separator in userfiles.SEPARATORS:
        outside_path = re.compile(rf'^(?:"[^"]*"|(?:\w+://)?[^/]*/?){re.escape(separator)}')
        in_every_row = len(sample) > 1 and all(separator in line for line in sample[1 if len(sample) > 2 else 0 :])
        if in_every_row or any(outside_path.match(line) for line in sample[-1:] + sample[:1]):
            return separator
    return "\t"


def _words(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line.partition(" #")[0]], delimiter=separator, skipinitialspace=True))
    return [word for cell in cells for piece in _GAPS.split(cell) if (word := piece.strip("\"'<>"))]
