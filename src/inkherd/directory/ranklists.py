"""Read a rank list: Tranco's `rank,domain` with no header, CrUX's `origin,rank`, or Majestic's table."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from inkherd import urls, userfiles
from inkherd.errors import InkherdError

_COLUMNS = {
    "rank": ("globalrank", "global_rank", "排名"),
    "domain": ("origin", "host", "site", "url", "website", "域名", "网站"),
}
_PLAIN_HOST = re.compile(r"(?:https?://)?(?:www\.)?((?:[a-z0-9_-]+\.)+[a-z][a-z0-9-]*)")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[,' ]\d{3}){1,2}")
_DECIMAL = re.compile(r"[1-9]\d{0,8}(?:[.,]00?)?|[1-9](?:[.,]\d{1,9})?e\+?0?\d", re.IGNORECASE)
_SITE = r"[\w:/-]{1,80}\.[\w.-]{0,200}[^\W\d]"
# A rank that is no number still makes a row, so that it is reported, not taken for a title.
_BARE_ROW = re.compile(
    rf"""(?imx) ^[ ]*
    (?: (?:[^\n{userfiles.SEPARATORS}]{{0,40}} | [\d ",.e+]{{1,20}})
        (?P<after_rank>[{userfiles.SEPARATORS}]) [ "]* {_SITE}
      | [ "]* {_SITE} [\w/]* [ "]* (?P<after_domain>[{userfiles.SEPARATORS}]) [ "]* \d )"""
)
# Header and row of each publisher's file. A million untouched rows are read three times as fast as a user's table.
_AS_PUBLISHED = {
    "": r"(?P<rank>\d++),(?P<domain>[\w.-]++)",
    r"origin,rank\r?\n": r"(?P<domain>[\w.:/-]++),(?P<rank>\d++)",
    r"GlobalRank,TldRank,Domain,.*\n": r"(?P<rank>\d++),\d++,(?P<domain>[\w.-]++),[^\r\n]*+",
}
_BUCKETS = {size * 10**power for power in range(3, 9) for size in (1, 5)}


class Ranking(NamedTuple):
    ranks: dict[str, int]
    """By host, without `www.`."""
    buckets: bool


def read_ranking(text: str, name: str) -> Ranking:
    """`name` is the file's, for messages. A host that is listed twice has its better rank."""
    ranks: dict[str, int] = {}
    for line, written, domain in _rows(text, name):
        if not (rank := _rank(written)):
            if domain and written:
                raise InkherdError(f'{name}, line {line}: "{written[:40]}" is not a rank.')
            continue  # A total or a remark below the table.
        # Lists from DNS traffic hold a few names that no site can have.
        if host := _host(domain.lower()):
            ranks[host] = min(rank, ranks.get(host, rank))
    if not ranks:
        raise InkherdError(f"{name} holds no ranked site.")
    return Ranking(ranks, all(rank in _BUCKETS for rank in ranks.values()))


def whole_host(url: str) -> str | None:
    """The name under which a host is ranked, if the URL is its front page."""
    return urls.hostname(url).removeprefix("www.") if url == urls.home_of(url) else None


def _rows(text: str, name: str) -> Iterator[tuple[int, str, str]]:
    """Line number, rank and domain."""
    for header, row in _AS_PUBLISHED.items():
        if start := re.match(rf"{header}(?=(?:{row}\r?(?:\n|\Z))++\Z)", text):
            matches = re.compile(row).finditer(text, start.end())
            return ((line, each["rank"], each["domain"]) for line, each in enumerate(matches, 1 + bool(header)))
    text, added_lines = _with_header(text, name)
    return ((line - added_lines, row["rank"], row["domain"]) for line, row in userfiles.rows(text, name, _COLUMNS))


def _rank(written: str) -> int | None:
    """As spreadsheets and R write whole numbers. 1.000 may be one or a thousand, and is neither."""
    if written.isdecimal() and len(written) < 10:
        return int(written)
    plain = unicodedata.normalize("NFKC", written)
    if _GROUPED.fullmatch(plain):
        return int(re.sub(r"\D", "", plain))
    return round(float(plain.replace(",", "."))) if _DECIMAL.fullmatch(plain) else None


def _host(domain: str) -> str | None:
    if plain := _PLAIN_HOST.fullmatch(domain):
        return plain[1]
    url = urls.from_user(domain)
    return whole_host(url) if url else None


def _with_header(text: str, name: str) -> tuple[str, int]:
    """The text with a header above its first row if it has none, and how many lines that added."""
    head = text[:65536]
    try:
        next(userfiles.rows(head, name, _COLUMNS), None)
    except InkherdError:
        if not (first := _BARE_ROW.search(head.replace("\r", "\n"))):
            raise InkherdError(f"{name} is no location file, and no list of ranks such as 1,example.org.") from None
        header = f"rank{first['after_rank']}domain" if first["after_rank"] else f"domain{first['after_domain']}rank"
        return f"{text[: first.start()]}{header}\n{text[first.start() :]}", 1
    return text, 0
