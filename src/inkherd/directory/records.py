"""An entry as JSON, and the directory as a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable
from typing import Any

from inkherd.directory.listing import Entry
from inkherd.directory.places import Place
from inkherd.directory.ranks import Rank
from inkherd.model import Site
from inkherd.times import timestamp

# Excel parts columns at semicolons in much of the world, and so starts a cell where the file has none.
_BEFORE_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[=+@\-＝＋＠－])')
_CONTROLS = re.compile(r"[\x00-\x1f\x7f]+")


def record_of(entry: Entry) -> dict[str, Any]:
    """Every field of an entry, as JSON values. Times are ISO 8601, in UTC."""
    site, place = entry.site, entry.place
    return {
        "url": site.url,
        "name": site.name,
        "language": site.language,
        "encodings": list(site.encodings),
        "confidence": site.confidence,
        "samples": list(site.samples),
        "pages": site.pages,
        "documents": site.documents,
        "characters": site.characters,
        "topics": dict(site.topics),
        "first_seen": _time(site.first_seen),
        "last_seen": _time(site.last_seen),
        "found_by": site.found_by,
        "reachable": entry.reachable,
        "status": entry.status,
        "checked_at": _time(entry.check.at if entry.check else None),
        "check_outcome": entry.check.outcome if entry.check else None,
        "icp": [number for number in site.filings if "ICP备" in number],
        "icp_licences": [number for number in site.filings if "ICP证" in number or "B2-" in number],
        "police_filings": [number for number in site.filings if "公网安备" in number],
        "address": site.address,
        "country": place.country,
        "country_code": place.country_code,
        "province": place.province,
        "location_source": place.source,
        **_rank("world", entry.world_rank),
        **_rank("china", entry.china_rank),
    }


def spreadsheet_of(entries: Iterable[Entry]) -> bytes:
    """CSV as Excel expects it: UTF-8 with a byte-order mark, a row a line, and no cell that could be a formula."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(record_of(Entry(Site("", ""), Place())))
    writer.writerows(map(_cell, record_of(entry).values()) for entry in entries)
    return text.getvalue().encode("utf-8-sig", "replace")


def _cell(value: object) -> object:
    if isinstance(value, dict):
        value = [f"{name}: {count}" for name, count in value.items()]
    if isinstance(value, list):
        value = " | ".join(value)
    if not isinstance(value, str):
        return value
    return _BEFORE_FORMULA.sub("'", _CONTROLS.sub(" ", value))


def _time(seconds: float | None) -> str | None:
    return timestamp(seconds) if seconds else None


def _rank(scope: str, rank: Rank | None) -> dict[str, object]:
    source = rank and f"{rank.source.name}, {rank.source.date}{', in buckets' if rank.source.buckets else ''}"
    return {f"{scope}_rank": rank.rank if rank else None, f"{scope}_rank_list": source}
