"""Turn a selection as a person types it into the one that the store understands, or say what is wrong with it."""

from collections.abc import Sequence
from dataclasses import replace

from inkherd import languages, urls
from inkherd.errors import InkherdError, require_share, unknown
from inkherd.model import Selection
from inkherd.store import Collection
from inkherd.store.choices import days_meant, roots_meant


def resolve(collection: Collection, selection: Selection) -> Selection:
    require_share(selection.min_confidence, "least confidence")
    since, until = days_meant(selection.since, selection.until)
    tags = tuple(dict.fromkeys(languages.find(name).tag for name in selection.languages))
    roots = [site.url for site in collection.corpus.sites()] if selection.sites else []
    sites = tuple(dict.fromkeys(root for typed in selection.sites for root in _roots_meant(typed, roots)))
    topics = _subjects(collection, selection.topics) if selection.topics else ()
    return replace(selection, languages=tags, topics=topics, sites=sites, since=since, until=until)


def _subjects(collection: Collection, names: Sequence[str]) -> tuple[str, ...]:
    from inkherd.intake import settings_for

    classifier = settings_for(collection).classifier
    known = {subject for tag in languages.known() for subject in classifier.subjects(tag)}
    known.update(collection.corpus.subjects())
    chosen = []
    for name in names:
        if not (same := sorted(subject for subject in known if subject.casefold() == name.strip().casefold())):
            raise unknown("subject", name, sorted(known))
        chosen += same
    return tuple(dict.fromkeys(chosen))


def _roots_meant(typed: str, roots: Sequence[str]) -> list[str]:
    if typed in roots:
        return [typed]
    if not (url := urls.from_user(typed)):
        raise InkherdError(f'"{typed}" is not the address of a site.')
    if not (found := roots_meant(url, roots)):
        raise InkherdError(f'The collection has no site at "{typed}": `inkherd sites` lists those that it has.')
    return found
