"""Signs that a page is not for us: robots directives, login walls and CAPTCHAs."""

import re

from inkherd.analysis.html import Document
from inkherd.analysis.main_text import MainText
from inkherd.analysis.outline import Outline

ROBOT_NAMES = ("robots", "inkherd")

_DIRECTIVES_WITH_VALUES = ("max-snippet", "max-image-preview", "max-video-preview", "unavailable_after")
# A wall has little to read and few ways on; one that names itself may stand among its site's menus.
_WALL_TEXT = 600
_WALL_LINKS = 8
_PROMPT = 200
_LOGIN_WORDS = re.compile(
    r"\b(?:log ?[io]n|sign ?in)\b|登[录陆錄入]|身份认证|нэвтрэх|ནང་འཛུལ|ཐོ་འཇུག|ᠨᠡᠪᠲᠡᠷᠡ", re.IGNORECASE
)
_CAPTCHA_WORDS = re.compile(
    r"captcha|just a moment|attention required|(?:are you|not) a robot|(?:you are|you're) (?:a )?human"
    r"|(?:安全|人机|访问|滑动|滑块)验证|验证码",
    re.IGNORECASE,
)
_CAPTCHA_PARTS = (
    ":is([class*=captcha i], [id*=captcha i], [src*=captcha i], [name*=captcha i], [class*=geetest], .cf-turnstile,"
    " [id^=challenge-], [src*=challenge-platform], input[name*=verify i], input[name*=code i])"
)
_CHALLENGES = "form :is([src*=captcha i], [name*=captcha i]), .g-recaptcha, .h-captcha, .cf-turnstile"


def robots_directives(*values: str) -> set[str]:
    """The directives meant for us in X-Robots-Tag headers and meta robots contents. `none` is spelt out."""
    directives: set[str] = set()
    for line in "\n".join(values).lower().splitlines():
        for_us = True
        for part in line.split(","):
            name, colon, rest = part.partition(":")
            if colon and name.strip() not in _DIRECTIVES_WITH_VALUES and " " not in name.strip():
                for_us, name = name.strip() in ROBOT_NAMES, rest
            if for_us:
                directives.update(name.replace(";", " ").split())
    return directives | {"noindex", "nofollow"} if "none" in directives else directives


def wall(document: Document, outline: Outline, title: str, main: MainText | None) -> str | None:
    """`login` or `captcha` if the page is little more than that. A box in a corner of a real page is no wall."""
    if sum(map(len, outline.lines)) - sum(outline.linked) > _WALL_TEXT:
        return None
    headings = [line for line, box in zip(outline.lines, outline.owners, strict=True) if box.tag in ("h1", "h2")]
    name = " ".join([title, *headings[:1]])
    text = sum(len(outline.lines[number]) for number in main.numbers) if main else 0
    bare = text <= _PROMPT and len(document.select("a[href]")) <= _WALL_LINKS
    if (bare or _LOGIN_WORDS.search(name)) and document.select_one("input[type=password i]"):
        return "login"
    named = _CAPTCHA_WORDS.search(name) or (bare and _CAPTCHA_WORDS.search(" ".join(outline.lines)))
    if (named and document.select_one(_CAPTCHA_PARTS)) or (bare and document.select_one(_CHALLENGES)):
        return "captcha"
    return None
