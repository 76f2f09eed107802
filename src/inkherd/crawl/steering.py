"""Is this link promising? A strategy gives each of a page's links the chance that fetching it pays."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from statistics import fmean
from typing import Protocol

from inkherd import languages, urls
from inkherd.analysis import Settings
from inkherd.crawl.patterns import worth_of
from inkherd.intake import Goal
from inkherd.languages.reading import convert, language_of_snippet
from inkherd.model import Link, Page
from inkherd.store.links import Lead, Queued

LONGEST_TUNNEL = 3
"""Pages in other languages that may lie between two of ours."""
HEADLINE_LENGTH = 20
UNKNOWN_SECTION = 0.2
"""The chance that a list without headlines, such as a sitemap or a menu of pictures, leads to a wanted subject."""
_DIRECTORY_WORDS = re.compile("导航|導航|大全|网址|網址|链接|鏈接|連結|links|directory")
_NEXT_PAGE = re.compile(r"\W*(?:[下后後]一?[页頁]|next(?: page)?)\W*|[>»›→]+", re.IGNORECASE)


class Strategy(Protocol):
    name: str
    """A collection that was crawled under another name has its queue scored afresh."""
    learns: bool
    """Whether what hosts and URL patterns have yielded changes the order."""

    def leads(self, page: Page, links: Sequence[Link], source: Queued) -> Iterator[Lead]:
        """`links` are those of the page that may be new. Frames and redirects are followed by the crawler itself."""


class BreadthFirst:
    """The first paper's search: in order of distance from the seeds, through pages in the language."""

    name = "breadth"
    learns = False

    def __init__(self, goal: Goal, _settings: Settings) -> None:
        self._goal = goal

    def leads(self, page: Page, links: Sequence[Link], source: Queued) -> Iterator[Lead]:
        if page.language in self._goal.languages or page.kind == "listing" or source.found_by == "seed":
            # The promise at depth n is 1 / (1 + n).
            promise = source.promise / (1 + source.promise)
            yield from (Lead(link.url, promise) for link in links if worth_of(link.url))


class BestFirst:
    """Judges a link by its page, its anchor's script and words, and its URL."""

    name = "best"
    learns = True

    def __init__(self, goal: Goal, settings: Settings) -> None:
        self._goal = goal
        self._settings = settings
        wanted = [languages.known()[tag] for tag in goal.languages]
        self._link_words = _any_of([word for language in wanted for word in language.link_words], "{}")
        self._url_words = _any_of([word for language in wanted for word in language.url_words], "[/.=]{}(?:[/.&]|$)")
        self._relevance = lru_cache(maxsize=1 << 14)(self._relevance_of)

    def leads(self, page: Page, links: Sequence[Link], source: Queued) -> Iterator[Lead]:
        host = urls.host_of(page.url)
        ours = page.language in self._goal.languages
        distance = 0 if ours else source.distance + 1
        if distance > LONGEST_TUNNEL:
            return
        promise = self._from_ours(page) if ours or page.kind == "listing" else self._from_other(page, source)
        for link in links:
            near = urls.host_of(link.url) == host
            if not (value := promise(link, near)) or not (worth := worth_of(link.url)):
                continue
            if page.kind == "listing" != link.kind:
                yield Lead(link.url, value * worth)
            elif distance and near and _NEXT_PAGE.fullmatch(link.text):
                # A list of pictures or Chinese headlines may lead to our articles, and its pages are all one step.
                yield Lead(link.url, value * worth, source.distance)
            else:
                yield Lead(link.url, value * worth, distance)

    def hint(self, link: Link, *, near: bool) -> float:
        """How plainly a link on any page says that it leads to a wanted language; 0 if it does not."""
        if language_of_snippet(link.text) in self._goal.languages:
            return 0.7
        if self._link_words(link.text.lower()):
            return 0.8 if len(link.text) < HEADLINE_LENGTH else 0.1
        # A host's own name says nothing of one page on it rather than another.
        address = (
            link.url[link.url.index("/", 8) :] if near else link.url[link.url.index("/") :].replace(".mn/", "/", 1)
        )
        return 0.4 if self._url_words(address.lower()) else 0.0

    def _from_other(self, page: Page, source: Queued) -> Callable[[Link, bool], float]:
        """Out of a page in another language, only a hint goes far. A directory of sites vouches for its entries."""
        is_directory = self._link_words(page.title.lower()) or source.found_by == "seed"
        may_wander = source.distance == 0 or source.found_by == "seed"

        def promise(link: Link, near: bool) -> float:
            if hint := self.hint(link, near=near):
                return hint
            if is_directory and not near:
                return 0.3
            if not may_wander or link.kind == "listing":
                return 0.0
            if near:
                return 0.05 if _DIRECTORY_WORDS.search(link.text.lower()) else 0.005
            return 0.01 if urls.front_of(link.url) else 0.0

        return promise

    def _from_ours(self, page: Page) -> Callable[[Link, bool], float]:
        on_topic = self._by_subject(page) if self._goal.topics else None

        def promise(link: Link, near: bool) -> float:
            if not near:
                value = self.hint(link, near=False) or (0.25 if urls.front_of(link.url) else 0.1)
                return value / 2 if on_topic else value
            if link.kind == "listing":
                return 0.1 if on_topic else 0.5
            if on_topic:
                return on_topic(link)
            if language_of_snippet(link.text) in self._goal.languages:
                return 0.9 if len(link.text) >= HEADLINE_LENGTH else 0.7
            # Words in another script usually lead out of the language; numbers, arrows and pictures turn pages.
            return 0.3 if link.text[:1].isalpha() else 0.6

        return promise

    def _by_subject(self, page: Page) -> Callable[[Link], float]:
        """A list's headlines together say more than any one of them, and speak for its next page too."""
        headlines = [self._relevance(link.text) for link in page.links if len(link.text) >= HEADLINE_LENGTH]
        scores = [score for score in headlines if score is not None]
        section = 0.0 if page.kind == "article" else fmean(scores or [UNKNOWN_SECTION])

        def promise(link: Link) -> float:
            score = self._relevance(link.text)
            if score is None:
                return 0.02 + 0.9 * section
            if len(link.text) < HEADLINE_LENGTH:
                return 0.08 + 0.85 * score
            return 0.01 + 0.9 * max(score, (score + 2 * section * section) / 2)

        return promise

    def _relevance_of(self, text: str) -> float | None:
        if not (tag := language_of_snippet(text)) or tag not in self._goal.languages:
            return None
        return self._settings.classifier.relevance(convert(text, tables=self._settings.tables), tag, self._goal.topics)


def _any_of(words: Sequence[str], frame: str) -> Callable[[str], object]:
    return re.compile(frame.format(f"(?:{'|'.join(map(re.escape, words))})") if words else "(?!)").search


STRATEGIES: dict[str, Callable[[Goal, Settings], Strategy]] = {"best": BestFirst, "breadth": BreadthFirst}
