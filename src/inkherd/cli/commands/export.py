from pathlib import Path

import click

from inkherd.cli import options
from inkherd.cli.output import print_jsonl


@click.command("export")
@options.collection
@options.output_format("jsonl")
@options.topics
@click.option("--duplicates", is_flag=True, help="Every copy of a text, not one of each set.")
def command(folder: Path, output_format: str, topics: tuple[str, ...], duplicates: bool) -> None:  # noqa: ARG001
    """Write the collection's documents as a corpus."""
    from dataclasses import asdict

    from inkherd.model import Selection
    from inkherd.store import Collection

    with Collection.open(folder) as collection:
        print_jsonl(map(asdict, collection.corpus.documents(Selection(topics=topics, duplicates=duplicates))))
