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
_LINE_ENDS = _BLOCKS | {"br", "hr"}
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
    if body := next(document.iter_elements("body"), None):
        box = Box(body.remove(_HIDDEN), "body", None, 0)
        walk = _Walk(outline)
        walk.read(body, box, in_link=False)
        walk.close(box)
    return outline


class _Walk:
    """Fills an outline. It runs for every node of every page, so it makes as few calls as it can."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        # The line being read, and those of its pieces that lie in links.
        self._parts: list[str] = []
        self._link_parts: list[str] = []

    def read(self, element: Element, box: Box, in_link: bool) -> None:
        """Recurses once for each level, of which the parser makes at most 512."""
        parts = self._parts
        for node in element:
            if type(node) is Text:
                text = node.data
                if parts or not text.isspace():
                    parts.append(text)
                    if in_link:
                        self._link_parts.append(text)
            elif type(node) is not Element or (tag := node.tag) in _UNREAD:
                continue
            elif tag not in _LINE_ENDS:
                self.read(node, box, in_link or (tag == "a" and node.attr("href") is not None))
            else:
                if parts:
                    self._end_line(box)
                if tag in _BLOCKS:
                    inner = Box(node, tag, box, len(self._outline.lines))
                    if tag != "ul" or not _add_menu(self._outline, inner):
                        self.read(node, inner, in_link)
                    self.close(inner)

    def close(self, box: Box) -> None:
        """Keep the box if it has text."""
        if self._parts:
            self._end_line(box)
        outline = self._outline
        box.end = end = len(outline.lines)
        if end > box.start:
            # Reading names is dear, and a lone link is left out whatever it is called.
            if end - box.start > 1 or outline.linked[-1] < len(outline.lines[-1]):
                box.role = role_of(box.element, box.tag)
            outline.boxes.append(box)

    def _end_line(self, box: Box) -> None:
        outline, link_parts = self._outline, self._link_parts
        text = "".join(self._parts)
        for piece in text.split("\n") if box.tag in _PREFORMATTED else (text,):
            if line := collapse(piece):
                outline.lines.append(line)
                outline.linked.append(_link_length(link_parts, text, line) if link_parts else 0)
                outline.owners.append(box)
                link_parts.clear()
        link_parts.clear()
        self._parts.clear()


def _add_menu(outline: Outline, box: Box) -> bool:
    """Add a list at once if it is nothing but links, as those that hold most of a page's elements are."""
    menu = box.element
    # Trying every level of nested lists would read their text once for each.
    if next(menu.iter_elements("ul"), None) and box.parent and box.parent.element.closest("ul"):
        return False
    texts = [text for link in menu.select("a[href]") if (text := link.text.strip()[:_LONGEST_LINK])]
    linked, whole = "".join(texts), menu.text
    if linked != whole and "".join(linked.split()) != "".join(whole.split()):
        return False
    outline.lines += map(collapse, texts) if "\n" in linked else texts
    outline.linked += map(len, outline.lines[box.start :])
    outline.owners += [box] * len(texts)
    return True


def _link_length(link_parts: list[str], text: str, line: str) -> int:
    """How much of a line lies in links. The bars between the links of a menu count as link too."""
    if link_parts[0] is text and len(line) < _LONGEST_LINK:
        return len(line)
    names = [name for part in link_parts if (name := collapse(part)) and len(name) < _LONGEST_LINK]
    return min(len(line), len(" | ".join(names)))
