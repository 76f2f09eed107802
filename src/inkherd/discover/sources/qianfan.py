"""Baidu's official search API, in its Qianfan platform. It has one page of results."""

from dataclasses import dataclass, field

import orjson

from inkherd.discover.sources import Answer, Misconfigured, Trouble, answer_of, object_in, objects, require_success
from inkherd.net import Request, Response

ENDPOINT = "https://qianfan.baidubce.com/v2/ai_search/web_search"
KEY_VARIABLE = "QIANFAN_API_KEY"
MOST_RESULTS = 50


@dataclass(frozen=True)
class Qianfan:
    secret: str = field(repr=False)
    name = "qianfan:baidu"
    allowance = 50
    """Half of a day's free calls."""

    def request(self, query: str, _cursor: str | None, /) -> Request:
        body = {
            "messages": [{"role": "user", "content": query}],
            "search_source": "baidu_search_v2",
            "resource_type_filter": [{"type": "web", "top_k": MOST_RESULTS}],
        }
        headers = {"Authorization": f"Bearer {self.secret}", "Content-Type": "application/json"}
        return Request(ENDPOINT, headers, orjson.dumps(body))

    def read(self, response: Response, _cursor: str | None, /) -> Answer:
        reply = object_in(response)
        if response.status in (401, 403):
            raise Misconfigured(f"it refuses the key in {KEY_VARIABLE}")
        require_success(response, reply.get("message"))
        if reply.get("code"):  # A failure may come with status 200.
            raise Trouble(f'it reports error {reply["code"]}, "{reply.get("message") or ""}"')
        if not reply.keys() & {"references", "request_id"}:
            raise Trouble("its reply is not a list of results")
        return answer_of(reference.get("url") for reference in objects(reply.get("references")))
