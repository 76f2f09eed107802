"""SerpApi, a paid service that reads Google's and Baidu's result pages."""

from dataclasses import dataclass, field
from urllib.parse import urlencode

from inkherd.discover.sources import Answer, Misconfigured, Trouble, answer_of, object_in, objects, require_success
from inkherd.net import Request, Response

ENDPOINT = "https://serpapi.com/search.json"
KEY_VARIABLE = "SERPAPI_API_KEY"
ENGINES = ("google", "baidu")
_PAGE_SIZES = {"google": 10, "baidu": 50}


@dataclass(frozen=True)
class SerpApi:
    secret: str = field(repr=False)
    engine: str
    allowance = 25
    """A tenth of a month's free searches."""

    @property
    def name(self) -> str:
        return f"serpapi:{self.engine}"

    def request(self, query: str, cursor: str | None) -> Request:
        offset = cursor or "0"
        paging = {"pn": offset, "rn": _PAGE_SIZES["baidu"]} if self.engine == "baidu" else {"start": offset}
        return Request(f"{ENDPOINT}?{urlencode({'engine': self.engine, 'q': query, **paging, 'api_key': self.secret})}")

    def read(self, response: Response, cursor: str | None) -> Answer:
        reply = object_in(response)
        if response.status in (401, 403):
            raise Misconfigured(f"it refuses the key in {KEY_VARIABLE}")
        require_success(response, reply.get("error"))
        match reply:
            # A search with no hits has an error too, so only its status tells.
            case {"search_metadata": {"status": "Success"}} | {"organic_results": list()}:
                links = (result.get("link") for result in objects(reply.get("organic_results")))
                return answer_of(links, str(int(cursor or 0) + _PAGE_SIZES[self.engine]))
            case {"error": error}:
                raise Trouble(f'it reports "{error}"')
        raise Trouble("its reply is not a list of results")
