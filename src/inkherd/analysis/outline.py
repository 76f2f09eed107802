"""A page's visible text as lines, and the boxes (block elements) that hold them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from inkherd.analysis.html import Document, Element, Node, Text, collapse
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
# Anything longer is a paragraph after an anchor that was never closed.
_LONGEST_LINK = 600
# A wrapper that hides the headline is waiting for a script to show it.
_HIDDEN = (
    '[style]:is([style*="display:none" i], [style*="display: none" i], [style*="visibility:hidden" i],'
    ' [style*="visibility: hidden" i]):not(:has(h1)), [hidden]:not(:has(h1)),'
    " [class]:is(i[class*=icon], span[class*=material-], span.iconfont, .sr-only, .screen-reader-text)"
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
    """The innermost box of each line. The items of a list of links have no boxes of their own."""
    boxes: list[Box] = field(default_factory=list)
    """Each box after all those inside it."""

    def alike(self, earlier: int, later: int) -> bool:
        """Whether two lines are neighbours that are marked up alike, as the paragraphs of one text are."""
        one, other = self.owners[earlier], self.owners[later]
        return later - earlier == 1 and one.tag == other.tag and one.parent is other.parent

    def set_aside(self, number: int, *, beside: tuple[int, ...]) -> bool:
        """Whether a line lies in furniture that holds none of the lines in `beside`."""
        box: Box | None = self.owners[number]
        while box and not any(box.start <= other < box.end for other in beside):
            if box.role >= Role.FURNITURE:
                return True
            box = box.parent
        return False


def outline_of(document: Document) -> Outline:
    """What a reader sees. Hidden elements and icons are removed from the document on the way."""
    outline = Outline()
    body = next(document.iter_elements("body"), None)
    if body is None:
        return outline
    box = Box(body.remove(_HIDDEN), "body", None, 0)
    parts: list[str] = []
    link_parts: list[str] = []
    # For each open element: its remaining children, whether it lies in a link, and the box that it opened, if any.
    pending: list[tuple[Iterator[Node], bool, Box | None]] = [(iter(body), False, box)]
    while pending:
        children, in_link, opened = pending[-1]
        for node in children:
            if type(node) is Text:
                parts.append(node.data)
                if in_link:
                    link_parts.append(parts[-1])
            elif type(node) is Element and (tag := node.tag) not in _UNREAD:
                if tag in _BLOCKS:
                    _end_line(outline, box, parts, link_parts)
                    box = Box(node, tag, box, len(outline.lines))
                    pending.append((iter(() if tag == "ul" and _add_menu(outline, box) else node), in_link, box))
                elif tag in _BREAKS:
                    _end_line(outline, box, parts, link_parts)
                    continue
                else:
                    pending.append((iter(node), in_link or (tag == "a" and node.attr("href") is not None), None))
                break
        else:
            pending.pop()
            if opened:
                _end_line(outline, box, parts, link_parts)
                box = _close(outline, box)
    return outline


def _close(outline: Outline, box: Box) -> Box:
    """Keep the box if it has text, and give the one that is open again."""
    box.end = len(outline.lines)
    if box.end > box.start:
        # Reading names is dear, and a lone link is left out whatever it is called.
        if box.end - box.start > 1 or outline.linked[-1] < len(outline.lines[-1]):
            box.role = role_of(box.element, box.tag)
        outline.boxes.append(box)
    return box.parent or box


def _add_menu(outline: Outline, box: Box) -> bool:
    """Add a list at once if it is nothing but links, as those that hold most of a page's elements are."""
    menu = box.element
    # Trying every level of nested lists would read their text once for each.
    if next(menu.iter_elements("ul"), None) and box.parent and box.parent.element.closest("ul"):
        return False
    texts = [text for link in menu.select("a[href]") if (text := link.text.strip()[:_LONGEST_LINK])]
    linked = "".join(texts)
    if linked != "".join(menu.stripped_strings) and "".join(linked.split()) != "".join(menu.text.split()):
        return False
    outline.lines += map(collapse, texts) if "\n" in linked else texts
    outline.linked += map(len, outline.lines[box.start :])
    outline.owners += [box] * len(texts)
    return True


def _end_line(outline: Outline, box: Box, parts: list[str], link_parts: list[str]) -> None:
    text = "".join(parts)
    parts.clear()
    if text and not text.isspace():
        for line in map(collapse, text.split("\n")) if box.tag in _PREFORMATTED else (collapse(text),):
            if line:
                outline.lines.append(line)
                outline.linked.append(min(len(line), _link_length(link_parts)) if link_parts else 0)
                outline.owners.append(box)
                link_parts.clear()
    link_parts.clear()


def _link_length(link_parts: list[str]) -> int:
    """The bars between the links of a menu count as link too."""
    return len(" | ".join([text for part in link_parts if (text := collapse(part)) and len(text) < _LONGEST_LINK]))
