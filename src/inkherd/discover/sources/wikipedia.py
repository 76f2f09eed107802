"""The outside links of one Wikipedia, from MediaWiki's API. It takes no query."""

from dataclasses import dataclass
from urllib.parse import urlencode

from inkherd.discover.sources import (
    Answer,
    Blocked,
    Misconfigured,
    Trouble,
    answer_of,
    object_in,
    objects,
    require_success,
)
from inkherd.net import Request, Response

ENDPOINT = "https://{edition}.wikipedia.org/w/api.php"
_FIELDS = {
    "action": "query",
    "list": "exturlusage",
    "euprop": "url",
    "eunamespace": 0,
    "eulimit": 500,
    "euexpandurl": 1,
    "format": "json",
}


@dataclass(frozen=True)
class Wikipedia:
    edition: str
    secret = ""
    allowance = 200

    @property
    def name(self) -> str:
        return f"wikipedia:{self.edition}"

    def request(self, _query: str, cursor: str | None, /) -> Request:
        following = {"eucontinue": cursor} if cursor else {}
        return Request(f"{ENDPOINT.format(edition=self.edition)}?{urlencode(_FIELDS | following)}")

    def read(self, response: Response, _cursor: str | None, /) -> Answer:
        if response.status == 403:
            raise Misconfigured("it refused us; Wikipedia wants programs to name their user, as --contact does")
        require_success(response)
        match reply := object_in(response):
            case {"error": {"code": "ratelimited" | "maxlag"}}:
                raise Blocked("it is too busy")
            case {"error": {"code": "badcontinue"}}:
                return Answer()  # A place kept from an earlier run has gone: the next run starts afresh.
            case {"error": {"info": info}}:
                raise Trouble(f'it reports "{info}"')
            case {"query": {"exturlusage": rows}}:
                answer = answer_of(row.get("url") for row in objects(rows))
                match reply:
                    case {"continue": {"eucontinue": cursor}}:
                        return answer._replace(cursor=str(cursor))
                return answer
        raise Trouble("its reply is not a list of links")
