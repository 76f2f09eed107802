"""The crawl strategy of discovery: on to other sites, after a few pages of each."""

import re
from collections.abc import Iterator, Sequence

from inkherd import languages, urls
from inkherd.analysis import Settings
from inkherd.crawl.harvest import LEVEL_PROMISES
from inkherd.crawl.steering import HEADLINE_LENGTH, BestFirst
from inkherd.intake import Goal
from inkherd.languages.reading import language_of_snippet
from inkherd.model import Link, Page
from inkherd.store import scouting
from inkherd.store.database import Database
from inkherd.store.links import Lead, Queued
from inkherd.store.revisits import LEFT_OVER

PAGES_PER_SITE = 5
OUTWARD = 0.45
"""The most that a link promises. Hits, and the roots above them, promise more."""
FIRST_SAMPLE = 0.44
"""Before further sites: to the crawler, a platform whose home pages lead to no article is a trap."""
SEED = 0.42
LINKS_PAGE = 0.32
SAMPLE = 0.045
ROOTLESS_SHARES = 4
"""A host whose pages in the language have no common front page gets what this many sites would."""
_LINKS_TEXT = re.compile("友情|链接|鏈接|連結|网址|網址|links")
_LINKS_PATH = re.compile(r"/(?:friend_?|f)?(?:links?|yqlj|daohang|blogroll)(?:/|\.\w+)?$", re.IGNORECASE)


class Scout:
    """Links that it passes over are queued too, with too little promise for discovery, so that a crawl has them."""

    name = "discover"
    learns = False

    def __init__(self, database: Database, goal: Goal, settings: Settings, pages_per_site: int) -> None:
        self._db = database
        self._tags = goal.languages
        self._share = pages_per_site
        self._judge = BestFirst(goal, settings)
        self.revisits: set[str] = set()
        """Pages to fetch again for new links, though their sites have had their share."""

    def leads(self, page: Page, links: Sequence[Link], source: Queued) -> Iterator[Lead]:
        host, inner, outer = urls.host_of(page.url), [], set[str]()
        listings = {link.url for link in links if link.kind == "listing"}
        for lead in sorted(self._judge.leads(page, links, source), key=lambda lead: -lead.promise):
            target = urls.host_of(lead.url)
            if lead.promise <= LEFT_OVER or lead.url in listings:
                yield _left_over(lead)
            elif target == host and page.language in self._tags:
                inner.append(lead)
            elif target in outer and lead.promise < 0.2:  # One plain link to a host tells as much as many.
                yield _left_over(lead)
            else:
                outer.add(target)
                yield lead._replace(promise=max(OUTWARD * lead.promise, SAMPLE))
        if inner:
            yield from self._within_site(page, links, inner)

    def hint(self, url: str) -> bool:
        """Whether the address alone suggests a wanted language."""
        return bool(self._judge.hint(Link(url), near=False))

    def wants(self, link: Queued) -> bool:
        """Whether the URL's site has yet to get its share. A page of links may come on top of it."""
        if link.url in self.revisits or link.found_by == "seed" or link.redirects:
            return True
        root, front = self._root_of(link.url), urls.front_of(link.url)
        if root and front and front != root and (link.distance or link.promise in LEVEL_PROMISES):
            return False  # The root is found: the levels beneath it need no test.
        if root:
            return self._has_room(root, self._share + 2 * (link.promise == LINKS_PAGE))
        from_outside = link.found_by is not None
        return self._has_room(urls.directory_of(link.url), self._share) and bool(
            front or from_outside or self._has_room(urls.home_of(link.url), ROOTLESS_SHARES * self._share)
        )

    def _within_site(self, page: Page, links: Sequence[Link], leads: Sequence[Lead]) -> Iterator[Lead]:
        root = self._root_of(page.url)
        leading_out = {link.url for link in links if self._leads_out(link, page)}
        has_article = scouting.has_article_under(self._db, root or urls.directory_of(page.url))
        samples = [SAMPLE if has_article else FIRST_SAMPLE, *[SAMPLE] * (self._share - 2)]
        if root and not self._has_room(root, self._share):
            samples.clear()
        for lead in leads:
            if lead.url in leading_out:
                yield lead._replace(promise=LINKS_PAGE)
            elif root and not lead.url.startswith(root) and urls.front_of(lead.url):
                # A neighbour on a shared host, or the portal around the site.
                yield lead._replace(promise=OUTWARD * lead.promise / 2)
            elif samples and not scouting.was_visited(self._db, lead.url):
                yield lead._replace(promise=samples.pop(0))
            else:
                yield _left_over(lead)

    def _leads_out(self, link: Link, page: Page) -> bool:
        """Whether it looks like the site's page of links, or its edition in another wanted language."""
        if _LINKS_PATH.search(link.url):
            return True
        if len(text := link.text.lower()) >= HEADLINE_LENGTH:
            return False
        others = [languages.known()[tag] for tag in self._tags if tag != page.language]
        return bool(_LINKS_TEXT.search(text)) or any(
            language_of_snippet(text) == other.tag or any(word in text for word in other.link_words) for other in others
        )

    def _root_of(self, url: str) -> str | None:
        """The highest level above a URL that has proved to be in a wanted language."""
        return next(
            (level for level in urls.directories(url) if scouting.is_in_language(self._db, level, self._tags)), None
        )

    def _has_room(self, prefix: str, share: int) -> bool:
        return scouting.visits_under(self._db, prefix, most=share) < share


def _left_over(lead: Lead) -> Lead:
    return lead._replace(promise=LEFT_OVER * lead.promise)
