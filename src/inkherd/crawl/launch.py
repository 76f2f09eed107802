"""Make the queue fit this run's seeds and goal, run the crawler, and record how it ended."""

import time
from collections.abc import Iterable
from dataclasses import asdict

from inkherd.crawl import politeness
from inkherd.crawl.crawler import Crawler, Run
from inkherd.crawl.frontier import Frontier
from inkherd.crawl.options import Progress
from inkherd.store import Collection, revisits
from inkherd.store.links import Lead

LAST_RUN = "last_run"
"""The note that says how the last run ended. One without an ending was killed, or is still going."""


def launch(collection: Collection, run: Run, leads: Iterable[Lead] = (), *, refresh: bool = False) -> Progress:
    frontier = Frontier(collection.database, learns=run.strategy.learns, least_promise=run.least_promise)
    frontier.hosts.release_held()
    revisits.release_held(collection.database)
    _adopt_goal(collection, run)
    _adopt_network(collection, frontier, run)
    if refresh:
        passing = [
            *politeness.PASSING_FAILURES,
            *(f"http-{status}" for status in politeness.PASSING_STATUSES),
            "robots",
        ]
        roots = [site.url for site in collection.corpus.sites(run.goal.languages)]
        revisits.for_refresh(collection.database, run.goal.languages, roots, time.time(), passing)
    frontier.add(leads)
    collection.set_note(LAST_RUN, {"started_at": (started_at := time.time())})
    frontier.save()
    collection.commit()
    crawler = Crawler(collection, frontier, run)
    report = crawler.work()
    collection.set_note(LAST_RUN, {"started_at": started_at, **asdict(report)})
    collection.commit()
    if report.ending == "network-down":
        raise crawler.outage_error()
    return report


def _adopt_goal(collection: Collection, run: Run) -> None:
    goal = {"languages": list(run.goal.languages), "topics": list(run.goal.topics), "strategy": run.strategy.name}
    before = collection.note("goal", goal)
    if before != goal:
        new_language = not set(goal["languages"]) <= set(before["languages"])
        revisits.for_new_goal(collection.database, run.goal.languages, run.goal.topics, new_language=new_language)
    collection.set_note("goal", goal)


def _adopt_network(collection: Collection, frontier: Frontier, run: Run) -> None:
    """Hosts that failed by one route, or under stricter rules, get a fresh try by another."""
    route = [bool(run.network.proxy), run.network.allow_private, run.network.insecure]
    if collection.note("route", route) != route:
        frontier.hosts.pardon(politeness.LASTING_FAILURES | politeness.PASSING_FAILURES)
    collection.set_note("route", route)
