"""Where an HTML page leads: anchors, frames, redirects and feeds."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain, islice

from inkherd import urls
from inkherd.analysis.html import Document, Element, code_of, collapse, query_codec
from inkherd.model import Link, LinkKind

MAX_LINKS = 10_000
MAX_LINK_TEXT = 300
_MAX_RAW_TEXT = 4 * MAX_LINK_TEXT
_MAX_ANCHORS = 3 * MAX_LINKS
_SITES_KNOWN = 256
_ANCHORS_KNOWN = 250
_LONGEST_KNOWN = 400

Resolver = Callable[[str], str | None]
Written = tuple[str, str, LinkKind]
"""A link as the page has it: address, text and kind."""

_REFRESH = re.compile(r"""\s*[\d.]*\s*[;,\s]\s*(?:url\s*=\s*)?["']?([^"']*)""", re.IGNORECASE)
# Only a whole literal: an address that the script goes on to build cannot be known.
_SCRIPT_REDIRECT = re.compile(
    r"""location(?:(?:\.href)?\s{0,9}=|\.(?:replace|assign)\s{0,9}\()\s{0,9}(["'])([^"'\n]{1,2048})\1(?!\s{0,9}\+)"""
)
_new_link = partial(tuple.__new__, Link)  # A third of the time of Link(...).
_MAIN_FRAME = re.compile(r"main|content|body|right|cent", re.IGNORECASE)
_SIDE_FRAME = re.compile(r"top|head|banner|left|menu|nav|bottom|foot", re.IGNORECASE)


def links_of(document: Document, url: str) -> tuple[Link, ...]:
    """Every link that may be followed, entrances first."""
    base = next(filter(None, (element.attr("href") for element in document.iter_elements("base"))), None)
    base_url = (base and urls.resolver(url)(base)) or url
    codec = query_codec(document)
    resolve = urls.resolver(base_url, codec)
    entrances: list[Written] = [(target, "", "entrance") for target in _entrances(document)]
    elements = document.select("[href]:is(a, area):not([rel*=nofollow i])")[:_MAX_ANCHORS]
    anchors = filter(None, _site_anchors(urls.origin_of(base_url), codec).links(elements, resolve))
    return distinct(chain(resolved(entrances, resolve), anchors, resolved(_other_links(document), resolve)), url)


def resolved(written: Iterable[Written], resolve: Resolver) -> Iterator[Link]:
    """The links whose addresses can be followed."""
    return (Link(url, text[:MAX_LINK_TEXT], kind) for href, text, kind in written if (url := resolve(href)))


def distinct(links: Iterable[Link], own_url: str, limit: int = MAX_LINKS) -> tuple[Link, ...]:
    """Each URL but the page's own once, with the first text that it was given."""
    kept: dict[str, Link] = {own_url: Link(own_url)}
    for link in links:
        first = kept.setdefault(link[0], link)
        if first is link:
            if len(kept) > limit:
                break
        elif link.text and not first.text:
            kept[link.url] = first._replace(text=link.text)
    del kept[own_url]
    return tuple(kept.values())


def _entrances(document: Document) -> list[str]:
    """The addresses, as written, that the page redirects to or frames. The likeliest to be the site comes first."""
    targets: list[str] = []
    frames: list[Element] = []
    for element in document.iter_elements(("meta", "script", "body", "frame", "iframe")):
        tag = element.tag
        if tag == "meta":
            refresh = (element.attr("http-equiv") or "").lower() == "refresh"
            if refresh and (found := _REFRESH.match(collapse(element.attr("content") or ""))):
                targets.append(found[1])
        elif tag in ("script", "body"):
            code = code_of(element) if tag == "script" else element.attr("onload") or ""
            if "location" in code:
                targets += [found[2].replace("\\/", "/") for found in islice(_SCRIPT_REDIRECT.finditer(code), 20)]
        else:
            frames.append(element)
    targets += [frame.attr("src") or "" for frame in sorted(frames[:MAX_LINKS], key=_frame_rank)]
    return [target for target in targets[:MAX_LINKS] if target.strip()]


class _SiteAnchors:
    """A site has the same menus on every page. From its second page on, an anchor is known by its markup."""

    def __init__(self) -> None:
        self._known: dict[str, Link] | None = None

    def links(self, anchors: list[Element], resolve: Resolver) -> list[Link | None]:
        if (known := self._known) is None:
            self._known = {}
            return [_link_of(anchor, resolve) for anchor in anchors]
        links = []
        for anchor in anchors:
            if not (link := known.get(markup := anchor.html)):
                link = _link_of(anchor, resolve)
                is_kept = len(known) < _ANCHORS_KNOWN and len(markup) <= _LONGEST_KNOWN
                if link and is_kept and (anchor.attr("href") or "").startswith(urls.ROOTED):
                    known[markup] = link
            links.append(link)
        return links


@lru_cache(maxsize=_SITES_KNOWN)
def _site_anchors(_origin: str, _codec: str) -> _SiteAnchors:
    return _SiteAnchors()


def _link_of(anchor: Element, resolve: Resolver) -> Link | None:
    if not (url := resolve(anchor.attr("href") or "")):
        return None
    text = collapse(anchor.text[:_MAX_RAW_TEXT]) or _picture_text(anchor)
    return _new_link((url, text[:MAX_LINK_TEXT], "anchor"))


def _other_links(document: Document) -> Iterator[Written]:
    for element in document.iter_elements(("link", "option")):
        if element.tag == "link":
            if (element.attr("type") or "").lower() in ("application/rss+xml", "application/atom+xml"):
                yield element.attr("href") or "", collapse(element.attr("title") or ""), "listing"
        # Government sites keep their links to other sites in drop-down lists.
        elif (value := element.attr("value") or "").startswith(("http://", "https://")):
            yield value, collapse(element.text), "anchor"


def _picture_text(anchor: Element) -> str:
    picture = next(anchor.iter_elements("img"), anchor)
    return collapse(picture.attr("alt") or picture.attr("title") or anchor.attr("title") or "")


def _frame_rank(frame: Element) -> int:
    names = f"{frame.attr('name')} {frame.attr('id')} {frame.attr('src')}"
    return bool(_SIDE_FRAME.search(names)) - bool(_MAIN_FRAME.search(names))
