"""The interface's own words, in the reader's language.

Templates hold the English. A file in words/ maps it, and codes such as `menksoft`, to what one language shows.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from flask import g, request
from werkzeug import Response

from inkherd import languages

INTERFACES = {"en": "English", "zh": "中文"}
_COOKIE = "inkherd-ui"
_YEAR = 365 * 24 * 3600


@cache
def catalogue(interface: str) -> Mapping[str, str]:
    words: dict[str, str] = json.loads((Path(__file__).with_name("words") / f"{interface}.json").read_text("utf-8"))
    for tag, language in languages.known().items():
        words[tag] = language.chinese_name if interface == "zh" else language.name
    return words


def interface() -> str:
    """What the reader has just chosen, or chose before, or else what the browser asks for."""
    if "interface" not in g:
        accepted = (tag.partition("-")[0].lower() for tag in request.accept_languages.values())
        wishes = (request.args.get("ui"), request.cookies.get(_COOKIE), *accepted, "en")
        g.interface = next(wish for wish in wishes if wish in INTERFACES)
    return str(g.interface)


def remember_choice(response: Response) -> Response:
    if request.args.get("ui") in INTERFACES:
        response.set_cookie(_COOKIE, request.args["ui"], max_age=_YEAR, httponly=True, samesite="Lax")
    return response


def say(english: str, **values: object) -> str:
    """Plain text. `one|many` are chosen by the value `n`, and whole numbers get separators."""
    phrase = catalogue(interface()).get(english, english)
    if not values:
        return phrase
    forms = phrase.split("|")
    shown = {name: f"{value:,}" if isinstance(value, int) else value for name, value in values.items()}
    return forms[0 if values.get("n") == 1 else -1].format(**shown)
