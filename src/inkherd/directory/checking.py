"""Refresh the directory's reachability, and notice sites that have left their language."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence

from inkherd import reasons, urls
from inkherd.directory.listing import SiteFilter, entries
from inkherd.directory.visits import Checker, Finding, Job
from inkherd.errors import InkherdError
from inkherd.intake import settings_for
from inkherd.net import Network
from inkherd.store import Collection
from inkherd.store.checks import Check, record_check, root_is_proven
from inkherd.store.hosts import Hosts

DOUBTFUL_SILENCE = 3
"""When this many hosts are asked and none answers, the fault is taken to be ours."""
_NOT_ASKED = ("private-address", "proxy-down")


def check_sites(
    collection: Collection,
    wanted: SiteFilter | None = None,
    *,
    network: Network | None = None,
    delay: float = 1.0,
    stop: threading.Event | None = None,
    on_progress: Callable[[int, int], None] = lambda _done, _all: None,
) -> Counter[str]:
    """Check the sites that the filter selects, and count the outcomes. No page is stored or deleted.

    Silence is held against a site only if another answers afterwards, so an outage of ours changes nothing.
    """
    if not 0 <= delay <= 3600:
        raise InkherdError("--delay must be from 0 to 3600 seconds.")
    jobs = _jobs(collection, wanted)
    removed = collection.labels.removed_roots()
    checker = Checker(network or Network(), delay, settings_for(collection), stop or threading.Event(), removed)
    outcomes: Counter[str] = Counter()
    silent: list[Finding] = []
    witness = None
    for finding in checker.findings(jobs):
        if finding.answered:
            witness = finding.job
            _record(collection, finding, outcomes)
        else:
            silent.append(finding)
        on_progress(outcomes.total() + len(silent), len(jobs))
    # Quick failures are what a short outage causes, and cost little to try again.
    if silent and not checker.stop.wait(delay):
        again = checker.findings([finding.job for finding in silent if finding.outcome != "timeout"])
        silent = [finding for finding in silent if finding.outcome == "timeout"] + list(again)
    if silent and not checker.stop.is_set():
        _refuse_if_our_fault(checker, silent, witness)
        for finding in silent:
            _record(collection, finding, outcomes)
    return outcomes


def _jobs(collection: Collection, wanted: SiteFilter | None) -> list[Job]:
    corrected = {urls.bare(label.url) for label in collection.labels.sites() if label.ruling == "corrected"}
    jobs = []
    for site in (entry.site for entry in entries(collection, wanted) if urls.host_of(entry.site.url)):
        proven = root_is_proven(collection.database, site)
        jobs.append(Job(site, [site.url, *(() if proven else site.samples[:1])], urls.bare(site.url) in corrected))
    return jobs


def _refuse_if_our_fault(checker: Checker, last: Sequence[Finding], witness: Job | None) -> None:
    if any(finding.outcome == "proxy-down" for finding in last):
        raise InkherdError(f"{checker.network.proxy_down()}.")
    asked = [finding for finding in last if finding.outcome not in _NOT_ASKED]
    if not asked or any(finding.answered for finding in asked):
        return
    hosts = {urls.host_of(finding.job.site.url) for finding in asked}
    works = any(finding.answered for finding in checker.findings([witness])) if witness else None
    if works is False or (works is None and len(hosts) >= DOUBTFUL_SILENCE):
        cause = reasons.explain(asked[-1].outcome)
        raise InkherdError(f"The network seems to be down, so no silent site was marked; of the last one: {cause}.")


def _record(collection: Collection, finding: Finding, outcomes: Counter[str]) -> None:
    outcomes[finding.outcome] += 1
    if finding.outcome in _NOT_ASKED:
        return
    db, site = collection.database, finding.job.site
    record_check(db, site, Check(time.time(), finding.outcome))
    Hosts(db).record_contact(db.host_id(urls.host_of(site.url)), reachable=finding.answered, address=finding.address)
    collection.commit()
