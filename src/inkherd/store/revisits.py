"""Put URLs back in the queue: for a new goal, for a refresh, or because an earlier run held them back."""

import json
from collections.abc import Iterable, Sequence

from inkherd.store.database import Database

LEFT_OVER = 0.04
"""The most that a URL queued for one goal promises for another, until a page links to it again."""
ALWAYS_DUE = 3
"""A page is revisited by every refresh until this many in a row found nothing; then after 1, 2, 4... days."""
LONGEST_GAP_DAYS = 32
BEST_PROMISE = """(SELECT max((SELECT max(promise) FROM link WHERE lane = lane.id AND state = 0))
                   FROM lane WHERE lane.host = host.id)"""
"""SQL for the promise of a host's best queued URL."""

_AMONG = "(SELECT value FROM json_each(?))"


def release_held(db: Database) -> None:
    _requeue(db, "state = 2", (), "promise")


def for_new_goal(db: Database, languages: Sequence[str], topics: Sequence[str], *, new_language: bool) -> None:
    """Forget what paid before. Fetch again what was passed over and is now wanted, and the pages that lead to it."""
    db.write("DELETE FROM tally")
    db.write("UPDATE link SET promise = ?1 WHERE state = 0 AND promise > ?1 AND found_by IS NOT 'seed'", (LEFT_OVER,))
    tags = json.dumps(languages)
    on_topic = f"(? OR EXISTS (SELECT 1 FROM json_each(link.topics) WHERE value IN {_AMONG}))"
    passed_over = f"state = 1 AND language IN {_AMONG} AND reason IN ('other-language', 'other-subject')"
    # Without validators: the links are needed even if the page has not changed.
    again = "etag = NULL, last_modified = NULL, promise = "
    _requeue(db, f"{passed_over} AND {on_topic}", (tags, not topics, json.dumps(topics)), "0.95", again)
    _requeue(db, passed_over, (tags,), str(LEFT_OVER), again)
    ours = f"state = 1 AND language IN {_AMONG}"
    _requeue(db, f"{ours} AND kind != 'article'", (tags,), "iif(front IS NULL, 0.1, 0.3)", again)
    _requeue(db, "state = 1 AND (found_by = 'seed' OR kind IN ('entrance', 'listing'))", (), "0.3", again)
    if new_language:
        _requeue(db, "state = 1 AND kind = 'index'", (), "iif(front IS NULL, 0.02, 0.2)", again)
    _rank_hosts(db, "TRUE", ())


def for_refresh(
    db: Database, languages: Sequence[str], roots: Sequence[str], now: float, passing_failures: Iterable[str]
) -> None:
    """Home pages, lists, feeds and sitemaps that are due, and URLs that failed for a reason that may have passed."""
    db.write("UPDATE tally SET dry = 0 WHERE fruitful > 0")
    gap = f"86400 * min({LONGEST_GAP_DAYS}, 1 << min(unchanged - {ALWAYS_DUE}, 10))"
    always = f"kind = 'listing' OR found_by = 'seed' AND kind = 'index' OR unchanged < {ALWAYS_DUE}"
    home = "front IS NOT NULL AND length(front) - length(replace(front, '/', '')) = 3"
    leads_on = f"language IN {_AMONG} AND (kind = 'index' OR {home}) OR kind = 'listing' OR found_by = 'seed'"
    due = f"state = 1 AND ({leads_on}) AND ({always} OR {home} OR visited_at + {gap} <= ?)"
    _requeue(db, due, (json.dumps(languages), now), "0.8")
    _requeue(db, f"state = 1 AND coalesce(front, url) IN {_AMONG}", (json.dumps(roots),), "0.8")
    _requeue(db, f"state = 1 AND reason IN {_AMONG}", (json.dumps(list(passing_failures)),), "0.1")


def for_urls(db: Database, addresses: Sequence[str], promise: float) -> None:
    """These visited URLs, however often they were found unchanged."""
    _requeue(db, f"state = 1 AND url IN {_AMONG}", (json.dumps(addresses),), str(promise))


def _requeue(db: Database, condition: str, values: Sequence[object], promise: str, assign: str = "promise = ") -> None:
    _rank_hosts(db, f"id IN (SELECT host FROM link WHERE {condition})", values, at_least=1.0)
    db.write(f"UPDATE link SET state = 0, {assign}{promise} WHERE {condition}", values)


def _rank_hosts(db: Database, condition: str, values: Sequence[object], at_least: float = 0.0) -> None:
    """Only a first guess: the frontier works out a host's true priority when its turn comes."""
    db.write(f"UPDATE host SET priority = {at_least or BEST_PROMISE} WHERE {condition}", values)
