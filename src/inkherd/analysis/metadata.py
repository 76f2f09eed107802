"""What a page says about itself: its title, its site's name and its date."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, takewhile

from inkherd.analysis.dates import date_in
from inkherd.analysis.html import Document, code_of, collapse
from inkherd.analysis.main_text import MainText
from inkherd.analysis.outline import Outline
from inkherd.analysis.refusals import ROBOT_NAMES

MAX_TITLE = 500
_MAX_DIRECTIVES = 1000

_SITE_NAMES = ("og:site_name", "sitename", "application-name")
_TITLES = ("og:title", "articletitle", "dc.title", "twitter:title")
# `pubdate` and `articletitle` are required of Chinese government sites.
_DATES = (
    *("article:published_time", "datepublished", "pubdate", "publishdate", "publish_date", "firstpublishedtime"),
    *("og:published_time", "dc.date.issued", "dcterms.issued", "dcterms.created", "dc.date", "date"),
)
_LINKED_DATA_DATE = re.compile(r'"datePublished"\s{0,9}:\s{0,9}"([^"]{8,40})')
_SEPARATORS = " -|_–—·»:｜"
_DATE_LINE = 160
_SENTENCE_END = tuple("。！？.!?᠃")


def meta_of(document: Document) -> dict[str, str]:
    """The contents of the meta elements, by name in lower case. Robots directives add up; else the first counts."""
    meta: dict[str, str] = {}
    for element in document.iter_elements("meta"):
        if content := element.attr("content"):
            name = (element.attr("name") or element.attr("property") or element.attr("itemprop") or "").strip().lower()
            if name in ROBOT_NAMES:
                meta["robots"] = f"{meta.get('robots', '')[-_MAX_DIRECTIVES:]}\n{content[:_MAX_DIRECTIVES]}"
            else:
                meta.setdefault(name, content)
    return meta


def site_name(meta: dict[str, str]) -> str:
    return _first(meta, _SITE_NAMES)


def stated_title(document: Document, meta: dict[str, str]) -> str:
    """The title that the page's head gives, without the site's name if the page says what that is."""
    title = _first(meta, _TITLES)
    if not title and (element := next(document.iter_elements("title"), None)) and not element.closest("svg"):
        title = collapse(element.text[: 2 * MAX_TITLE])[:MAX_TITLE]
    if name := site_name(meta):
        for rest in (title.removesuffix(name), title.removeprefix(name)):
            if len(rest) < len(title) and (bare := rest.strip(_SEPARATORS)) and bare != rest.strip():
                return bare
    return title


def stated_date(document: Document, meta: dict[str, str], outline: Outline, main: MainText) -> str | None:
    """The date of publication, from the markup or else from a short line at the head or the foot of the text."""
    return next(filter(None, map(date_in, _date_texts(document, meta, outline, main))), None)


def _date_texts(document: Document, meta: dict[str, str], outline: Outline, main: MainText) -> Iterator[str]:
    yield from (meta[name][:_DATE_LINE] for name in _DATES if name in meta)
    for element in islice(document.iter_elements(("script", "time")), 200):
        if element.tag == "script":
            yield from _LINKED_DATA_DATE.findall(code_of(element))[:3] if "json" in (element.attr("type") or "") else ()
        elif element.matches("[pubdate], [itemprop~=datePublished], .published"):
            yield (element.attr("datetime") or element.text)[:_DATE_LINE]
    first, last = main.numbers[0], main.numbers[-1]
    top = max(first - 3 if main.headline is None else main.headline - 1, 0)
    foot = takewhile(lambda number: not outline.linked[number], range(last, min(last + 3, len(outline.lines))))
    for number in chain(range(top, min(top + 12, first + 3, last)), foot):
        line, box = outline.lines[number], outline.owners[number]
        if len(line) <= _DATE_LINE and number != main.headline and _is_dateline(outline, number):
            time = next(box.element.iter_elements("time"), None) if box.end - box.start == 1 else None
            yield (time and time.attr("datetime")) or line


def _is_dateline(outline: Outline, number: int) -> bool:
    """A date in a sentence, or beside a link to another article, is not this page's."""
    line = outline.lines[number]
    return 2 * outline.linked[number] < len(line) and not line.endswith(_SENTENCE_END)


def _first(meta: dict[str, str], names: Iterable[str]) -> str:
    return next((collapse(meta[name])[:MAX_TITLE] for name in names if name in meta), "")
