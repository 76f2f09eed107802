import io
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from inkherd.cli import options
from inkherd.cli.output import plain, say

if TYPE_CHECKING:
    from inkherd.export import Report

selection_options = options.grouped(
    "selection",
    options.languages,
    options.topics,
    click.option("--site", "sites", multiple=True, metavar="URL", help="Only this site; repeatable."),
    click.option("--since", metavar="DATE", help="Only from this day, month or year on."),
    click.option("--until", metavar="DATE", help="Only up to the end of this day, month or year."),
    click.option("--min-confidence", type=float, default=0.0, metavar="SHARE", help="The least share of script codes."),
    click.option("--duplicates", is_flag=True, help="Every copy of a text, not one of each set."),
    click.option("--unknown-legacy", is_flag=True, help="Also pages in an encoding that has no table."),
)
quality_options = options.grouped(
    "quality",
    click.option(
        "--min-words", type=int, default=0, metavar="N", help="The least Mongolian words or Tibetan syllables."
    ),
    click.option("--min-line-words", type=float, default=0, metavar="N", help="The least of them on an average line."),
    click.option(
        "--max-repetition", type=float, default=1.0, metavar="SHARE", help="The largest share of repeated phrases."
    ),
    click.option("--filter/--no-filter", "basic", default=True, help="Drop what is plainly not running text."),
)


@click.command("export")
@options.collection
@click.option(
    "-o", "--output", metavar="PATH", help="A file, or a FOLDER/, instead of standard output. It gets a dataset card."
)
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["jsonl", "parquet", "text", "warc"], case_sensitive=False),
    help="By default as the file's name says, or else jsonl.",
)
@click.option(
    "--compress", type=click.Choice(["gzip", "zstd"], case_sensitive=False), help="By default as the file's name says."
)
@selection_options
@quality_options
@click.option("--mask/--no-mask", default=True, help="Hide e-mail addresses and phone numbers. WARC is never masked.")
@click.option("--segmented", is_flag=True, help="Put spaces between Tibetan words.")
def command(
    folder: Path,
    output: str | None,
    output_format: str | None,
    compress: str | None,
    selection: dict[str, Any],
    quality: dict[str, Any],
    mask: bool,
    segmented: bool,
) -> None:
    """Write the collection's documents as a corpus."""
    from inkherd.errors import InkherdError
    from inkherd.export import Quality, Treatment, export
    from inkherd.model import Selection
    from inkherd.store import Collection

    target: Any = sys.stdout.buffer if output in (None, "-") else output
    if output in (None, "-") and sys.stdout.isatty():
        if compress or output_format in ("parquet", "warc"):
            raise InkherdError("A terminal cannot show this format: name a file with -o.")
        target = _Terminal()
    treatment = Treatment(quality=Quality(**quality), mask=mask, segmented=segmented)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that `kill`, like Ctrl-C, removes the draft.
    with Collection.open(folder) as collection:
        report = export(
            collection,
            target,
            Selection(**selection),
            treatment=treatment,
            output_format=output_format,
            compression=compress,
        )
    _summarise(report)


class _Terminal(io.RawIOBase):
    """Shows whole lines of text, without the controls that would steer a terminal."""

    def write(self, data: Any) -> int:
        sys.stdout.write(plain(data.decode()))
        return len(data)


def _summarise(report: "Report") -> None:
    from inkherd import reasons

    say(f"Documents: {report.documents:,} ({report.characters:,} characters).")
    for reason, count in report.dropped.most_common():
        say(f"Left out: {count:,} {reason}: {reasons.explain(reason)}.")
    if not report.is_masked:
        say("Unmasked: e-mail addresses and phone numbers stand as published.")
    elif report.masked:
        say(f"Masked: e-mail addresses {report.masked['email']:,}, phone numbers {report.masked['phone']:,}.")
    if report.files:
        say("Wrote {} and its card, {}.".format(*report.files))
