"""What the pages say of a whole collection, and is too slow to work out for each request."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from inkherd import languages
from inkherd.analysis import Settings
from inkherd.intake import settings_for
from inkherd.model import Site
from inkherd.store import Collection, overview
from inkherd.web.typeset import is_web

LATEST = 3


@dataclass(frozen=True)
class Summary:
    basis: object
    """Differs whenever the rest might."""
    settings: Settings
    tallies: Mapping[str, overview.Tally]
    sites: Sequence[Site]
    """Folders of local files are no sites."""
    latest: Mapping[str, list[int]]
    """A few ids of documents in each language."""

    @property
    def documents(self) -> int:
        return sum(tally.documents for tally in self.tallies.values())

    @property
    def languages(self) -> list[str]:
        """A site may be known before any of its texts."""
        return sorted({*self.tallies, *(site.language for site in self.sites)})

    @property
    def topics(self) -> list[str]:
        return sorted({topic for tally in self.tallies.values() for topic in tally.topics})

    @property
    def encodings(self) -> list[str]:
        return sorted({encoding for tally in self.tallies.values() for encoding in tally.encodings})


def summarise(collection: Collection, last: Summary | None) -> Summary:
    """Catches the corpus up. The last summary stands if nothing has changed."""
    # A new site with no texts yet changes the truth's revision, and not the corpus's.
    basis = collection.note("revision"), collection.corpus.catch_up()
    if last and last.basis == basis:
        return last
    found = overview.tallies(collection)
    tallies = {tag: found[tag] for tag in languages.known() if tag in found}
    sites = [site for site in collection.corpus.sites() if is_web(site.url)]
    latest = {tag: overview.latest(collection, tag, limit=LATEST) for tag in tallies}
    return Summary(basis, settings_for(collection), tallies, sites, latest)
