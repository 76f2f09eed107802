"""Read the labelled texts and the keyword lists that users bring."""

import csv
import io
import json
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from inkherd import userfiles
from inkherd.errors import InkherdError
from inkherd.topics.lessons import Example, subject_name
from inkherd.topics.model import NO_SUBJECT

COLUMNS = {
    "subject": ("subjects", "label", "labels", "topic", "topics", "category", "class", "主题", "类别", "分类", "标签"),
    "text": ("content", "body", "正文", "文本", "内容"),
    "title": ("headline", "标题"),
}
_KEYWORD_COLUMNS = {"subject": COLUMNS["subject"], "keywords": ("keyword", "words", "word", "terms", "term", "关键词")}
_BETWEEN_SUBJECTS = re.compile("[;|；]")
_BETWEEN_KEYWORDS = re.compile("[\t,;|:=，；：、།᠂᠃]")
_BETWEEN_ITEMS = re.compile(f"{_BETWEEN_KEYWORDS.pattern}|[\r\n]")
_JSON_VALUE = re.compile(r"[^\s,\[\]]")
_SYSTEM_FILES = ("thumbs.db", "desktop.ini")


def read_examples(path: str | os.PathLike[str]) -> list[Example]:
    """From a table or JSON Lines with `subject` and `text`, or from a folder with a folder for each subject."""
    source = Path(path)
    if source.is_dir():
        examples = list(_from_folders(source))
    else:
        text = userfiles.read_text(source)
        is_json = source.suffix.lower() in (".json", ".jsonl") or re.match(r"\s*(\[\s*)?\{", text)
        examples = list((_from_json if is_json else _from_table)(text, str(source)))
    if not examples:
        raise InkherdError(f"{source} holds no labelled texts.")
    return examples


def _from_folders(folder: Path) -> Iterator[Example]:
    subjects = [path for path in sorted(folder.iterdir()) if path.is_dir() and not _is_hidden(path, folder)]
    if not subjects:
        raise InkherdError(f"{folder} needs a folder of .txt files for each subject; a collection is named with -c.")
    for subject in subjects:
        files = [path for path in sorted(subject.rglob("*")) if path.is_file() and not _is_hidden(path, folder)]
        if not files:
            raise InkherdError(f"{subject} holds no texts.")
        for path in files:
            if path.suffix.lower() not in ("", ".txt", ".text", ".md"):
                raise InkherdError(f"{path} is not plain text: a subject's folder holds a .txt file for each text.")
            yield Example(userfiles.read_text(path), (subject.name,))


def _is_hidden(path: Path, folder: Path) -> bool:
    parts = path.relative_to(folder).parts
    return path.name.lower() in _SYSTEM_FILES or any(part.startswith((".", "__MACOSX")) for part in parts)


def _from_table(text: str, name: str) -> Iterator[Example]:
    for line, cells in userfiles.rows(text, name, COLUMNS, optional=("title",)):
        # A total or a note under the table has no text.
        if cells["text"] or cells.get("title"):
            yield _example(cells, f"{name}, line {line},")


def _from_json(text: str, name: str) -> Iterator[Example]:
    """Objects one after another, or in one array."""
    decoder, start, end, line = json.JSONDecoder(), 0, 0, 1
    while found_start := _JSON_VALUE.search(text, end):
        line, start = line + text.count("\n", start, found_start.start()), found_start.start()
        try:
            record, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise InkherdError(f"{name}, line {line}, is not a JSON object.")
        given = {key.strip().lower(): value for key, value in record.items() if value is not None}
        fields = {
            column: given[found[0]]
            for column, others in COLUMNS.items()
            if (found := [key for key in (column, *others) if key in given])
        }
        yield _example(fields, f"{name}, line {line},")


def _example(fields: Mapping[str, Any], place: str) -> Example:
    text, title, label = fields.get("text"), fields.get("title", ""), fields.get("subject", "")
    if not (isinstance(text, str) and isinstance(title, str)):
        raise InkherdError(f"{place} has no text.")
    labels = _BETWEEN_SUBJECTS.split(label) if isinstance(label, str) else label if isinstance(label, list) else [label]
    if labels and not (all(isinstance(one, str | int) for one in labels) and "".join(map(str, labels)).strip()):
        raise InkherdError(f'{place} has no subject: write "{NO_SUBJECT}" for a text that is on none of them.')
    return Example(f"{title}\n{text}" if title else text, tuple(map(str, labels)))


def read_keywords(path: str | os.PathLike[str]) -> dict[str, list[str]]:
    """Each line has a subject and then its keywords; or a table has columns for the two."""
    keywords: dict[str, list[str]] = {}
    for subject, *words in _keyword_rows(userfiles.read_text(Path(path)), os.fspath(path)):
        keywords.setdefault(subject_name(subject), []).extend(words)
    if not keywords:
        raise InkherdError(f"{path} holds no keywords.")
    return keywords


def _keyword_rows(text: str, name: str) -> list[list[str]]:
    uniform = _BETWEEN_KEYWORDS.sub(",", "\n".join(line for _, line in userfiles.lines(text)))
    try:
        rows = [items for cells in csv.reader(io.StringIO(uniform), skipinitialspace=True) if (items := _items(cells))]
    except csv.Error as error:
        raise InkherdError(f"{name} is not a list of keywords: {error}.") from error
    header = next((row for row in rows if {"subject", "keywords"} <= set(map(_column, row))), None)
    if not header:
        return rows
    if list(map(_column, header)) == ["subject", *["keywords"] * (len(header) - 1)]:
        # Read as lines, a row keeps the keywords that run on past the last heading.
        return [row for row in rows[rows.index(header) :] if row != header]
    cells = (row.cells for row in userfiles.rows(text, name, _KEYWORD_COLUMNS))
    return [[row["subject"], *_items([row["keywords"]])] for row in cells if any(row.values())]


def _items(cells: list[str]) -> list[str]:
    """A cell may hold several."""
    return [item for cell in cells for piece in _BETWEEN_ITEMS.split(cell) if (item := userfiles.trim(piece))]


def _column(cell: str) -> str | None:
    heading = cell.lower().rstrip(" 0123456789")
    return next((column for column, others in _KEYWORD_COLUMNS.items() if heading in (column, *others)), None)
