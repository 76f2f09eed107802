"""The fonts and the writing mode that a page asks for: all that betrays some legacy encodings."""

import re

from inkherd.analysis.html import Document, code_of
from inkherd.languages.reading import Styling

_MAX_STYLE = 1 << 20
_FAMILIES = re.compile(r"font(?:-family\s{0,9}:|\s{0,9}:[^;}]{0,80}\d(?:px|pt|r?em|%)[\w./%]{0,12}\s)([^;}!]{1,400})")
# A font that the site serves is often given an alias; its file keeps the real name.
_FONT_FILE = re.compile(r"""url\(["']?(?:[^()"']{0,300}/)?([^()"'/]{1,80})\.(?:eot|[ot]tf|woff)""")
_VERTICAL = re.compile(r"writing-mode\s{0,9}:\s{0,9}(?:vertical-lr|tb-lr)")


def styling_of(document: Document) -> Styling:
    """From the page's own style sheets and attributes. Linked style sheets are not fetched."""
    sheets = [code_of(sheet) for sheet in document.iter_elements("style")]
    inline = dict.fromkeys(element.attr("style") or "" for element in document.select("[style]"))
    css = ";".join([*inline, *sheets])[:_MAX_STYLE].lower()
    lists = {*_FAMILIES.findall(css), *((font.attr("face") or "").lower() for font in document.iter_elements("font"))}
    fonts = {name.strip(" \t\r\n\"'") for names in lists for name in names.split(",")}
    return Styling(frozenset(fonts.union(_FONT_FILE.findall(css)) - {""}), _VERTICAL.search(css) is not None)
