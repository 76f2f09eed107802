"""The dataset card: Markdown for people, under a header that tells Hugging Face `datasets` the fields' types."""

import glob
import json
import re
import time
from collections import Counter
from collections.abc import Iterable, Iterator

from inkherd import __version__, reasons
from inkherd.export.fields import TYPES, FieldType
from inkherd.export.masking import mask
from inkherd.export.quality import PHRASE_WORDS
from inkherd.export.reading import Report, Treatment
from inkherd.model import Selection
from inkherd.times import day

SIGNATURE = "<!-- A dataset card by inkherd. The next export to this place replaces it. -->"
MOST_ROWS = 100

_RIGHTS = """## Rights

The rights in these texts stay with their publishers and authors. This dataset grants no licence to them: ask the
publisher, or check what your law allows, before you share or reuse a text.

## Limits

Programs chose the main text, the language and the subjects, and no reader has checked them. Text converted from a
legacy encoding looks as it did, but letters that look alike may be confused. The sites are those that were found, and
are no balanced sample of the language.
"""


def render(
    report: Report, selection: Selection, treatment: Treatment, *, format_name: str, file_name: str, size: int
) -> str:
    sizes = [
        f"- File: {_text(file_name)} ({format_name}, {size:,} bytes)",
        f"- Documents: {report.documents:,}",
        f"- Characters of Unicode text: {report.characters:,}",
        f"- Sites: {len(report.sites):,}",
        *([f"- Fetched: {day(min(report.days) * 86400)} to {day(max(report.days) * 86400)}"] if report.days else []),
        f"- Exported: {day(time.time())}, by inkherd {__version__}",
    ]
    dropped = [(reason, count, reasons.explain(reason)) for reason, count in report.dropped.most_common()]
    sections = [
        _header(report, format_name, file_name),
        SIGNATURE,
        "# Web text collected with inkherd",
        "\n".join(sizes),
        _counts("Languages", "Language", report.languages),
        _counts("Encodings", "Encoding as published", report.encodings),
        _counts("Subjects", "Subject", report.topics),
        _counts("Sites", "Site", report.sites),
        "## Filters\n\n" + "\n".join(f"- {line}" for line in _filters(selection, treatment)),
        "## Pages left out\n\n" + _table(("Reason", "Pages", "Meaning"), dropped) if dropped else "",
        "## Contact details\n\n" + _masking(report),
        _RIGHTS,
    ]
    return "\n\n".join(filter(None, sections))


def _masking(report: Report) -> str:
    if not report.is_masked:
        return "This export is unmasked: e-mail addresses and phone numbers stand as published."
    return (
        f"E-mail addresses ({report.masked['email']:,}) and phone numbers ({report.masked['phone']:,}) were replaced "
        "by `[email]` and `[phone]`. Some may have been missed, and names are not masked."
    )


def _header(report: Report, format_name: str, file_name: str) -> str:
    """YAML, whose values are written as JSON so that no name needs quoting rules of its own."""
    header: dict[str, object] = {
        "license": "other",
        "language": sorted({tag.partition("-")[0] for tag in report.languages}),
        "language_bcp47": sorted(report.languages),
    }
    if format_name != "warc":
        files = {"config_name": "default", "data_files": [{"split": "train", "path": glob.escape(file_name)}]}
        header["configs"] = [files | ({"sample_by": "paragraph"} if format_name == "text" else {})]
    if format_name == "jsonl":
        header["dataset_info"] = {"features": _features(TYPES.items())}
    lines = (f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in header.items())
    return "\n".join(["---", *lines, "---"])


def _features(types: Iterable[tuple[str, FieldType]]) -> list[dict[str, object]]:
    return [
        {"name": name, "dtype": kind}
        if isinstance(kind, str)
        else {"name": name, "list": kind[0] if isinstance(kind[0], str) else _features(kind[0].items())}
        for name, kind in types
    ]


def _filters(selection: Selection, treatment: Treatment) -> Iterator[str]:
    quality = treatment.quality
    chosen = {
        "Languages": ", ".join(selection.languages),
        "Subjects": ", ".join(selection.topics),
        "Sites": ", ".join(map(mask, selection.sites)),
        "Since": selection.since,
        "Until": selection.until,
        "Least confidence": selection.min_confidence,
        "Least words or syllables": quality.min_words,
        "Least words or syllables on an average line": quality.min_line_words,
        f"Largest share of repeated {PHRASE_WORDS}-word phrases": quality.max_repetition < 1
        and str(quality.max_repetition),
        "Near-duplicates": "every copy" if selection.duplicates else "one of each set",
        "Encodings without a table": "included" if selection.unknown_legacy else "left out",
        "Texts that are garbled or have next to no different words": "left out" if quality.basic else "included",
        "Spaces added between words": treatment.segmented and "yes",
    }
    return (f"{name}: {_text(value)}" for name, value in chosen.items() if value)


def _counts(title: str, heading: str, counts: Counter[str]) -> str:
    rows = counts.most_common(MOST_ROWS)
    if others := len(counts) - len(rows):
        rows.append((f"{others:,} others", counts.total() - sum(count for _, count in rows)))
    return f"## {title}\n\n{_table((heading, 'Documents'), rows)}" if rows else ""


def _table(headings: tuple[str, ...], rows: Iterable[tuple[object, ...]]) -> str:
    lines = [headings, ["---"] * len(headings), *(map(_text, row) for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _text(value: object) -> str:
    """Addresses come from the web and subjects from users: neither may become markup."""
    if isinstance(value, int):
        return f"{value:,}"
    return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", str(value)))
