"""A web that a test lays out page by page, served for real on loopback and reached as a proxy."""

import random
import subprocess
import sys
import time
from html import escape

from inkherd.crawl import Limits, crawl
from inkherd.demo import texts
from inkherd.demo.server import Reply
from inkherd.model import Selection
from inkherd.net import Network
from inkherd.store import Collection


def anchors(links):
    pairs = ((link, "") if isinstance(link, str) else link for link in links)
    return "".join(f'<li><a href="{escape(url)}">{escape(text) or "<img src=i.png>"}</a>' for url, text in pairs)


def body_of(key, voice="tibetan", subject=None):
    return texts.paragraphs(random.Random(key), voice, subject)


def article(key, voice="tibetan", *, links=(), subject=None, head="", extra=""):
    text = "".join(f"<p>{paragraph}</p>" for paragraph in body_of(key, voice, subject))
    return f"<meta charset=utf-8>{head}<article>{text}{extra}</article><nav><ul>{anchors(links)}</ul></nav>"


def index(links, voice="tibetan", *, head=""):
    """A list page whose own links say what language it is in."""
    rng = random.Random(str(links))
    filler = [("#", texts.sentence(rng, voice)) for _ in range(6)]
    return f"<meta charset=utf-8>{head}<ul>{anchors([*links, *filler])}</ul>"


def headline(key, voice="tibetan", subject=None):
    return texts.sentence(random.Random(key), voice, subject)


class Web:
    """`pages` maps a URL to HTML, a `Reply`, or a function of the request's headers that gives either."""

    def __init__(self, folder):
        self.folder = folder
        self.pages = {}
        self.otherwise = lambda url: Reply(status=404)
        self.log = []
        self.url = ""

    def answer(self, url, headers):
        self.log.append((time.monotonic(), url, headers))
        page = self.pages[url] if url in self.pages else self.otherwise(url)
        page = page(headers) if callable(page) else page
        return Reply(page.encode()) if isinstance(page, str) else page

    def add_site(self, root, size=3, voice="tibetan", links=()):
        """A home page and its articles, whose URLs are returned."""
        addresses = [f"{root}{number}.html" for number in range(size)]
        self.pages[root] = index([*((url, headline(url, voice)) for url in addresses), *links], voice)
        self.pages |= {url: article(url, voice, links=[root]) for url in addresses}
        return addresses

    @property
    def fetched(self):
        return [url for _, url, _ in self.log if not url.endswith("/robots.txt")]

    def times(self, prefix):
        return [moment for moment, url, _ in self.log if url.startswith(prefix)]

    def crawl(self, *seeds, delay=0, max_pages=None, max_time=60, network=None, **options):
        limits = Limits(delay=delay, max_pages=max_pages, max_time=max_time)
        with Collection.open(self.folder, write=True) as collection:
            return crawl(collection, seeds, network=network or Network(proxy=self.url), limits=limits, **options)

    def documents(self, **selection):
        with Collection.open(self.folder) as collection:
            return {found.url: found for found in collection.corpus.documents(Selection(duplicates=True, **selection))}

    def sites(self):
        with Collection.open(self.folder) as collection:
            return [site.url for site in collection.corpus.sites()]

    def fate(self, url):
        from inkherd.maintain.status import fate_of

        with Collection.open(self.folder) as collection:
            return fate_of(collection, url)

    def command(self, *words):
        return [*INKHERD, "crawl", "-c", str(self.folder), "--proxy", self.url, "--delay", "0", *words]


INKHERD = [sys.executable, "-m", "inkherd"]


def inkherd(*words, **options):
    """Run the real command."""
    return subprocess.run([*INKHERD, *map(str, words)], capture_output=True, encoding="utf-8", check=False, **options)


def redirect(target, status=302):
    return Reply(status=status, headers={"Location": target})


def robots(text):
    return Reply(text.encode(), headers={"Content-Type": "text/plain"})
