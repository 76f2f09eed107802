"""The records that pass between the layers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

UNICODE = "unicode"
UNKNOWN_LEGACY = "unknown-legacy"

MAX_BODY_BYTES = 16 << 20
"""The largest body, once unpacked, that is fetched, mined or analysed."""

LinkKind = Literal["anchor", "entrance", "listing"]
"""An entrance is a frame, meta refresh or script redirect. A listing is a sitemap or a feed."""

PageKind = Literal["article", "index", "entrance", "listing", "other"]
"""Only an article has a main text. An index is a home or list page; an entrance only frames or redirects."""


@dataclass(frozen=True, slots=True)
class Capture:
    """The bytes found at one URL at one time, with transfer and content encodings undone."""

    url: str
    body: bytes
    fetched_at: float = 0.0
    content_type: str = "text/html"
    """The Content-Type header as sent, with its charset if it had one."""
    robots: str = ""
    """The X-Robots-Tag header."""
    address: str | None = None
    """The server's IP address; never a proxy's."""


class Link(NamedTuple):
    """A normalised URL that a page points to, with the anchor's text as the page encoded it."""

    url: str
    text: str = ""
    kind: LinkKind = "anchor"


@dataclass(frozen=True, slots=True)
class Page:
    """What analysis makes of a capture."""

    url: str
    kind: PageKind
    language: str | None = None
    encoding: str | None = None
    confidence: float = 0.0
    """The share of the language's codes among all letters."""
    unsure: bool = False
    """The script is one of ours, but the text is too short or too mixed to name the language safely."""
    shares: Mapping[str, float] = field(default_factory=dict)
    """Each language's share of the letters, by tag."""
    title: str = ""
    site_name: str = ""
    date: str | None = None
    """The date of publication that the page states, as YYYY-MM-DD."""
    text: str = ""
    """The main text in Unicode, a paragraph a line. Empty when the encoding is unknown-legacy."""
    original_text: str | None = None
    """The same lines as the page encoded them, or None for a Unicode page."""
    topics: tuple[str, ...] = ()
    """The accepted subjects, best first."""
    scores: Mapping[str, float] = field(default_factory=dict)
    filings: tuple[str, ...] = ()
    """ICP filing, ICP licence and police filing numbers shown on the page."""
    links: tuple[Link, ...] = ()
    """Each URL once, without those marked nofollow."""
    refusal: str | None = None
    """Why no collection may keep the page, whatever it collects: `noindex`, `not-text`, `login`, `captcha`..."""
