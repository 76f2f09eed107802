"""A SearXNG instance, which passes each query on to one engine that it is told by name."""

import re
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self
from urllib.parse import unquote, urlencode

from inkherd import urls
from inkherd.discover.sources import (
    CAPTCHA_REST,
    Answer,
    Blocked,
    Misconfigured,
    Trouble,
    answer_of,
    object_in,
    objects,
    require_success,
)
from inkherd.errors import InkherdError
from inkherd.net import Request, Response

USUAL_ENGINES = ("google", "baidu", "360search", "sogou", "bing")
SETTINGS_FILE = Path(__file__).with_name("searxng.yml")
_LOGIN = re.compile(r"^(\w+://)?([^/]*)@")


@dataclass(frozen=True)
class Instance:
    base: str
    login: str = field(default="", repr=False)
    """For HTTP basic authentication, encoded."""

    @classmethod
    def at(cls, address: str) -> Self:
        """From an address as a user types it, or copies it from a result page."""
        login = _LOGIN.match(address.strip())
        if not (url := urls.from_user(_LOGIN.sub(r"\1", address.strip()))):
            raise InkherdError("--searxng takes the address of an instance, such as http://localhost:8888.")
        origin, path = urls.origin_of(url), url.partition("?")[0].removeprefix(urls.origin_of(url))
        base = origin + path.rstrip("/").removesuffix("/search")
        return cls(base, b64encode(unquote(login[2]).encode()).decode() if login else "")

    def request(self, path: str) -> Request:
        return Request(self.base + path, {"Authorization": f"Basic {self.login}"} if self.login else {})

    def engines(self, config: Response, names: Iterable[str] = ()) -> list["SearxngEngine"]:
        """From the reply to `/config`. Names are checked, as other engines would silently answer for an unknown one."""
        if config.location:
            raise Misconfigured(f"it redirects to {config.target}; give that instance")
        require_success(config)
        listed = {str(engine.get("name")).casefold(): engine for engine in objects(object_in(config).get("engines"))}
        if not listed:
            raise Misconfigured("it does not answer as SearXNG does")
        asked = [name.strip().casefold() for group in names for name in re.split("[,，;]", group) if name.strip()]
        usual = [name for name in USUAL_ENGINES if name in listed]
        choices = ", ".join([*usual, *(name for name in listed if name not in usual)][:12])
        if unknown := [name for name in asked if name not in listed]:
            raise InkherdError(f'The SearXNG at {self.base} has no engine "{unknown[0]}": it has {choices}.')
        if not asked and not usual:
            raise Misconfigured(f"it has none of the usual engines; choose from {choices} with --engines")
        chosen = (listed[name] for name in dict.fromkeys(asked or usual))
        return [SearxngEngine(self, str(engine["name"]), bool(engine.get("paging"))) for engine in chosen]


@dataclass(frozen=True)
class SearxngEngine:
    instance: Instance
    engine: str
    paging: bool = True
    allowance = 300

    @property
    def name(self) -> str:
        return f"searxng:{self.engine}"

    @property
    def secret(self) -> str:
        return self.instance.login

    def request(self, query: str, cursor: str | None) -> Request:
        # The locale keeps its error texts in English, and the language keeps that from narrowing the search.
        fields = {"q": query, "format": "json", "pageno": cursor or "1", "engines": self.engine}
        return self.instance.request("/search?" + urlencode(fields | {"locale": "en", "language": "all"}))

    def read(self, response: Response, cursor: str | None) -> Answer:
        if response.status == 403:
            raise Misconfigured("the instance has JSON switched off; add json to search.formats in its settings.yml")
        reply = object_in(response)
        limiter = "the instance's limiter allows programs few requests" if response.status == 429 else None
        require_success(response, reply.get("error") or limiter)
        if not isinstance(reply.get("results"), list):
            raise Trouble("its reply is not a list of results")
        self._raise_complaint(reply.get("unresponsive_engines"))
        following = str(int(cursor or 1) + 1) if self.paging else None
        return answer_of((result.get("url") for result in objects(reply["results"])), following)

    def _raise_complaint(self, complaints: object) -> None:
        """The status is 200 even when the engine failed."""
        for complaint in complaints if isinstance(complaints, list) else ():
            match complaint:
                case ["baidu", "server API error"]:
                    pass  # That is how SearXNG words Baidu's "no hits".
                case [self.engine, str(text)] if re.search("CAPTCHA|验证码", text):
                    raise Blocked("it asks for a CAPTCHA", CAPTCHA_REST)
                case [self.engine, str(text)]:
                    refused = re.search("too many requests|access denied|suspended", text, re.IGNORECASE)
                    raise (Blocked if refused else Trouble)(f'SearXNG says "{text}"')
