"""Where an HTML page leads: anchors, frames, redirects and feeds."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

from inkherd import urls
from inkherd.analysis.html import Document, Element, code_of, collapse, query_codec
from inkherd.model import Link, LinkKind

MAX_LINKS = 10_000
MAX_LINK_TEXT = 300
_MAX_RAW_TEXT = 4 * MAX_LINK_TEXT
_MAX_ANCHORS = 3 * MAX_LINKS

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
    written: list[Written] = [(target, "", "entrance") for target in _entrances(document)]
    written += _anchors(document)
    written += _other_links(document)
    return resolved(written, base=base_url, own_url=url, codec=query_codec(document))


def resolved(
    written: Iterable[Written],
    *,
    base: str,
    own_url: str,
    codec: str = "utf-8",
    limit: int = MAX_LINKS,
) -> tuple[Link, ...]:
    """Links from addresses as written: each URL once, with the first text that it was given."""
    resolve = urls.resolver(base, codec)
    links: dict[str, Link] = {}
    for href, text, kind in written:
        url = resolve(href)
        if url in links:
            if text and not links[url].text:
                links[url] = links[url]._replace(text=text[:MAX_LINK_TEXT])
        elif url is not None and url != own_url:
            links[url] = _new_link((url, text[:MAX_LINK_TEXT], kind))
            if len(links) == limit:
                break
    return tuple(links.values())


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


def _anchors(document: Document) -> list[Written]:
    return [
        (anchor.attr("href") or "", collapse(anchor.text[:_MAX_RAW_TEXT]) or _picture_text(anchor), "anchor")
        for anchor in document.select("[href]:is(a, area):not([rel*=nofollow i])")[:_MAX_ANCHORS]
    ]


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
