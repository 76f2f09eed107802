"""What `crawl` and `discover` say while they work and when they end."""

from pathlib import Path
from typing import TYPE_CHECKING

from inkherd.cli.output import say

if TYPE_CHECKING:
    from inkherd.crawl import Progress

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


def say_ending(report: "Progress", folder: Path) -> None:
    where = "" if folder == Path("collection") else f" -c {folder}"
    say(describe(report))
    if report.ending:
        say(ENDINGS[report.ending])
    if report.ending == "queue-empty" and report.postponed:
        say(f"Hosts that failed and are due again later: {report.postponed:,}.")
    commands = ("sites", "export") if report.kept else ("status",)
    say(f"See {' and '.join(f'`inkherd {command}{where}`' for command in commands)}.")
