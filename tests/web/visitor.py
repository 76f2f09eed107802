"""A client for the served pages that is no browser, and pages for a collection that is not crawled."""

import json
import time
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import quote, urlencode, urlsplit

import turbohtml

from inkherd.model import UNICODE, Capture, Page
from inkherd.store import Collection

MONGOL = "ᠮᠣᠩᠭᠣᠯ"
SCHOOL = "སློབ་གྲྭ"
TIBETAN_SITE = "http://www.shesrig.test/"
TIBETAN_PAGE = f"{TIBETAN_SITE}education/101.html"
MENKSOFT_PAGE = "http://www.nutug.test/culture/101.html"


class Answer(NamedTuple):
    status: int
    headers: object
    text: str

    @property
    def json(self):
        return json.loads(self.text)

    def select(self, selector):
        return turbohtml.parse(self.text).select(selector)

    def texts(self, selector):
        return [element.text.strip() for element in self.select(selector)]

    def attributes(self, selector, name):
        return [element.attr(name) for element in self.select(selector)]


class Visitor:
    """Keeps cookies, and follows no redirects."""

    def __init__(self, address):
        self.address = address
        self.cookies = {}

    def get(self, path, headers=None, **parameters):
        return self._ask("GET", f"{path}?{urlencode(parameters, doseq=True)}" if parameters else path, None, headers)

    def post(self, path, headers=None, **fields):
        headers = {"Content-Type": "application/x-www-form-urlencoded"} | (headers or {})
        return self._ask("POST", path, urlencode(fields, doseq=True), headers)

    def unlock(self):
        """Gives the token that forms carry."""
        link = urlsplit(self.address.unlock_url)
        assert self.get(f"{link.path}?{link.query}").status == 303
        return self.get("/site", url=TIBETAN_SITE).attributes("[name=token]", "value")[0]

    def _ask(self, method, path, body, headers):
        connection = HTTPConnection("127.0.0.1", urlsplit(self.address.url).port, timeout=60)
        try:
            cookies = {"Cookie": "; ".join(self.cookies.values())} if self.cookies else {}
            connection.request(method, quote(path, "/?&=%+"), body, cookies | (headers or {}))
            reply = connection.getresponse()
            for cookie in reply.headers.get_all("Set-Cookie", ()):
                self.cookies[cookie.partition("=")[0]] = cookie.partition(";")[0]
            return Answer(reply.status, reply.headers, reply.read().decode())
        finally:
            connection.close()


def article(url, text, language="bo", **facts):
    return Page(url, "article", language, **{"encoding": UNICODE, "confidence": 1.0, "text": text} | facts)


def store(folder, *pages):
    with Collection.open(folder, write=True) as collection:
        for page in pages:
            collection.pages.put(Capture(page.url, f"<b id=crawled>{page.url}</b>".encode(), 1.7e9), page)
    return folder


def eventually(look):
    deadline = time.monotonic() + 60
    while not (seen := look()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return seen
