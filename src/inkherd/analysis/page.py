"""The one path from a capture to a page."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from inkherd.analysis import formats, html, limits, listings, metadata, refusals
from inkherd.analysis.filings import filings_in
from inkherd.analysis.links import links_of
from inkherd.analysis.main_text import main_text_of
from inkherd.analysis.outline import outline_of
from inkherd.analysis.styling import styling_of
from inkherd.languages.reading import DEFAULT_THRESHOLD, Styling, Test, convert, read
from inkherd.languages.tables import CodeTable
from inkherd.model import MAX_BODY_BYTES, UNICODE, UNKNOWN_LEGACY, Capture, Link, Page, PageKind
from inkherd.topics import Classifier

VERSION = 2
"""Goes up whenever the same bytes would give another page, so that stored pages can be analysed again."""

_ENTRANCE_TEXT = 200
_ENTRANCE_LINKS = 3


@dataclass(frozen=True, slots=True)
class Settings:
    threshold: float = DEFAULT_THRESHOLD
    test: Test = "codes"
    tables: tuple[CodeTable, ...] = ()
    """The user's own code tables, beside those that are shipped."""
    classifier: Classifier = field(default_factory=Classifier)


_DEFAULT_SETTINGS = Settings()


class _Content(NamedTuple):
    """What a body holds, in its own codes, before its language is known."""

    kind: PageKind
    lines: list[str]
    """The main text of an article; all the visible text of any other page."""
    visible: Sequence[str] = ()
    title: str = ""
    site_name: str = ""
    date: str | None = None
    links: tuple[Link, ...] = ()
    robots: str = ""
    refusal: str | None = None
    styling: Callable[[], Styling] = Styling


_TOO_LARGE = _Content("other", [], refusal="too-large")


def analyse(capture: Capture, settings: Settings = _DEFAULT_SETTINGS) -> Page:
    """Read any bytes. What cannot be read gives a page with a `refusal`, never an exception."""
    content = _content_of(capture)
    directives = refusals.robots_directives(capture.robots, content.robots) if capture.robots or content.robots else ()
    reading = read(
        content.lines, styling=content.styling, tables=settings.tables, threshold=settings.threshold, test=settings.test
    )
    title, site_name = content.title, content.site_name
    text, original = "\n".join(content.lines) if content.kind == "article" else "", None
    if reading.encoding == UNKNOWN_LEGACY:
        text, original = "", text
    elif reading.encoding:
        # A Unicode page may quote legacy words too. A user's table could take its Latin letters for some.
        original, tables = (None, ()) if reading.encoding == UNICODE else (text, settings.tables)
        converted = convert(f"{title}\n{site_name}\n{text}", tables=tables, encoding=reading.encoding)
        title, site_name, text = converted.split("\n", 2)
    verdict = settings.classifier.classify(f"{title}\n{text}", reading.language) if text and reading.language else None
    return Page(
        url=capture.url,
        kind=content.kind,
        language=reading.language,
        encoding=reading.encoding,
        confidence=reading.confidence,
        unsure=reading.unsure,
        shares=reading.shares,
        title=title,
        site_name=site_name,
        date=content.date,
        text=text,
        original_text=original,
        topics=verdict.topics if verdict else (),
        scores=verdict.scores if verdict else {},
        filings=filings_in("\n".join(content.visible)),
        links=() if "nofollow" in directives else content.links,
        refusal=content.refusal or ("noindex" if "noindex" in directives else None),
    )


def _content_of(capture: Capture) -> _Content:
    body = formats.unpacked(capture.body)
    if len(body) > MAX_BODY_BYTES:
        return _TOO_LARGE
    form = formats.format_of(body, capture.content_type)
    if form == "other":
        return _Content("other", [], refusal="not-text")
    if form in ("html", "text") and limits.too_many_lines(body):
        return _TOO_LARGE
    if form == "html":
        document = limits.parse_within_limits(body, capture.content_type)
        return _TOO_LARGE if document is None else _html_content(document, capture.url)
    text = html.decode(body, capture.content_type)
    if form == "text":
        lines = [line for piece in text.replace("\r", "\n").split("\n") if (line := html.collapse(piece))]
        if lines and all(line.startswith(("http://", "https://")) and " " not in line for line in lines):
            return _Content("listing", [], links=listings.listed_links(lines, capture.url))
        return _Content("article" if lines else "other", lines, visible=lines)
    if form == "feed":
        return _Content("listing", [], links=listings.feed_links(text, capture.url))
    return _Content("listing", [], links=listings.sitemap_links(text, capture.url, nested=form == "sitemap-index"))


def _html_content(document: html.Document, url: str) -> _Content:
    # Links come before the outline, which removes what is hidden: drop-down menus are.
    links = links_of(document, url)
    meta = metadata.meta_of(document)
    title = metadata.stated_title(document, meta)
    outline = outline_of(document)
    main = main_text_of(outline, title)
    if wall := refusals.wall(document, outline, title, main):
        return _Content("other", [], title=title, refusal=wall)
    kind: PageKind = "article" if main else "index" if outline.lines or links else "other"
    lines, date = outline.lines, None
    if _is_entrance(lines, links):
        kind = "entrance"
    elif main:
        date = metadata.stated_date(document, meta, outline, main)
        title = title if main.headline is None else lines[main.headline]
        lines = [lines[number] for number in main.numbers]
    return _Content(
        kind,
        lines,
        visible=outline.lines,
        title=title,
        site_name=metadata.site_name(meta),
        date=date,
        links=links,
        robots=meta.get("robots", ""),
        styling=partial(styling_of, document),
    )


def _is_entrance(lines: list[str], links: tuple[Link, ...]) -> bool:
    if not links or links[0].kind != "entrance":
        return False
    return sum(map(len, lines)) <= _ENTRANCE_TEXT and sum(link.kind == "anchor" for link in links) <= _ENTRANCE_LINKS
