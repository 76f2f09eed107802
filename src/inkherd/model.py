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


@dataclass(frozen=True, slots=True)
class Document:
    """A stored page with a main text of its own: the lines that its site repeats are gone."""

    id: int
    url: str
    site: str
    language: str
    encoding: str
    confidence: float
    shares: Mapping[str, float]
    title: str
    date: str | None
    text: str
    original_text: str | None
    topics: tuple[str, ...]
    """The user's correction if there is one, else the model's subjects."""
    scores: Mapping[str, float]
    fetched_at: float
    digest: str
    """SHA-256 of the captured bytes, in hex."""
    duplicate_of: int | None
    """The id of the document that stands for this one's set of near-duplicates; None for that one itself."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Selection:
    """Which documents to read. An empty field selects all."""

    languages: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()
    sites: tuple[str, ...] = ()
    """Roots, as `Site.url` gives them."""
    since: str | None = None
    until: str | None = None
    """YYYY-MM-DD, inclusive: the page's stated date, or else the day it was fetched."""
    min_confidence: float = 0.0
    duplicates: bool = False
    """Every copy, not one of each set."""
    unknown_legacy: bool = False
    """Also pages that have no Unicode text."""


@dataclass(frozen=True, slots=True)
class Site:
    """A host and path prefix that is in one language, and what its stored pages say of it."""

    url: str
    language: str
    name: str = ""
    encodings: tuple[str, ...] = ()
    confidence: float = 0.0
    samples: tuple[str, ...] = ()
    pages: int = 0
    documents: int = 0
    characters: int = 0
    topics: Mapping[str, int] = field(default_factory=dict)
    """Documents by subject, commonest first."""
    filings: tuple[str, ...] = ()
    first_seen: float | None = None
    last_seen: float | None = None
    found_by: str | None = None
    """`seed`, a source of leads, or the URL of the page that linked to it."""
    address: str | None = None
    reachable: bool | None = None
    """Whether its host answered when last asked; None if it never was."""
