import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from inkherd.cli import options
from inkherd.cli.output import print_jsonl, print_table, say

if TYPE_CHECKING:
    from inkherd.directory import Entry, SiteFilter
    from inkherd.model import Site
    from inkherd.store import Collection

filters = options.grouped(
    "filters",
    options.languages,
    click.option("--encoding", "encodings", multiple=True, metavar="NAME", help="Only this encoding; repeatable."),
    options.topics,
    click.option("--status", metavar="STATUS", help="Only reachable, unreachable, left-language or unchecked sites."),
    click.option("--place", metavar="NAME", help="Only servers in this country or province."),
    click.option("--match", metavar="TEXT", help="Only sites with this in their root, name or filing numbers."),
    click.option("--min-confidence", type=float, default=0.0, metavar="SHARE", help="The least confidence."),
    click.option(
        "--sort",
        default="url",
        metavar="ORDER",
        help="By url, name, text, documents, confidence, first-seen, last-seen, world-rank or china-rank.",
    ),
)
changes = options.grouped(
    "changes",
    click.option("--add", multiple=True, metavar="URL", help="List this site, in the language that --lang names."),
    click.option("--reject", multiple=True, metavar="URL", help="Hide this site; its pages stay."),
    click.option("--remove", multiple=True, metavar="URL", help="Delete this site's pages, and never fetch it again."),
    click.option("--restore", multiple=True, metavar="URL", help="Take back an --add, --reject or --remove."),
)


@click.command("sites")
@options.collection
@options.output_format("table", "jsonl", "csv")
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write a .csv or .jsonl file instead."
)
@filters
@changes
@click.option("--rulings", is_flag=True, help="List the sites that were added, corrected, rejected or removed.")
@click.option("--check", is_flag=True, help="First visit each site: does it answer, and in its language?")
@click.option("--delay", type=float, default=1.0, metavar="SECONDS", help="The least between requests to one host.")
@options.network
def command(
    folder: Path,
    output_format: str,
    output: Path | None,
    filters: dict[str, Any],
    changes: dict[str, Sequence[str]],
    rulings: bool,
    check: bool,
    delay: float,
    network: dict[str, Any],
) -> None:
    """List, check and edit the directory of sites."""
    from inkherd.directory import SiteFilter, entries
    from inkherd.store import Collection

    wanted = SiteFilter(**filters)
    if output:
        named = output.suffix.lower()[1:]
        if named not in ("csv", "jsonl") or output_format not in ("table", named):
            raise click.UsageError("Give -o a name that ends in .csv or .jsonl, as its format is.")
        output_format = named
    if rulings and (output or output_format == "csv"):
        raise click.UsageError("--rulings prints a table, or JSON Lines.")
    if any(changes.values()):
        _change(folder, wanted.languages, **changes)
        if not (check or rulings or output):
            return
    with Collection.open(folder) as collection:
        if rulings:
            _print_rulings(collection, output_format)
            return
        if check:
            _check(collection, wanted, delay, network)
        _print(found := entries(collection, wanted), output_format, output)
        if not found and (everything := list(collection.corpus.sites())):
            _say_choices(everything, wanted)


def _say_choices(sites: Sequence["Site"], wanted: "SiteFilter") -> None:
    """A mistyped filter would otherwise look like an empty directory."""
    say(f"The filters leave out every site, of {len(sites):,}.")
    if wanted.topics:
        say(f"Their subjects: {', '.join(sorted({name for site in sites for name in site.topics})) or 'none'}.")
    if wanted.encodings:
        say(f"Their encodings: {', '.join(sorted({name for site in sites for name in site.encodings}))}.")


def _change(
    folder: Path,
    languages: Sequence[str],
    add: Sequence[str],
    reject: Sequence[str],
    remove: Sequence[str],
    restore: Sequence[str],
) -> None:
    from inkherd.directory import add_site, reject_site, restore_site
    from inkherd.store import Collection
    from inkherd.store.database import FILE_NAME

    if add and len(languages) != 1:
        raise click.UsageError("--add needs one --lang, the site's language.")
    is_new = bool(add) and not (folder / FILE_NAME).exists()
    with Collection.open(folder, write=is_new or bool(remove), create=is_new) as collection:
        for address in restore:
            label = restore_site(collection, address)
            again = f": `inkherd crawl {label.url}` fetches it again" if label.ruling == "removed" else ""
            say(f"{label.url} is no longer {label.ruling}{again}.")
        for address in add:
            say(f"Added {add_site(collection, address, languages[0])}")
        for address in reject:
            say(f"Rejected {reject_site(collection, address)}")
        if remove:
            from inkherd.maintain.removal import remove_sites

            say(f"Removed, never to be fetched again. Pages deleted: {remove_sites(collection, remove):,}.")


def _check(collection: "Collection", wanted: "SiteFilter", delay: float, network: dict[str, Any]) -> None:
    from inkherd import reasons
    from inkherd.cli.progress import live_line, stop_on_interrupt
    from inkherd.directory.checking import check_sites
    from inkherd.directory.listing import LEFT_LANGUAGE, OK
    from inkherd.net import Network

    with stop_on_interrupt() as stop, live_line() as show:
        outcomes = check_sites(
            collection,
            wanted,
            network=Network(**network),
            delay=delay,
            stop=stop,
            on_progress=lambda done, total: show(f"{done:,} of {total:,} sites checked."),
        )
    meanings = {OK: "it answers in its language", LEFT_LANGUAGE: "it has left the language"}
    say(f"Sites checked: {outcomes.total():,}.")
    for outcome, count in outcomes.most_common():
        say(f"{count:>7,}  {meanings.get(outcome) or reasons.explain(outcome)}")
    if stop.is_set():
        raise KeyboardInterrupt


def _print(found: Sequence["Entry"], output_format: str, output: Path | None) -> None:
    from inkherd import jsonl
    from inkherd.directory import record_of, spreadsheet_of

    if output_format == "table":
        _print_table(found)
        return
    data = spreadsheet_of(found) if output_format == "csv" else b"".join(map(jsonl.line, map(record_of, found)))
    if output:
        from inkherd.wholefile import whole

        with whole(output) as stream:
            stream.write(data)
        say(f"Sites written to {output}: {len(found):,}.")
    else:
        sys.stdout.buffer.write(data)


def _print_table(found: Sequence["Entry"]) -> None:
    """Columns that no site fills are left out, so that the rest fit a terminal."""
    columns: dict[str, list[object]] = {
        "Site": [entry.site.url for entry in found],
        "Language": [entry.site.language for entry in found],
        "Encodings": [", ".join(entry.site.encodings) for entry in found],
        "Texts": [f"{entry.site.documents:,}" for entry in found],
        "Status": [entry.status for entry in found],
        "Filing": [next(iter(entry.site.filings), None) for entry in found],
        "Server": [entry.place.province or entry.place.country for entry in found],
        "World": [entry.world_rank for entry in found],
        "China": [entry.china_rank for entry in found],
        "Name": [entry.site.name[:40] for entry in found],
    }
    if filled := {heading: cells for heading, cells in columns.items() if any(cells)}:
        print_table(list(filled), zip(*filled.values(), strict=True))
    say(f"Sites: {len(found):,}.")


def _print_rulings(collection: "Collection", output_format: str) -> None:
    labels = collection.labels.sites()
    if output_format == "jsonl":
        print_jsonl(label._asdict() for label in labels)
    else:
        print_table(["Site", "Ruling", "Language"], labels)
