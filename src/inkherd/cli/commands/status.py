from pathlib import Path
from typing import TYPE_CHECKING

import click

from inkherd.cli import options
from inkherd.cli.output import plain, print_jsonl, print_table

if TYPE_CHECKING:
    from inkherd.maintain.status import Status


@click.command("status")
@click.argument("addresses", nargs=-1, metavar="[URL]...")
@options.collection
@options.output_format("table", "jsonl")
@click.option("--hosts", "most_hosts", type=click.IntRange(min=0), default=15, help="How many waiting hosts to list.")
def command(addresses: tuple[str, ...], folder: Path, output_format: str, most_hosts: int) -> None:
    """Say why a crawl stopped, or why a URL is not in the corpus."""
    from dataclasses import asdict

    from inkherd.maintain.status import fate_of, status, why_waiting
    from inkherd.store import Collection

    with Collection.open(folder) as collection:
        fates = [fate_of(collection, address) for address in addresses]
        report = None if addresses else status(collection)
    if output_format == "jsonl" and report:
        hosts = [host._asdict() | {"why": why_waiting(host)} for host in report.hosts[:most_hosts]]
        print_jsonl([asdict(report) | {"hosts": hosts}])
    elif output_format == "jsonl":
        print_jsonl(map(asdict, fates))
    elif report:
        _print_status(report, most_hosts)
    for fate in fates if output_format == "table" else ():
        click.echo(plain(f"{fate.url}\n  {fate.explanation}"))


def _print_status(report: "Status", most_hosts: int) -> None:
    from inkherd import reasons
    from inkherd.maintain.status import RECENT_MINUTES, why_waiting

    click.echo(_last_run(report))
    click.echo(f"Sites: {report.sites:,}. Pages stored: {report.pages:,}.")
    if report.last_run:
        click.echo(
            f"URLs visited: {report.visited:,}. Queued: {report.queued:,}. Hosts waiting: {len(report.hosts):,}."
        )
    if report.recently_fetched:
        share = report.recently_kept / report.recently_fetched
        click.echo(
            f"Yield in the last {RECENT_MINUTES} minutes of work: {share:.0%} of {report.recently_fetched:,} pages."
        )
    if report.outcomes:
        click.echo()
        rows = [(f"{count:,}", reason, reasons.explain(reason)) for reason, count in report.outcomes.items()]
        print_table(("URLs", "Outcome", "Meaning"), rows)
    if report.hosts[:most_hosts]:
        click.echo()
        hosts = [
            (host.name, f"{host.queued:,}", f"{host.pages:,}", why_waiting(host)) for host in report.hosts[:most_hosts]
        ]
        print_table(("Host", "Queued", "Stored", "Why it waits"), hosts)


def _last_run(report: "Status") -> str:
    import time

    from inkherd.cli.crawling import ENDINGS

    if report.writing:
        return "An inkherd is at work on this collection now."
    if not report.last_run:
        return "No crawl has run here."
    started = time.strftime("%Y-%m-%d %H:%M", time.localtime(report.last_run["started_at"]))
    unfinished = "It did not end by itself: it was killed, or its disk was full; the same command goes on."
    return f"The last crawl began at {started}. {ENDINGS.get(report.last_run.get('ending', ''), unfinished)}"
