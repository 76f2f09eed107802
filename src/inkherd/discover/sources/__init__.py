"""Where leads come from. Each source builds requests and reads replies, and does no I/O."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple, Protocol

import orjson

from inkherd import reasons, urls
from inkherd.errors import InkherdError
from inkherd.net import Request, Response

CAPTCHA_REST = 3600.0
REFUSAL_REST = 600.0
_ENGINE_REDIRECT = re.compile(
    r"https?://(?:www\.|m\.)?(?:(?:baidu|sogou|so)\.com/link\?|bing\.com/ck/|google\.com/url\?)"
)


class Answer(NamedTuple):
    hits: tuple[str, ...] = ()
    hidden: int = 0
    """Hits that show only the engine's own redirect, which is not ours to follow."""
    cursor: str | None = None
    """What to ask for the next page; None after the last."""


class Trouble(Exception):  # noqa: N818
    """A request failed, and the next may not. The message is a clause, such as "it asks for a CAPTCHA"."""


class Blocked(Trouble):
    """The engine wants to be left alone."""

    def __init__(self, message: str, seconds: float = REFUSAL_REST) -> None:
        super().__init__(message)
        self.seconds = seconds


class Misconfigured(Trouble):
    """No request will work until the user changes something."""


class Engine(Protocol):
    @property
    def name(self) -> str:
        """As reports and a site's `found_by` give it."""

    @property
    def allowance(self) -> int:
        """The most requests in one run, unless the user says otherwise."""

    @property
    def secret(self) -> str:
        """What its requests carry that must show nowhere else; empty if nothing."""

    def request(self, query: str, cursor: str | None, /) -> Request: ...

    def read(self, response: Response, cursor: str | None, /) -> Answer:
        """Raises `Trouble` for a reply that is neither hits nor a plain "none"."""


def answer_of(targets: Iterable[object], cursor: str | None = None) -> Answer:
    """From whatever a reply gave as addresses. There is no page after an empty one."""
    given = [url for target in targets if isinstance(target, str) and (url := urls.normalise(target))]
    shown = [url for url in given if not _ENGINE_REDIRECT.match(url)]
    return Answer(tuple(dict.fromkeys(shown)), len(given) - len(shown), cursor if given else None)


def object_in(response: Response) -> dict[str, Any]:
    """A reply's JSON object; empty if it holds none."""
    try:
        value = orjson.loads(response.body)
    except orjson.JSONDecodeError:
        return {}
    return value if isinstance(value, dict) else {}


def objects(value: object) -> list[dict[str, Any]]:
    """The objects of a JSON list, whatever a service sent in its place."""
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def require_success(response: Response, detail: object = None) -> None:
    """`detail` is the service's own account of the failure."""
    if response.ok:
        return
    message = reasons.explain(response.reason) + (f', "{detail}"' if detail else "")
    raise (Blocked if response.status == 429 else Trouble)(message)


def checked_key(key: str | None, variable: str) -> str:
    if not (key := (key or "").strip().strip("\"'")):
        raise InkherdError(f"Set {variable} in the environment to your key.")
    if not re.fullmatch("[!-~]+", key):
        raise InkherdError(f"{variable} holds a space or a character that no key has.")
    return key
