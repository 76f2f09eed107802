"""Search services that answer in the shapes of the real ones, and a way to run discovery against them."""

import json
from collections import defaultdict
from urllib.parse import parse_qs, urlsplit

from inkherd.crawl import Limits
from inkherd.demo.server import Reply
from inkherd.discover import discover
from inkherd.net import Network
from inkherd.store import Collection


def as_json(value, status=200, **headers):
    return Reply(json.dumps(value).encode(), status, {"Content-Type": "application/json", **headers})


def fields_of(url):
    return {name: values[0] for name, values in parse_qs(urlsplit(url).query).items()}


class Searxng:
    """`engines` maps a name to a list of URLs, or to a function from query to list, complaint or reply."""

    def __init__(self, web):
        self.engines = {}
        self.asked = defaultdict(list)
        self.web = web
        web.otherwise = self.answer

    def answer(self, url):
        if url == f"{self.web.url}/config":
            listed = [{"name": name, "enabled": False, "paging": name != "bing"} for name in self.engines]
            return as_json({"engines": listed})
        if not url.startswith(f"{self.web.url}/search?"):
            return Reply(status=404)
        fields = fields_of(url)
        name, page = fields["engines"], int(fields["pageno"])
        self.asked[name].append((fields["q"], page))
        found = self.engines[name](fields["q"]) if callable(self.engines[name]) else self.engines[name]
        if isinstance(found, Reply):
            return found
        if isinstance(found, str):
            return as_json({"results": [], "unresponsive_engines": [[name, found]]})
        results = [{"url": hit, "engines": [name]} for hit in found[10 * (page - 1) : 10 * page]]
        return as_json({"results": results, "unresponsive_engines": []})

    def discover(self, **options):
        return run(self.web, **{"searxng": self.web.url, **options})


def run(web, *, languages=("bo",), delay=0, max_pages=None, max_time=60, **options):
    options.setdefault("network", Network(proxy=web.url))
    limits = Limits(delay=delay, max_pages=max_pages, max_time=max_time)
    with Collection.open(web.folder, write=True) as collection:
        return discover(collection, languages=languages, limits=limits, **options)


def pages_fetched(web, prefix=""):
    return [url for url in web.fetched if url.startswith(prefix) and not url.startswith(web.url)]


def roots(discovery):
    return {site.url: site.found_by for site in discovery.new_sites}
