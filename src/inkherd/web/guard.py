"""Who may read, who may correct, and what browsers may do with our pages.

A reverse proxy can make the whole world look like a visitor from this machine, so no address or header grants the
right to correct. Only the key does, which is shown to nobody but whoever started the server.
"""

import hmac
import re
import secrets
from collections.abc import Iterable

from flask import Flask, abort, g, redirect, request, url_for
from werkzeug import Response

from inkherd import urls

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "X-DNS-Prefetch-Control": "off",
    "Cross-Origin-Resource-Policy": "same-origin",
    # The texts belong to their publishers, whose sites should be the ones that search engines list.
    "X-Robots-Tag": "noindex, nofollow",
}
_LOOPBACK = re.compile(r"localhost|\[::1\]|127(?:\.\d{1,3}){3}")
_HOST_HEADER = re.compile(r"(\[[0-9a-f:.]+\]|[\w.-]+?)\.?(?::\d{1,5})?", re.ASCII)
_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP", "Via")


class Guard:
    """Owns the secrets of one run."""

    def __init__(self, *, names: Iterable[str] = (), public: bool = False, read_only: bool = False) -> None:
        """`names` are host names besides loopback's. `public` says that the server is bound to another address."""
        self._names = frozenset(names)
        self._public = public
        self.key = None if public or read_only else secrets.token_urlsafe(18)
        self._form_token = secrets.token_urlsafe(18)

    def protect(self, app: Flask) -> None:
        app.before_request(self._admit)
        app.after_request(_add_headers)
        app.add_url_rule("/unlock", "unlock", self._unlock)

    def _admit(self) -> None:
        """Sets `g.lockable` if the key would work from here, and `g.token` for the forms of whoever has shown it."""
        host = _HOST_HEADER.fullmatch(request.headers.get("Host", "").lower())
        name = host[1] if host else ""
        loopback = _LOOPBACK.fullmatch(name)
        # DNS rebinding needs a name, so a public server can answer to each of its addresses.
        if not (loopback or name in self._names or (self._public and urls.is_ip_address(name))):
            refusal = "This server does not answer to that host name: start it with --allow-host NAME.\n"
            abort(Response(refusal, 400, mimetype="text/plain"))
        g.lockable = bool(self.key and loopback) and not any(header in request.headers for header in _PROXY_HEADERS)
        if g.lockable and _same(request.cookies.get(_cookie_name()), self.key):
            g.token = self._form_token

    def _unlock(self) -> Response:
        if not (g.lockable and _same(request.args.get("key"), self.key)):
            abort(403, "This link does not unlock corrections: each start of inkherd serve prints a new one.")
        response = redirect(url_for("search.page"), 303)
        response.set_cookie(_cookie_name(), str(self.key), httponly=True, samesite="Lax")
        return response


def is_owner() -> bool:
    return "token" in g


def require_owner() -> None:
    """Every view that writes calls this first."""
    if not is_owner():
        abort(403, "This collection is read-only from here.")
    # Without a referrer, a form's Origin is "null" even on our own pages: the token is what proves where it is from.
    ours = request.headers.get("Origin", "null") in ("null", request.host_url.rstrip("/"))
    ours &= request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"
    if not (ours and _same(request.form.get("token"), g.token)):
        abort(403, "This form is out of date or came from another site: reload the page and try again.")


def _cookie_name() -> str:
    # Cookies ignore ports, and two collections may be served side by side.
    return f"inkherd-key-{request.environ['SERVER_PORT']}"


def _same(given: str | None, secret: str | None) -> bool:
    return bool(given and secret and hmac.compare_digest(given.encode(), secret.encode()))


def _add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "private, no-cache")
    return response
