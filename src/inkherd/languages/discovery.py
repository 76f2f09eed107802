"""What each language's folder holds for discovery: `discovery.toml`, and the starter list in `seeds.txt`."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from inkherd.languages import Language


@dataclass(frozen=True)
class Shipped:
    queries: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By encoding, best first."""
    wikipedia: str | None = None
    wikipedia_in_script: bool = True
    """If it is not, few of its links lead to the script, and only those whose address suggests it are tried."""


def shipped(language: Language) -> Shipped:
    return Shipped(**tomllib.loads(_text(language, "discovery.toml")))


def starter_sites(language: Language) -> list[str]:
    return _text(language, "seeds.txt").split()


def _text(language: Language, name: str) -> str:
    return file.read_text("utf-8") if (file := language.file(name)).exists() else ""
