"""Where an HTML page leads: anchors, frames, redirects and feeds."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from inkherd import urls
from inkherd.analysis.html import Document, Element, collapse, query_codec
from inkherd.model import Link, LinkKind

MAX_LINKS = 10_000
MAX_LINK_TEXT = 300

_REFRESH = re.compile(r"""\s*[\d.]*\s*[;,\s]\s*(?:url\s*=\s*)?["']?([^"']*)""", re.IGNORECASE)
# Only a whole literal: an address that the script goes on to build cannot be known.
_SCRIPT_REDIRECT = re.compile(
    r"""location(?:(?:\.href)?\s{0,9}=|\.(?:replace|assign)\s{0,9}\()\s{0,9}(["'])([^"'\n]{1,2048})\1(?!\s{0,9}\+)"""
)
_MAIN_FRAME = re.compile(r"main|content|body|right|cent", re.IGNORECASE)
_SIDE_FRAME = re.compile(r"top|head|banner|left|menu|nav|bottom|foot", re.IGNORECASE)


def entrances(document: Document) -> list[str]:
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
            code = element.text if tag == "script" else element.attr("onload") or ""
            if "location" in code:
                targets += [target.replace("\\/", "/") for _, target in _SCRIPT_REDIRECT.findall(code)]
        else:
            frames.append(element)
    targets += [frame.attr("src") or "" for frame in sorted(frames[:MAX_LINKS], key=_frame_rank)]
    return [target for target in targets[:MAX_LINKS] if target.strip()]


def links_of(document: Document, url: str, entrances: Iterable[str]) -> tuple[Link, ...]:
    """Every link that may be followed, entrances first."""
    base = document.select_one("base[href]")
    base_url = (base and urls.resolver(url)(base.attr("href") or "")) or url
    written = chain(((target, "", "entrance") for target in entrances), _anchors(document))
    return resolved(written, base=base_url, own_url=url, codec=query_codec(document))


def resolved(
    written: Iterable[tuple[str, str, LinkKind]],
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
        if url is None or url == own_url:
            continue
        known = links.get(url)
        if known is None:
            if len(links) == limit:
                break
            links[url] = Link(url, text[:MAX_LINK_TEXT], kind)
        elif text and not known.text:
            links[url] = Link(url, text[:MAX_LINK_TEXT], known.kind)
    return tuple(links.values())


def _anchors(document: Document) -> Iterator[tuple[str, str, LinkKind]]:
    for element in document.iter_elements(("a", "area", "link", "option")):
        tag, href = element.tag, element.attr("href")
        if tag == "option":
            # Government sites keep their links to other sites in drop-down lists.
            if (value := element.attr("value") or "").startswith(("http://", "https://")):
                yield value, collapse(element.text), "anchor"
        elif not href or ((rel := element.attr("rel")) and "nofollow" in rel.lower()):
            continue
        elif tag != "link":
            yield href, collapse(element.text) or _picture_text(element), "anchor"
        elif (element.attr("type") or "").lower() in ("application/rss+xml", "application/atom+xml"):
            yield href, collapse(element.attr("title") or ""), "listing"


def _picture_text(anchor: Element) -> str:
    picture = next(anchor.iter_elements("img"), anchor)
    return collapse(picture.attr("alt") or picture.attr("title") or anchor.attr("title") or "")


def _frame_rank(frame: Element) -> int:
    names = f"{frame.attr('name')} {frame.attr('id')} {frame.attr('src')}"
    return bool(_SIDE_FRAME.search(names)) - bool(_MAIN_FRAME.search(names))
