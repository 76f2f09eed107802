"""Turn a selection as a person types it into the one that the store understands, or say what is wrong with it."""

import re
from calendar import monthrange
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from inkherd import languages, urls
from inkherd.errors import InkherdError
from inkherd.model import Selection
from inkherd.store import Collection

_DAY = re.compile(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?|(\d\d)(\d\d))?")


def resolve(collection: Collection, selection: Selection) -> Selection:
    if not 0 <= selection.min_confidence <= 1:
        raise InkherdError("The least confidence is a share, from 0 to 1.")
    since, until = _day(selection.since, last=False), _day(selection.until, last=True)
    if since and until and since > until:
        raise InkherdError(f"No day is both since {since} and until {until}.")
    tags = tuple(dict.fromkeys(languages.find(name).tag for name in selection.languages))
    roots = [site.url for site in collection.corpus.sites()] if selection.sites else []
    sites = tuple(dict.fromkeys(root for typed in selection.sites for root in _roots_meant(typed, roots)))
    topics = _subjects(collection, selection.topics) if selection.topics else ()
    return replace(selection, languages=tags, topics=topics, sites=sites, since=since, until=until)


def _day(text: str | None, *, last: bool) -> str | None:
    """A year or a month stands for its first day, or its last."""
    if text is None:
        return None
    error = InkherdError(f'"{text}" is not a date: write 2024-03-31, 2024-03 or 2024.')
    if not (parts := _DAY.fullmatch(text.strip())):
        raise error
    year, month = int(parts[1]), int(parts[2] or parts[4] or (12 if last else 1))
    try:
        return date(year, month, int(parts[3] or parts[5] or (monthrange(year, month)[1] if last else 1))).isoformat()
    except ValueError:
        raise error from None


def _subjects(collection: Collection, names: Sequence[str]) -> tuple[str, ...]:
    from inkherd.intake import settings_for

    classifier = settings_for(collection).classifier
    known = {subject for tag in languages.known() for subject in classifier.subjects(tag)}
    known.update(collection.corpus.subjects())
    chosen = []
    for name in names:
        if not (same := sorted(subject for subject in known if subject.casefold() == name.strip().casefold())):
            raise InkherdError(f'Unknown subject "{name}": choose from {", ".join(sorted(known))}.')
        chosen += same
    return tuple(dict.fromkeys(chosen))


def _roots_meant(typed: str, roots: Sequence[str]) -> list[str]:
    """The site with that root; or else the sites in that folder or domain; or else the site that holds that page."""
    if typed in roots:
        return [typed]
    if not (url := urls.from_user(typed)):
        raise InkherdError(f'"{typed}" is not the address of a site.')
    wanted = urls.bare(urls.front_of(url) or url).removesuffix("/") + "/"
    bare = {root: urls.bare(root).removesuffix("/") + "/" for root in roots}
    same = [root for root in roots if bare[root] == wanted]
    below = [
        root
        for root in roots
        if bare[root].startswith(wanted) or ("." + urls.hostname(root) + "/").endswith("." + wanted)
    ]
    above = sorted((root for root in roots if wanted.startswith(bare[root])), key=lambda root: -len(bare[root]))
    if not (found := same or below or [root for root in above if bare[root] == bare[above[0]]]):
        raise InkherdError(f'The collection has no site at "{typed}": `inkherd sites` lists those that it has.')
    return found
