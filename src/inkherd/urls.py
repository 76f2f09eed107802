"""Normalise URLs, and split them into domain, subdomain, directory and page."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import TYPE_CHECKING
from urllib.parse import quote

import can_ada

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

MAX_URL_LENGTH = 2048
ROOTED = ("/", "http://", "https://")
"""How the hrefs begin that do not depend on their page's path."""

_SESSION_IN_PATH = re.compile(
    r";(?:jsessionid|phpsessid|sessionid)=[^/?]*|/\((?:[SAF]\([\w-]{16,}\))+\)(?=/)", re.IGNORECASE
)
_SESSION_OR_TRACKER = re.compile(
    r"(?:(?:php|j|asp)?sess(?:ion)?_?id\w*|cfid|cftoken|oscsid|zenid|utm_\w+|fbclid|gclid|spm)=|sid=[0-9a-f]{16,}$",
    re.IGNORECASE,
)
_ESCAPE = re.compile(r"%[0-9a-fA-F]{2}")
_NON_ASCII = re.compile(r"[^\x00-\x7f]+")
_HAS_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!\d+(?:[/?#]|$))", re.IGNORECASE)
_INDEX_FILE = re.compile(r"/(?:index|default)\.[a-z]{2,5}$", re.IGNORECASE)
_IP_ADDRESS = re.compile(r"\[.*\]|[\d.]+")
_FINAL_DOTS = re.compile(r"(?<!\.)\.+(?=:\d+$|$)")
_MOST_PASSES = 4


def normalise(url: str) -> str | None:
    """The one spelling of an absolute http(s) URL, without fragment, credentials or session id; else None."""
    try:
        return _settle(can_ada.parse(url).href)
    except (ValueError, TypeError):  # TypeError: a lone surrogate.
        return None


def join(base: str, href: str) -> str | None:
    """An http(s) URL exactly as a server spelt it, session id and all; else None."""
    try:
        target = can_ada.parse(base) + href
    except (ValueError, TypeError):
        return None
    target.username = target.password = target.hash = ""
    return target.href if target.protocol in ("http:", "https:") else None


def resolver(base: str, codec: str = "utf-8") -> Callable[[str], str | None]:
    """A function that turns the hrefs of one page into normalised URLs, or None.

    `codec` is Python's name for the page's charset: browsers send a query in the page's own bytes.
    """
    origin = origin_of(base) + "/" if base.startswith(("http://", "https://")) else base

    def resolve(href: str) -> str | None:
        if len(href) > 2 * MAX_URL_LENGTH:
            return None
        # Most hrefs do not depend on the page's path, so one cached answer serves a whole site.
        return _resolve(origin if href.startswith(ROOTED) else base, href, codec)

    return resolve


def from_user(text: str) -> str | None:
    """A URL as a person types it, with or without a scheme; None if it cannot be one."""
    text = text.strip()
    url = normalise(text if _HAS_SCHEME.match(text) else "http://" + text.removeprefix("//"))
    if url is None or _HAS_SCHEME.match(text):
        return url
    name = hostname(url)
    plausible = (
        name == "localhost" or re.search(r"\.[a-z][\w-]+$", name) or (_IP_ADDRESS.fullmatch(name) and name in text)
    )
    return url if plausible and "@" not in text.partition("/")[0] else None


def origin_of(url: str) -> str:
    """Scheme, host and port of a normalised URL, with no slash at the end."""
    end = url.find("/", 8)
    return url if end < 0 else url[:end]


def host_of(url: str) -> str:
    """Host and port of a normalised URL: the unit of politeness. Empty for a local file."""
    return url.split("/", 3)[2] if url.startswith("http") else ""


def bare(url: str) -> str:
    """A URL without its scheme and `www.`, which rarely tell two sites apart."""
    return url.partition("://")[2].removeprefix("www.")


def twins(url: str) -> list[str]:
    """Every spelling that `bare` makes the same."""
    return [f"{scheme}://{www}{bare(url)}" for scheme in ("http", "https") for www in ("", "www.")]


def same_host(url: str, other: str) -> bool:
    """Whatever their schemes, and with or without `www.`."""
    return bare(origin_of(url)) == bare(origin_of(other))


def covers(root: str, url: str) -> bool:
    """Whether a URL lies in the site with this root. Both are `bare`. A host's root covers its subdomains."""
    if not root.endswith("/"):
        return url == root
    host = root.removesuffix("/")
    return url.startswith(root) or url == host or ("/" not in host and url.partition("/")[0].endswith("." + host))


def hostname(url: str) -> str:
    """The host without its port. An IPv6 address keeps its brackets."""
    host = host_of(url)
    return host if host.endswith("]") else host.rsplit(":", 1)[0]


def is_ip_address(name: str) -> bool:
    return _IP_ADDRESS.fullmatch(name) is not None


def domain_of(name: str) -> str:
    """The registrable domain of a host name: `163.com` for `a.blog.163.com`. An IP address is its own."""
    return name if is_ip_address(name) else _suffixes().privatesuffix(name) or name


def home_of(url: str) -> str:
    """The front page of a URL's host."""
    return origin_of(url) + "/"


def directory_of(url: str) -> str:
    """The directory that a page lies in, with its final slash."""
    path = url.partition("?")[0]
    return path[: path.rindex("/") + 1]


def front_of(url: str) -> str | None:
    """The directory whose front page this is (`/a/` or `/a/index.html`), if it is one."""
    return directory_of(url) if "?" not in url and (url.endswith("/") or _INDEX_FILE.search(url)) else None


def directories(url: str) -> list[str]:
    """The directories above a page on its own host, from the root down."""
    directory = directory_of(url)
    return [directory[: end + 1] for end in range(len(origin_of(url)), len(directory)) if directory[end] == "/"]


def parent_roots(url: str) -> list[str]:
    """The front pages of the domain and of each subdomain above a page's host, from the domain down."""
    name = hostname(url)
    labels, domain = name.split("."), domain_of(name)
    above = [".".join(labels[start:]) for start in range(len(labels) - domain.count(".") - 1, 0, -1)]
    return [f"{origin_of(url).replace(name, parent, 1)}/" for parent in above if name != f"www.{parent}"]


@lru_cache(maxsize=1 << 14)
def _resolve(base: str, href: str, codec: str) -> str | None:
    if codec != "utf-8" and not href.isascii():
        path, mark, query = href.partition("?")
        href = (
            path + mark + _NON_ASCII.sub(lambda run: quote(run[0], encoding=codec, errors="xmlcharrefreplace"), query)
        )
    try:
        return _settle((can_ada.parse(base) + href).href)
    except (ValueError, TypeError):
        return None


def _settle(url: str) -> str | None:
    """Tidying can uncover more to tidy, as in `/..;jsessionid=1/`, so it goes on until nothing changes."""
    if not url.startswith(("http://", "https://")):
        return None
    url = url.partition("#")[0]
    for _ in range(_MOST_PASSES):
        if (tidied := _tidy(url)) == url:
            return url if len(url) <= MAX_URL_LENGTH else None
        url = can_ada.parse(tidied).href
    return None


def _tidy(url: str) -> str:
    if "%" in url:
        url = _ESCAPE.sub(_tidy_escape, url)
    address, _, query = url.partition("?")
    scheme, _, host, path = address.split("/", 3)
    if ";" in path or "(" in path:
        path = _SESSION_IN_PATH.sub("", "/" + path)[1:]
    host = host.rpartition("@")[2]
    if host.endswith(".") or ".:" in host:
        host = _FINAL_DOTS.sub("", host) or ":"  # No host is no URL; left empty, the path would be taken for it.
    url = f"{scheme}//{host}/{path}"
    if query and (kept := [part for part in query.split("&") if part and not _SESSION_OR_TRACKER.match(part)]):
        url += "?" + "&".join(kept)
    return url


def _tidy_escape(escape: re.Match[str]) -> str:
    # RFC 3986, 6.2.2. A dot stays escaped, or the path might gain a ".." that was never resolved.
    character = chr(int(escape[0][1:], 16))
    return character if character.isascii() and (character.isalnum() or character in "-_~") else escape[0].upper()


@cache
def _suffixes() -> "PublicSuffixList":
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList()
