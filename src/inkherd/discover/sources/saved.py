"""Result pages that the user saved from a browser. The engines' robots.txt forbids us to fetch them."""

import email
import re
from typing import NamedTuple

from inkherd import urls
from inkherd.analysis import html
from inkherd.analysis.limits import parse_within_limits
from inkherd.discover.sources import Answer, Blocked, Trouble, answer_of


class _Layout(NamedTuple):
    engine: str
    address: str
    title: str
    """How the title of its result pages ends."""
    hits: str


_LAYOUTS = (
    _Layout("baidu", "https://www.baidu.com/", "百度搜索", "#content_left > div.result"),
    _Layout("360search", "https://www.so.com/", "360搜索", "li.res-list h3.res-title a"),
    _Layout("sogou", "https://www.sogou.com/", "搜狗搜索", "div.vrwrap:has(h3 a), div.rb:has(h3 a)"),
)
_BLOCK_TITLES = ("百度安全验证", "访问异常页面", "搜狗搜索验证")
_TARGETS = ("mu", "data-mdurl", "data-url")
_MIME_ARCHIVE = re.compile(rb"(?:[\w-]+:.*\r?\n(?:[ \t].*\n)*){0,20}?Content-Type: *multipart/related", re.IGNORECASE)


def read(body: bytes) -> tuple[str, Answer]:
    """The engine that the page is from, and its hits."""
    if not (document := parse_within_limits(*_page_in(body))):
        raise Trouble("it is too large to be a result page")
    title = element.text.strip() if (element := document.select_one("title")) else ""
    # By the title alone: a snippet may hold any words.
    if title in _BLOCK_TITLES:
        raise Blocked("it is a CAPTCHA page; save the results that follow it")
    for layout in _LAYOUTS:
        if hits := document.select(layout.hits):
            return layout.engine, answer_of(_target(hit, layout.address) for hit in hits)
    for layout in _LAYOUTS:
        if title.endswith(layout.title):
            counts = (count.text for count in document.select(".nums"))
            if document.select_one(".content_none, .nors") or any("约0个" in count for count in counts):
                return layout.engine, Answer()
            raise Trouble("no results can be made out in it; save it again as a complete web page")
    raise Trouble("it is not a result page of Baidu, 360 or Sogou")


def _page_in(body: bytes) -> tuple[bytes, str]:
    """Bytes and content type. A browser's "single file" is a MIME archive whose first part is the page."""
    if _MIME_ARCHIVE.match(body[:4096]):
        for part in email.message_from_bytes(body).walk():
            if part.get_content_type() == "text/html" and isinstance(page := part.get_payload(decode=True), bytes):
                return page, str(part["Content-Type"])
    return body, ""


def _target(hit: html.Element, address: str) -> str | None:
    """The real address where the page reveals it, else the engine's redirect."""
    holders = [hit, *hit.select("[data-url]")]
    stated = (holder.attr(name) or "" for holder in holders for name in _TARGETS)
    link = hit.select_one("h3 a") or hit
    return next(filter(urls.normalise, stated), None) or ((href := link.attr("href")) and urls.join(address, href))
