"""A page's visible text as lines, and the boxes (block elements) that hold them."""

from dataclasses import dataclass, field

from inkherd.analysis.html import Document, Element, Text, collapse
from inkherd.analysis.roles import Role, role_of

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})

_BLOCKS = frozenset({
    "address", "article", "aside", "blockquote", "caption", "center", "dd", "details", "dialog", "dir", "div", "dl",
    "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hgroup",
    "legend", "li", "main", "marquee", "menu", "nav", "ol", "p", "pre", "section", "summary", "table", "td", "th", "tr",
    "ul", "xmp",
})  # fmt: skip
_BREAKS = frozenset({"br", "hr"})
_UNREAD = frozenset({
    "audio", "button", "canvas", "datalist", "iframe", "img", "input", "noembed", "noframes", "noscript", "object",
    "rp", "rt", "script", "select", "style", "svg", "template", "textarea", "title", "video",
})  # fmt: skip
_PREFORMATTED = frozenset({"pre", "xmp"})
# A wrapper that hides the headline is waiting for a script to show it.
_HIDDEN = (
    'body :is([hidden], [style*="display:none" i], [style*="display: none" i], [style*="visibility:hidden" i],'
    ' [style*="visibility: hidden" i]):not(:has(h1)),'
    " i[class*=icon], span[class*=material-], span.iconfont, .sr-only, .screen-reader-text, .visually-hidden"
)


@dataclass(slots=True, eq=False)
class Box:
    """A block element with text: it holds the lines from `start` up to `end`."""

    element: Element
    tag: str
    parent: "Box | None"
    start: int
    end: int = 0
    role: Role = Role.PLAIN


@dataclass(slots=True)
class Outline:
    """The three lists about lines run in parallel: that is several times cheaper than a record for each."""

    lines: list[str] = field(default_factory=list)
    linked: list[int] = field(default_factory=list)
    """How many of each line's characters lie in links."""
    owners: list[Box] = field(default_factory=list)
    """The innermost box of each line. A list item that is only a link has no box of its own."""
    boxes: list[Box] = field(default_factory=list)
    """Each box after all those inside it."""


def outline_of(document: Document) -> Outline:
    """What a reader sees. Hidden elements and icons are removed from the document on the way."""
    outline = Outline()
    if (body := document.remove(_HIDDEN).select_one("body")) is not None:
        _add_box(outline, body, "body", None, False)
    return outline


def _add_box(outline: Outline, element: Element, tag: str, parent: Box | None, in_link: bool) -> None:
    box = Box(element, tag, parent, len(outline.lines))
    parts: list[str] = []
    link_parts: list[str] = []
    # Inline elements go on a stack of our own, so that calls nest no deeper than the tree does.
    pending = [(iter(element), in_link)]
    while pending:
        children, linked = pending[-1]
        for node in children:
            if type(node) is Text:
                parts.append(node.data)
                if linked:
                    link_parts.append(parts[-1])
            elif type(node) is Element and (name := node.tag) not in _UNREAD:
                if name not in _BLOCKS and name not in _BREAKS:
                    pending.append((iter(node), linked or (name == "a" and node.attr("href") is not None)))
                    break
                if parts:
                    _end_line(outline, box, parts, link_parts)
                if name != "li" or not _add_menu_item(outline, node, box):
                    _add_box(outline, node, name, box, linked)
        else:
            pending.pop()
    if parts:
        _end_line(outline, box, parts, link_parts)
    box.end = len(outline.lines)
    if box.end > box.start:
        box.role = role_of(element, tag)
        outline.boxes.append(box)


def _add_menu_item(outline: Outline, item: Element, box: Box) -> bool:
    """A short cut for an item that is one link and no more, as most of the elements of most pages are."""
    if len(item) != 1 or type(link := item[0]) is not Element or link.tag != "a" or link.attr("href") is None:
        return False
    if line := collapse(link.text):
        outline.lines.append(line)
        outline.linked.append(len(line))
        outline.owners.append(box)
    return True


def _end_line(outline: Outline, box: Box, parts: list[str], link_parts: list[str]) -> None:
    text = "".join(parts)
    if not text.isspace():
        for piece in text.split("\n") if box.tag in _PREFORMATTED else (text,):
            if line := collapse(piece):
                outline.lines.append(line)
                outline.linked.append(min(len(line), len(collapse("".join(link_parts)))) if link_parts else 0)
                outline.owners.append(box)
                link_parts.clear()
    parts.clear()
    link_parts.clear()
