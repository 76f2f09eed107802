"""Make sentences and articles from the demo's phrases."""

import random
import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal

Voice = Literal["mongolian", "menksoft", "tibetan", "dzongkha", "chinese"]
_SUFFIX_JOINER = "\N{NARROW NO-BREAK SPACE}"
_MENKSOFT_FULL_STOP = "\ue237"


@cache
def phrases() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("phrases.toml").read_text("utf-8"))


def typed(text: str, voice: Voice) -> str:
    """The text as a site in this voice encodes it."""
    if voice != "menksoft":
        return text
    glyphs = re.sub("[ᠠ-ᡂ]+", lambda word: phrases()["menksoft"][word[0]], text)
    return glyphs.replace(_SUFFIX_JOINER, " ").replace("᠃", _MENKSOFT_FULL_STOP)


def sentence(rng: random.Random, voice: Voice, subject: str | None = None) -> str:
    if voice in ("chinese", "dzongkha"):
        return str(rng.choice(phrases()["decoys"][voice]))
    if voice == "tibetan":
        subjects = phrases()["tibetan"]["subjects"]
        parts = phrases()["tibetan"] | subjects[subject or rng.choice(list(subjects))]
        return "".join(rng.choice(parts[slot]) for slot in ("when", "where", "who", "what"))
    words = " ".join(rng.choice(phrases()["mongolian"][slot]) for slot in ("when", "who", "where", "what"))
    return typed(words + "᠃", voice)


def paragraphs(rng: random.Random, voice: Voice, subject: str | None = None, *, count: int = 3) -> list[str]:
    return [" ".join(sentence(rng, voice, subject) for _ in range(rng.randint(2, 3))) for _ in range(count)]
