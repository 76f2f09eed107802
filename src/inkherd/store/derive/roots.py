"""Find the site that each page belongs to: the highest level of its URL that is in the page's language."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from inkherd import languages, urls

OTHER = "other"
MISSING = "missing"
Levels = Mapping[str, str]
"""For each tested directory (`urls.bare`): its front page's language tag, or OTHER, or MISSING."""


def assign(pages: Iterable[tuple[str, str]], levels: Levels) -> dict[str, str]:
    """The root of each (url, language), by URL. Twins that differ in scheme or `www.` get one root."""
    found: dict[tuple[str, str], str | None] = {}
    members = defaultdict(list)
    for url, language in pages:
        place = urls.directory_of(url), language
        if place not in found:
            found[place] = _root(*place, levels)
        # Pages scattered over a host in another language make one site, named by the shortest of them.
        root = found[place]
        members[urls.bare(root) if root else (urls.host_of(url), language)].append((url, root or url))
    roots: dict[str, str] = {}
    for group in members.values():
        spellings = {root for _, root in group}
        best = min(spellings, key=lambda root: (not root.startswith("https:"), len(root), root))
        roots.update((url, best) for url, _ in group)
    return roots


def _root(directory: str, language: str, levels: Levels) -> str | None:
    if not urls.host_of(directory):
        return directory
    for parent in urls.parent_roots(directory):
        if levels.get(urls.bare(parent)) == language:
            return parent
    ladder = [(level, levels.get(urls.bare(level))) for level in urls.directories(directory)]
    proven = next((step for step, (_, verdict) in enumerate(ladder) if verdict == language), len(ladder))
    # An untested level is given the benefit of the doubt, unless it holds a level in another language.
    start = max(
        (step + 1 for step, (_, verdict) in enumerate(ladder[:proven]) if verdict not in (None, MISSING)), default=0
    )
    possible = [level for level, verdict in ladder[start : proven + 1] if verdict != MISSING]
    words = languages.known()[language].url_words
    named = (level for level in possible if level.rsplit("/", 2)[1].partition(".")[0].lower() in words)
    return next(named, None) or next(iter(possible), None) or (ladder[0][0] if start == 0 else None)
