"""A collection filled directly, with no network."""

import random
from itertools import product

import pytest

from inkherd.model import Capture, Page
from inkherd.store import Collection

NOON = 1_709_294_400.0  # 2024-03-01
SYLLABLES = list(map("".join, product("ཀཁགངཅཆཇཉཏཐདནཔཕབམ", ["", *"ིེོུ"], ["", *"གངདནམལ"])))
WORDS = list(map("".join, product("ᠨᠪᠮᠯᠰᠴᠵᠷ", "ᠠᠢᠤ", "ᠨᠪᠮᠯᠰᠷ", "ᠠᠢᠤ")))


class Shelf:
    """A collection to fill with articles. Each has a text of its own unless it is given one."""

    def __init__(self, folder):
        self.folder = folder
        self._rng = random.Random(1)

    def prose(self, language="bo"):
        gap, units = ("་", SYLLABLES) if language == "bo" else (" ", WORDS)
        return "\n".join(gap.join(self._rng.choices(units, k=20)) for _ in range(3))

    def add(self, url, *, language="bo", kind="article", encoding="unicode", confidence=1.0, capture=None, **fields):
        fields.setdefault("text", self.prose(language))
        page = Page(url, kind, language, encoding, confidence, **fields)
        with Collection.open(self.folder, write=True) as collection:
            collection.pages.put(capture or Capture(url, f"<p>{page.text}".encode(), NOON), page)
        return page

    def open(self):
        return Collection.open(self.folder)


@pytest.fixture
def shelf(tmp_path):
    return Shelf(tmp_path / "collection")
