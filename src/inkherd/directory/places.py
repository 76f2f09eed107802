"""Where a server is, by an ip2region or MaxMind-format file. It may be a CDN's node, and is never the publisher."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path
from typing import Any, NamedTuple

from inkherd.errors import InkherdError

_MAXMIND_MARK = b"\xab\xcd\xefMaxMind.com"
_MAXMIND_TAIL = 128 << 10
_XDB_HEADER = 256


class Place(NamedTuple):
    """Names are as the file spells them."""

    country: str | None = None
    country_code: str | None = None
    province: str | None = None
    source: str | None = None
    """The database, which some licences ask to be named."""


_Finder = Callable[[IPv4Address | IPv6Address], Place]


def locate(files: Iterable[Path], addresses: Iterable[str]) -> dict[str, Place]:
    """The place of each address that a file knows: from the first file that has its province, or else its country."""
    wanted = {address: parsed for address in set(addresses) if (parsed := _parse(address))}
    places: dict[str, Place] = {}
    for path in files if wanted else ():
        with _opened(path) as (_, find):
            for address, parsed in list(wanted.items()):
                place = find(parsed)
                if place.province:
                    places[address] = place
                    del wanted[address]
                elif place.country or place.country_code:
                    places.setdefault(address, place)
    return places


def is_location_file(path: Path) -> bool:
    """Whether it is meant to be one, be it whole or not. An xdb begins with a small number and much padding."""
    with path.open("rb") as file:
        start = file.read(_XDB_HEADER)
    return _is_maxmind(path) or (start[1:2] == b"\0" and start.endswith(bytes(16)))


def kind_of(path: Path, name: str) -> str:
    """A file name that only a newer edition of the same database shares. `name` is the file's, for messages."""
    with _opened(path, name) as (kind, _):
        return kind


def _parse(address: str) -> IPv4Address | IPv6Address | None:
    try:
        parsed = ip_address(address.strip("[] "))
    except ValueError:  # An archive may have recorded anything.
        return None
    return (isinstance(parsed, IPv6Address) and parsed.ipv4_mapped) or parsed


def _is_maxmind(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - _MAXMIND_TAIL))
        return _MAXMIND_MARK in file.read()


@contextmanager
def _opened(path: Path, name: str | None = None) -> Iterator[tuple[str, _Finder]]:
    opener = _maxmind if _is_maxmind(path) else _ip2region
    try:
        with opener(path, name or str(path)) as opened:
            yield opened
    except (ValueError, IndexError, RuntimeError) as error:  # maxminddb's own error is a RuntimeError.
        raise InkherdError(f"{name or path} is not a whole ip2region (.xdb) or MaxMind (.mmdb) file.") from error


@contextmanager
def _maxmind(path: Path, name: str) -> Iterator[tuple[str, _Finder]]:
    import maxminddb

    with maxminddb.open_database(path) as reader:
        about = reader.metadata()
        if "asn" in about.database_type.lower():
            raise InkherdError(f"{name} lists networks, not places: use a City or Country file.")

        def find(address: IPv4Address | IPv6Address) -> Place:
            record: Any = reader.get(address) if address.version <= about.ip_version else None
            if not isinstance(record, dict) or not isinstance(country := record.get("country"), dict):
                return Place()
            province = (record.get("subdivisions") or [{}])[0]
            names = [part.get("names", {}).get("en") for part in (country, province)]
            return Place(names[0], country.get("iso_code"), names[1], about.database_type)

        yield f"maxmind-{''.join(filter(str.isalnum, about.database_type.lower()))[:40]}.mmdb", find


@contextmanager
def _ip2region(path: Path, _name: str) -> Iterator[tuple[str, _Finder]]:
    from ip2region import searcher, util

    header = util.load_header_from_file(str(path))
    version = util.version_from_header(header)
    known = header.version in (util.XdbStructure20, util.XdbStructure30)
    if not (known and version and util.VectorIndexLength < header.endIndexPtr < path.stat().st_size):
        raise ValueError("not an xdb file")
    with closing(searcher.new_with_file_only(version, str(path))) as reader:

        def find(address: IPv4Address | IPv6Address) -> Place:
            fields = reader.search(address.packed).split("|") if address.version == version.id else []
            country, province, _, _, last = [None if field in ("", "0") else field for field in fields + [""] * 5][:5]
            if last and len(last) == 2 and last.isascii():
                return Place(country, last, province, "ip2region")
            # Older files have no code, and the oldest have a region, nearly always unknown, before the province.
            if len(fields) == 5 and not province and fields[2] != "0":
                province = fields[2]
            return Place(country, None, province, "ip2region")

        yield f"ip2region-v{version.id}.xdb", find
