from pathlib import Path

import click

from inkherd.cli import options
from inkherd.cli.output import print_jsonl, print_table


@click.command("sites")
@options.collection
@options.output_format("table", "jsonl")
@options.languages
def command(folder: Path, output_format: str, languages: tuple[str, ...]) -> None:
    """List the collection's sites."""
    from inkherd.directory import SiteFilter, entries, record_of
    from inkherd.store import Collection

    with Collection.open(folder) as collection:
        found = entries(collection, SiteFilter(languages=languages))
    if output_format == "jsonl":
        print_jsonl(map(record_of, found))
    else:
        print_table(["Site", "Language", "Name"], [(e.site.url, e.site.language, e.site.name) for e in found])
