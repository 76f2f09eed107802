"""Read how a domain's levels tested, and sum up each of its sites."""

import json
import sqlite3
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from math import fsum

from inkherd import urls
from inkherd.store.derive.roots import MISSING, OTHER

SAMPLES = 3
LONGEST_CHAIN = 6
_HOSTS = "SELECT id FROM host WHERE domain = ?"


@dataclass(slots=True)
class Member:
    """A stored page while its domain is being derived."""

    id: int
    url: str
    revision: int
    kind: str
    language: str | None
    encoding: str | None
    confidence: float
    topics: str
    filings: str
    first_seen: float
    fetched_at: float
    characters: int = 0


def levels_of(db: sqlite3.Connection, domain: str, members: Sequence[Member]) -> dict[str, str]:
    """What each tested directory's front page is in. One that only frames or redirects stands for its target."""
    verdicts = [(front, member.language or OTHER) for member in members if (front := urls.front_of(member.url))]
    fronts = db.execute(f"SELECT front, url FROM link WHERE front IS NOT NULL AND host IN ({_HOSTS})", (domain,))
    verdicts += [
        (front, verdict) for front, url in fronts.fetchall() if (verdict := verdict_of(db, url, LONGEST_CHAIN))
    ]
    verdicts.sort(key=lambda pair: (pair[1] != MISSING, pair[1] != OTHER, pair[1]))
    return {urls.bare(front): verdict for front, verdict in verdicts}


def verdict_of(db: sqlite3.Connection, url: str, steps: int) -> str | None:
    """A visited URL's language tag, OTHER or MISSING, following at most `steps` frames and redirects."""
    query = "SELECT kind, language, targets FROM link WHERE url = ? AND visited_at IS NOT NULL"
    if not (visit := db.execute(query, (url,)).fetchone()):
        return None
    kind, language, targets = visit
    if not targets:
        return language or (OTHER if kind else MISSING)
    # A root that sends readers to another host says nothing of the pages beneath it.
    near = [target for target in json.loads(targets) if urls.same_host(target, url)]
    verdicts = [verdict_of(db, target, steps - 1) for target in near] if steps else []
    return min(verdicts, key=lambda verdict: (verdict == MISSING, verdict == OTHER, verdict is None), default=MISSING)


def facts_of(db: sqlite3.Connection, root: str, members: Sequence[Member]) -> dict[str, object]:
    """The fields of a `Site` that come from its pages."""
    if not members:
        return {"found_by": "user"}
    documents = sorted((member for member in members if member.characters), key=lambda m: (-m.characters, m.url))
    front = min(members, key=lambda member: (member.kind == "article", len(member.url), member.url))
    name, address = db.execute(
        "SELECT iif(site_name = '', title, site_name), address FROM page LEFT JOIN capture ON page = id WHERE id = ?",
        (front.id,),
    ).fetchone()
    return {
        "name": name,
        "encodings": list(_commonest(Counter(member.encoding for member in members if member.encoding))),
        "confidence": round(fsum(member.confidence for member in documents or members) / len(documents or members), 3),
        "samples": [member.url for member in documents[:SAMPLES] or [front]],
        "pages": len(members),
        "documents": len(documents),
        "characters": sum(member.characters for member in documents),
        "topics": _commonest(_count_items([member.topics for member in documents])),
        "filings": list(_commonest(_count_items([member.filings for member in members]))),
        "first_seen": min(member.first_seen for member in members),
        "last_seen": max(member.fetched_at for member in members),
        "found_by": _found_by(db, root),
        "address": address,
    }


def _count_items(json_lists: list[str]) -> Counter[str]:
    return Counter(chain.from_iterable(json.loads(items) * times for items, times in Counter(json_lists).items()))


def _commonest(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def _found_by(db: sqlite3.Connection, root: str) -> str | None:
    """How the first URL under the root was found, or else the first one of its host."""
    under_root = "SELECT found_by FROM link WHERE url BETWEEN ?1 AND ?1 || x'ff' AND found_by IS NOT NULL"
    of_host = "SELECT found_by FROM link WHERE found_by IS NOT NULL AND host = (SELECT id FROM host WHERE name = ?)"
    row = root != urls.home_of(root) and db.execute(f"{under_root} ORDER BY id", (root,)).fetchone()
    row = row or db.execute(f"{of_host} ORDER BY id", (urls.host_of(root),)).fetchone()
    return str(row[0]) if row else None
