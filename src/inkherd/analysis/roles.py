"""What a box is for, as far as its tag and its names tell."""

import re
from enum import IntEnum
from functools import lru_cache

from inkherd.analysis.html import Element


class Role(IntEnum):
    """Where names disagree, the later role counts."""

    PLAIN = 0
    STORY = 1
    """Named as the text of an article."""
    LEAD = 2
    """Named as what may stand between a headline and its text: a header, a teaser. Anywhere else, furniture."""
    FURNITURE = 3
    """Named as something around the text. Wrappers of a whole page often have such names too."""
    APART = 4
    """Readers' comments, footers and notices: often long, and never the text."""


_TAGS = {
    **dict.fromkeys(("nav", "aside", "menu", "address", "marquee", "figcaption"), Role.FURNITURE),
    **dict.fromkeys(("footer", "dialog"), Role.APART),
    "header": Role.LEAD,
    "article": Role.STORY,
}
# A heading's id is made from its words.
_NAMELESS = frozenset({"body", "main", "h1", "h2", "h3", "h4", "h5", "h6"})


def _words(words: str) -> re.Pattern[str]:
    return re.compile("|".join(words.split()))


# The short ones that are no English words are pinyin, as Chinese sites name their boxes.
_APART = _words(r"""
    \w*comments? comment(?!ar)\w+ disqus\w* respond repl(?:y|ies) pinglun liuyan guestbook
    \w*footer\w* foot copyright\w* colophon contentinfo tail banquan dibu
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
_STORY = re.compile(r"(?:article|entry|post|story|news|detail)[-_]{0,2}(?:body|con|te?xt)|\bzoom\b|zhengwen|mw-parser")
# Such classes tell a state or a subject, not what the box is: `has-sidebar`, `category-social`.
_NOT_A_NAME = re.compile(r"(?<![a-z])(?:has|no|not|with|without|is|above|before|after)[-_]|^(?:tag|category|field)-")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")


def role_of(element: Element, tag: str) -> Role:
    if tag in _TAGS:
        return _TAGS[tag]
    if tag in _NAMELESS or not (count := len(element.attrs)):
        return Role.PLAIN
    attr = element.attr
    names = attr("class") or ""
    if count > 1 or not names:
        names = f"{names} {attr('id', '')} {attr('role', '')} {attr('itemprop', '')}"
    return _role_of_names(names[:300])


@lru_cache(maxsize=1 << 12)
def _role_of_names(names: str) -> Role:
    return max(map(_role_of_name, names.split()), default=Role.PLAIN)


@lru_cache(maxsize=1 << 13)
def _role_of_name(name: str) -> Role:
    if name == "hidden":
        return Role.FURNITURE
    role = max(map(_role_of_word, _WORD.findall(name)), default=Role.PLAIN) or (
        Role.STORY if _STORY.search(name.lower()) else Role.PLAIN
    )
    return Role.PLAIN if role and _NOT_A_NAME.search(name) else role


@lru_cache(maxsize=1 << 13)
def _role_of_word(word: str) -> Role:
    for words, role in ((_APART, Role.APART), (_FURNITURE, Role.FURNITURE), (_LEAD, Role.LEAD)):
        if words.fullmatch(word.lower()):
            return role
    return Role.PLAIN
