"""Fetch the free location files and rank lists from their publishers."""

from collections.abc import Sequence
from datetime import UTC, date, datetime
from pathlib import Path
from typing import NamedTuple

from inkherd import reasons
from inkherd.directory.reference import MAX_BYTES, Kept, RankScope, add_reference, scratch
from inkherd.errors import InkherdError
from inkherd.net import Fetcher, Network, Request, Response
from inkherd.store import Collection

MONTHS_BACK = 12
_GITHUB = "https://raw.githubusercontent.com"


class Download(NamedTuple):
    editions: Sequence[tuple[str, str]]
    """Name and address, newest first. One that is not there yet gives way to the next."""
    scope: RankScope = "world"


def free_downloads(today: date | None = None) -> list[Download]:
    today = today or datetime.now(UTC).date()
    months = (divmod(12 * today.year + today.month - 1 - back, 12) for back in range(1, MONTHS_BACK + 1))
    ip2region = f"{_GITHUB}/lionsoul2014/ip2region/master/data"
    crux = f"{_GITHUB}/zakird/crux-top-lists/main/data/country/cn"
    return [
        Download([("ip2region for IPv4", f"{ip2region}/ip2region_v4.xdb")]),
        Download([("ip2region for IPv6", f"{ip2region}/ip2region_v6.xdb")]),
        Download([("Tranco", "https://tranco-list.eu/top-1m.csv.zip")]),
        Download([(f"CrUX China {y}-{m + 1:02}", f"{crux}/{y}{m + 1:02}.csv.gz") for y, m in months], "china"),
    ]


def download(collection: Collection, wanted: Download, *, network: Network | None = None) -> Kept:
    """A download that fails leaves the last file of its kind in place."""
    with scratch(collection) as folder, Fetcher[None](network or Network()) as fetcher:
        for name, address in wanted.editions:
            response = _save(fetcher, address, folder / "download")
            if response.ok:
                return add_reference(collection, folder / "download", scope=wanted.scope, name=name)
            if response.status != 404:
                break
    raise InkherdError(f"Cannot download {wanted.editions[0][0]}: {reasons.explain(response.reason)}.")


def _save(fetcher: Fetcher[None], address: str, path: Path) -> Response:
    with path.open("wb") as file:

        def write(piece: bytes) -> None:
            if file.tell() > MAX_BYTES:
                raise InkherdError(f"{address} is larger than {MAX_BYTES >> 20} MiB.")
            file.write(piece)

        return fetcher.get(Request(address, sink=write))
