"""What a person means by a date or a site, when they choose documents."""

import re
from calendar import monthrange
from collections.abc import Sequence
from datetime import date

from inkherd import urls
from inkherd.errors import InkherdError

_DAY = re.compile(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?|(\d\d)(\d\d))?")


def days_meant(since: str | None, until: str | None) -> tuple[str | None, str | None]:
    """Both as YYYY-MM-DD. A year or a month stands for its first day in `since`, and for its last in `until`."""
    since, until = _day(since, last=False), _day(until, last=True)
    if since and until and since > until:
        raise InkherdError(f"No day is both since {since} and until {until}.")
    return since, until


def _day(text: str | None, *, last: bool) -> str | None:
    if text is None:
        return None
    error = InkherdError(f'"{text[:40]}" is not a date: write 2024-03-31, 2024-03 or 2024.')
    if not (parts := _DAY.fullmatch(text.strip())):
        raise error
    year, month = int(parts[1]), int(parts[2] or parts[4] or (12 if last else 1))
    try:
        return date(year, month, int(parts[3] or parts[5] or (monthrange(year, month)[1] if last else 1))).isoformat()
    except ValueError:
        raise error from None


def roots_meant(url: str, roots: Sequence[str]) -> list[str]:
    """The site with that root; or else the sites in that folder or domain; or else the site that holds that page."""
    wanted = urls.bare(urls.front_of(url) or url).removesuffix("/") + "/"
    bare = {root: urls.bare(root).removesuffix("/") + "/" for root in roots}
    same = [root for root in roots if bare[root] == wanted]
    below = [
        root
        for root in roots
        if bare[root].startswith(wanted) or ("." + urls.hostname(root) + "/").endswith("." + wanted)
    ]
    above = sorted((root for root in roots if wanted.startswith(bare[root])), key=lambda root: -len(bare[root]))
    return same or below or [root for root in above if bare[root] == bare[above[0]]]
