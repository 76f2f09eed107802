"""A small made-up web: sites in both scripts, decoys, a calendar trap and a search engine."""

import json
import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from urllib.parse import parse_qs, urlsplit

from inkherd.demo.server import Reply
from inkherd.demo.texts import Voice, paragraphs, phrases, sentence, typed

Anchor = tuple[str, str]
PORTAL = "http://www.city-portal.test/"
SEED = "http://www.soyol.test/"
_ICONS = "".join(f'<i class="material-icons">{chr(code)}</i>' for code in range(0xE270, 0xE2A0))


@dataclass(frozen=True)
class MadeUpSite:
    root: str
    voice: Voice
    friends: Sequence[Anchor] = ()
    charset: str = "utf-8"


SITES = (
    MadeUpSite(
        SEED, "mongolian", [("http://www.nutug.test/", "友情链接"), (PORTAL, "市政府"), ("/diary?week=1", "📅")]
    ),
    MadeUpSite("http://www.nutug.test/", "menksoft", [("http://www.icon-shop.test/", "商城")], "gb18030"),
    MadeUpSite(PORTAL, "chinese", [(PORTAL + "mgl/", "蒙古文版"), ("http://tb.city-portal.test/", "藏文版")]),
    MadeUpSite(PORTAL + "mgl/", "menksoft", [(PORTAL, "中文版")]),
    MadeUpSite("http://tb.city-portal.test/", "tibetan", [("http://www.shesrig.test/", "友情链接")]),
    MadeUpSite("http://www.shesrig.test/", "tibetan", [("http://www.druk-news.test/", "འབྲུག")]),
    MadeUpSite("http://www.druk-news.test/", "dzongkha"),
    MadeUpSite("http://www.icon-shop.test/", "chinese"),
    MadeUpSite("http://bagsi.blogs.test/", "mongolian"),  # Nothing links here: only a search finds it.
)


class MadeUpWeb:
    def __init__(self, sites: Sequence[MadeUpSite] = SITES, *, articles_per_section: int = 5, seed: int = 1) -> None:
        self._rng = random.Random(seed)
        self.pages: dict[str, bytes] = {}
        self.articles: dict[str, list[str]] = {}
        """Each article's paragraphs, by URL."""
        self._first_in_unicode: list[str] = []
        for number, site in enumerate(sites):
            self._add_site(site, number, articles_per_section)

    def answer(self, url: str, _headers: Mapping[str, str]) -> Reply:
        address = urlsplit(url)
        if address.hostname == "127.0.0.1":
            return self._search_engine(address.path, parse_qs(address.query))
        if address.path == "/robots.txt":
            return Reply(b"User-agent: *\nDisallow: /private/\n", headers={"Content-Type": "text/plain"})
        if week := re.search(r"/diary\?week=(-?\d+)$", url):
            return Reply(_anchors([(f"?week={int(week[1]) + step}", "→") for step in (-1, 1)]).encode())
        return Reply(self.pages[url]) if url in self.pages else Reply(b"Not found", 404)

    def _add_site(self, site: MadeUpSite, number: int, size: int) -> None:
        name, sections = _names(site.voice, number)
        menu = [(site.root, name), *((f"{site.root}{folder}/", label) for folder, label in sections.items())]
        filing = f"{'青' if site.voice == 'tibetan' else '蒙'}ICP备{19000101 + 37 * number}号"

        def publish(url: str, title: str, content: str) -> None:
            self.pages[url] = (
                f'<!DOCTYPE html><meta charset="{site.charset}"><title>{escape(title)}</title>'
                f"<header>{_anchors(menu)}</header><div>{content}{_ICONS if 'icon' in url else ''}</div>"
                f'<footer>{_anchors(site.friends)}<p>{filing} <a href="/private/staff">管理</a></p></footer>'
            ).encode(site.charset)

        newest: list[Anchor] = []
        for folder, label in sections.items():
            subject, listed = folder if site.voice == "tibetan" else None, []
            for index in range(size):
                url, title = f"{site.root}{folder}/{101 + index}.html", sentence(self._rng, site.voice, subject)
                self.articles[url] = self._body(site.voice, subject, first=not newest and not index)
                date = f"<time>2026-{1 + index % 12:02}-{1 + (7 * index + number) % 28:02}</time>"
                text = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in self.articles[url])
                publish(url, title, f"<article><h1>{escape(title)}</h1>{date}{text}</article>")
                listed.append((url, title))
            publish(f"{site.root}{folder}/", label, _anchors(listed))
            newest += listed[:2]
        publish(site.root, name, _anchors(newest))

    def _body(self, voice: Voice, subject: str | None, *, first: bool) -> list[str]:
        """Each Menksoft site opens by reposting the first Unicode article, in its own encoding."""
        if first and voice == "menksoft" and self._first_in_unicode:
            return [typed(paragraph, voice) for paragraph in self._first_in_unicode]
        body = paragraphs(self._rng, voice, subject)
        if voice == "mongolian" and not self._first_in_unicode:
            self._first_in_unicode = body
        return body

    def _search_engine(self, path: str, query: Mapping[str, list[str]]) -> Reply:
        """It speaks as SearXNG does."""
        reply: dict[str, object] = {"engines": [{"name": "google", "enabled": True, "paging": True}]}
        if path == "/search":
            words, page = query["q"][0].replace('"', " ").split(), int(query.get("pageno", ["1"])[0])
            found = [url for url, body in self.articles.items() if all(word in " ".join(body) for word in words)]
            results = [{"url": url, "title": "", "engine": "google", "engines": ["google"]} for url in found[::-3]]
            reply = {"results": results[10 * (page - 1) : 10 * page], "unresponsive_engines": []}
        return Reply(json.dumps(reply).encode(), headers={"Content-Type": "application/json"})


def _names(voice: Voice, number: int) -> tuple[str, dict[str, str]]:
    """A site's name, and its sections' folders and labels."""
    if voice in ("chinese", "dzongkha"):
        return ("城市门户", {"news": "新闻"}) if voice == "chinese" else ("འབྲུག་གི་གནས་ཚུལ་ཚུ", {"news": "གནས་ཚུལ་ཚུ"})
    words = phrases()["tibetan" if voice == "tibetan" else "mongolian"]
    name = typed(words["names"][number % len(words["names"])], voice)
    if voice == "tibetan":
        return name, {subject: parts["name"] for subject, parts in words["subjects"].items()}
    labels = (typed(label, voice) for label in words["sections"])
    return name, dict(zip(("news", "culture", "history"), labels, strict=True))


def _anchors(anchors: Sequence[Anchor]) -> str:
    return "<ul>" + "".join(f'<li><a href="{escape(url)}">{escape(text)}</a>' for url, text in anchors) + "</ul>"
