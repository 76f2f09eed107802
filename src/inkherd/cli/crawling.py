"""What `crawl` and `discover` say while they work and when they end."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from inkherd.cli.output import say

if TYPE_CHECKING:
    from inkherd.crawl import Progress
    from inkherd.maintain.status import Fate

ENDINGS = {
    "queue-empty": "Nothing more is worth fetching now.",
    "max-pages": "Stopped at --max-pages; the same command goes on.",
    "max-time": "Stopped at --max-time; the same command goes on.",
    "interrupted": "Interrupted; the same command goes on.",
    "network-down": "The network or the proxy was down; the same command goes on.",
}


def describe(progress: "Progress") -> str:
    if progress.waiting_for_network:
        return "The network or the proxy is down: waiting for it."
    rate, share = progress.fetched / max(progress.seconds, 0.001), progress.kept / max(progress.fetched, 1)
    return (
        f"{progress.fetched:,} pages fetched, {rate:,.1f} a second; "
        f"{progress.kept:,} kept ({share:.0%}), from {progress.hosts:,} {'site' if progress.hosts == 1 else 'sites'}."
    )


def option_for(folder: Path) -> str:
    """What a suggested command needs to find the collection. Double quotes serve in every shell."""
    if folder == Path("collection"):
        return ""
    return f" -c {folder}" if re.fullmatch(r"[\w./\\:-]+", str(folder)) else f' -c "{folder}"'


def say_ending(report: "Progress", folder: Path, fates: Sequence["Fate"]) -> None:
    """`fates` are those of seeds that gave nothing."""
    where = option_for(folder)
    say(describe(report))
    if report.ending:
        say(ENDINGS[report.ending])
    if report.ending == "queue-empty" and report.postponed:
        say(f"Hosts that failed or asked for a long pause, and are due again later: {report.postponed:,}.")
    for fate in fates:
        say(f"{fate.url}: {fate.explanation}")
    if report.ending == "queue-empty" and not (report.fetched or report.postponed):
        say("With --refresh, seeds, home pages and lists are asked again for what is new.")
    commands = ("sites", "export") if report.kept else ("status",)
    say(f"See {' and '.join(f'`inkherd {command}{where}`' for command in commands)}.")
