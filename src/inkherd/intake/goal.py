"""Which pages a run keeps."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from inkherd import languages
from inkherd.errors import InkherdError, unknown
from inkherd.model import Page
from inkherd.topics import Classifier


@dataclass(frozen=True, slots=True)
class Goal:
    languages: tuple[str, ...]
    topics: tuple[str, ...] = ()

    @classmethod
    def of(cls, names: Iterable[str] = (), topics: Iterable[str] = (), classifier: Classifier | None = None) -> Self:
        """From names as a user types them. With subjects, only the languages whose model knows one remain."""
        tags = sorted(language.tag for language in languages.choose(names))
        if not (asked := list(topics)):
            return cls(tuple(tags))
        subjects = {tag: (classifier or Classifier()).subjects(tag) for tag in tags}
        known = {subject.casefold(): subject for group in subjects.values() for subject in group}
        if not known:
            raise InkherdError(f"No subject model reads {', '.join(tags)}: make one with `inkherd topics train`.")
        if strange := [topic for topic in asked if topic.casefold() not in known]:
            raise unknown("subject", strange[0], sorted(known.values()))
        chosen = {known[topic.casefold()] for topic in asked}
        return cls(tuple(tag for tag in tags if chosen & set(subjects[tag])), tuple(sorted(chosen)))

    def why_not(self, page: Page) -> str | None:
        """The reason that a page is not kept, or None if it is. Home and list pages are kept for the directory."""
        if page.refusal:
            return page.refusal
        if page.kind in ("entrance", "listing"):
            return page.kind
        if page.language not in self.languages:
            return "unsure-language" if page.unsure and not page.language else "other-language"
        if self.topics and page.kind == "article" and set(self.topics).isdisjoint(page.topics):
            return "other-subject"
        return None
