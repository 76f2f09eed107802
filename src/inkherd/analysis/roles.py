"""What a box is for, as far as its tag and its names tell."""

import re
from enum import Enum
from functools import lru_cache

from inkherd.analysis.html import Element


class Role(Enum):
    PLAIN = "plain"
    STORY = "story"
    """Named as the text of an article."""
    LEAD = "lead"
    """Named as what may stand between a headline and its text: a header, a teaser. Anywhere else, furniture."""
    FURNITURE = "furniture"
    """Named as something around the text. Wrappers of a whole page often have such names too."""
    APART = "apart"
    """Readers' comments, footers and notices: often long, and never the text."""


_TAGS = {
    **dict.fromkeys(("nav", "aside", "menu", "address", "marquee", "figcaption"), Role.FURNITURE),
    **dict.fromkeys(("footer", "dialog"), Role.APART),
    "header": Role.LEAD,
    "article": Role.STORY,
}


def _words(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(words.split())})\b")


# The short ones that are no English words are pinyin, as Chinese sites name their boxes.
_APART = _words(r"""
    \w*comments? comment(?!ar)\w+ disqus\w* respond repl(?:y|ies) pinglun liuyan guestbook
    \w*footer\w* foot copyright\w* colophon contentinfo banquan dibu
    \w*cookie\w* consent\w* gdpr privacy disclaimer modal popup overlay dialog
""")
_FURNITURE = _words(r"""
    nav\w* \w+nav \w*navigation \w*menus? menu\w+ daohang \w*crumbs? pag(?:er|ing|ination) pages fenye prev\w* next
    side sidebar\w* \w+sidebar aside complementary widgets? toolbar tools? toc
    masthead banner logo slogan tagline topbar
    related\w* similar recommend\w* popular trending more readmore xiangguan tuijian links friend\w* yqlj
    shar(?:e|ing)\w* \w+share social\w* fenxiang follow likes? rating vote print feedback
    ads? advert\w* sponsor\w* promo\w* cta newsletter\w* subscri\w+ signup login search\w* donat\w+ paywall
    meta \w+meta metadata byline authors? author\w+ bio date timestamp tags? categories credits?
    \w*caption\w* contact button btn
""")
_LEAD = _words(r"header teasers?")
_STORY = _words(r"""
    (?:article|entry|post|story|news|blog|detail|main)\s?(?:body|content|text|txt|con) zoom zhengwen mw\sparser\soutput
""")
# Such classes tell a state or a subject, not what the box is: `has-sidebar`, `category-social`.
_NOT_A_NAME = re.compile(r"\S*(?<![a-z])(?:has|no|not|with|without|is)[-_]\S*|(?<!\S)(?:tag|category|field)-\S*")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")


def role_of(element: Element, tag: str) -> Role:
    if tag in _TAGS:
        return _TAGS[tag]
    if not element.attrs or tag in ("body", "main"):
        return Role.PLAIN
    attr = element.attr
    return _named(f"{attr('class', '')} {attr('id', '')} {attr('role', '')} {attr('itemprop', '')}"[:300])


@lru_cache(maxsize=1 << 12)
def _named(names: str) -> Role:
    words = " ".join(_WORD.findall(_NOT_A_NAME.sub("", names))).lower()
    if _APART.search(words):
        return Role.APART
    if _FURNITURE.search(words) or "hidden" in names.split():
        return Role.FURNITURE
    if _LEAD.search(words):
        return Role.LEAD
    return Role.STORY if _STORY.search(words) else Role.PLAIN
