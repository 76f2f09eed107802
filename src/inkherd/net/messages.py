"""How to reach the network, what to ask, and what came back."""

import re
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import quote

from inkherd import __version__, urls
from inkherd.errors import InkherdError
from inkherd.model import MAX_BODY_BYTES, Capture

AGENT = "inkherd"
MAX_REDIRECTS = 5
REDIRECTS = (301, 302, 303, 307, 308)

Failure = Literal[
    "bad-reply",
    "certificate",
    "cut-short",
    "no-connection",
    "no-such-host",
    "not-text",
    "private-address",
    "proxy-down",
    "robots",
    "robots-unavailable",
    "timeout",
    "tls",
    "too-large",
    "too-many-redirects",
]

# With these, the proxy resolves names, so that no look-up leaves this machine.
_PROXY_SCHEMES = {
    "http": "http",
    "https": "https",
    "socks": "socks5h",
    "socks4": "socks4a",
    "socks4a": "socks4a",
    "socks5": "socks5h",
    "socks5h": "socks5h",
}
_PROXY = re.compile(r"(?:(\w+)://)?(.*@)?([\w.-]+|\[[0-9a-fA-F:.]+\])(:\d{1,5})?/?", re.ASCII)


@dataclass(frozen=True, slots=True, kw_only=True)
class Network:
    proxy: str | None = field(default=None, repr=False)
    timeout: float = 30.0
    """Seconds for one whole request."""
    allow_private: bool = False
    insecure: bool = False
    """Accept any certificate, and TLS older than 1.2."""
    contact: str | None = None
    """A URL or e-mail address for the User-Agent, so that a site's keepers can reach the user."""

    def __post_init__(self) -> None:
        self.proxy_url()
        if self.contact and not re.fullmatch(r"[ -'*-~]{1,200}", self.contact):
            raise InkherdError("The contact must be a URL or an e-mail address, in ASCII and without brackets.")
        if not 0 < self.timeout <= 86400:
            raise InkherdError("The timeout must be more than 0 seconds and at most a day.")

    def proxy_url(self) -> str:
        # An empty proxy is refused: it is an unset shell variable, whose user does not mean to go direct.
        if self.proxy is None:
            return ""
        parts = _PROXY.fullmatch(self.proxy.strip())
        scheme = parts and _PROXY_SCHEMES.get((parts[1] or "http").lower())
        if not parts or not scheme or not 0 < int((parts[4] or ":1")[1:]) < 1 << 16:
            raise InkherdError("The proxy must look like http://host:port or socks5://host:port.")
        login = quote(parts[2][:-1], safe="%:", errors="replace") + "@" if parts[2] else ""
        return f"{scheme}://{login}{parts[3]}{parts[4] or ''}"

    def proxy_down(self) -> str:
        """A clause for a message, which names the proxy without its password."""
        name = self.proxy_url().partition("://")[2].rpartition("@")[2]
        return f"The proxy at {name} cannot be reached, or wants a password"

    def user_agent(self) -> str:
        contact = f"; +{self.contact}" if self.contact else ""
        return f"{AGENT}/{__version__} (collects Mongolian and Tibetan text{contact})"


@dataclass(frozen=True, slots=True)
class Request:
    url: str
    headers: Mapping[str, str] = field(default_factory=dict)
    body: bytes | None = None
    """Makes it a POST."""
    max_bytes: int = MAX_BODY_BYTES
    """Counted after decompression."""
    text_only: bool = False
    """Hang up as soon as the body proves to be a picture, a recording or the like."""
    sink: Callable[[bytes], object] | None = None
    """Takes the body of a 2xx reply piece by piece. Such a download has no limit on size or total time."""


@dataclass(frozen=True, slots=True)
class Response:
    url: str
    status: int = 0
    """0 if no reply began."""
    headers: Mapping[str, str] = field(default_factory=dict)
    """Names are in lower case."""
    body: bytes = b""
    """After a failure, what arrived of its first MiB."""
    seconds: float = 0.0
    address: str | None = None
    failure: Failure | None = None

    @property
    def ok(self) -> bool:
        return not self.failure and 200 <= self.status < 300

    @property
    def reason(self) -> str:
        """What went wrong, in a word: the failure, or the status as in `http-404`."""
        return self.failure or f"http-{self.status}"

    @property
    def location(self) -> str | None:
        """Where a redirect leads, as the server wrote it."""
        return self.headers.get("location") if self.status in REDIRECTS else None

    @property
    def target(self) -> str | None:
        """Where a redirect leads, as a whole URL; None if that is no web address."""
        return urls.join(self.url, location) if (location := self.location) else None

    def capture(self) -> Capture:
        """The reply as a capture made now."""
        content_type, robots = self.headers.get("content-type", ""), self.headers.get("x-robots-tag", "")
        return Capture(self.url, self.body, time.time(), content_type, robots, self.address)

    def retry_after(self, now: float) -> float | None:
        """The seconds that the server asked us to wait (RFC 9110, 10.2.3)."""
        from email.utils import mktime_tz, parsedate_tz

        value = self.headers.get("retry-after", "")
        if re.fullmatch(r"[0-9]+(\.[0-9]+)?", value):
            return float(value)
        try:
            return max(0.0, mktime_tz(date) - now) if (date := parsedate_tz(value)) else None
        except (OverflowError, ValueError):
            return None
