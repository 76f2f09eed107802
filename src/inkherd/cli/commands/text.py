"""`inkherd text`: filters from standard input to standard output, line for line."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from inkherd.cli import options, output

if TYPE_CHECKING:
    from inkherd.topics import Method

MAX_LINE_MB = 16
_BLOCK_BYTES = 1 << 17

language_option = click.option("--lang", "language", required=True, metavar="TAG", help="bo or mn-Mong (also mn).")


@click.group("text", epilog=f"Input is UTF-8, in lines of at most {MAX_LINE_MB} MB.")
def command() -> None:
    """Convert, segment or classify lines of text."""


@command.command()
@options.tables
def convert(tables: tuple[Path, ...]) -> None:
    """Turn legacy codes into Unicode, and leave all else as it is."""
    from inkherd import userfiles
    from inkherd.languages import conversion
    from inkherd.languages.tables import parse_table

    parsed = tuple(parse_table(userfiles.read_bytes(path), str(path)) for path in tables)
    for block in _blocks():
        sys.stdout.write("\n".join(conversion.convert(line, tables=parsed) for line in block.split("\n")))


@command.command()
@language_option
def segment(language: str) -> None:
    """Put a space between words. A fused affix is a word of its own."""
    from inkherd import languages
    from inkherd.errors import InkherdError

    found = languages.find(language)
    if not (words := found.words):
        raise InkherdError(f"{found.name} is written with spaces between its words, so there is nothing to segment.")
    for block in _blocks():
        sys.stdout.write(words.segment(block))


@command.command()
@language_option
@options.models
@options.method
@click.option("--explain", is_flag=True, help="Add `terms`: the words that decided each accepted subject.")
def classify(language: str, models: tuple[Path, ...], method: "Method | None", explain: bool) -> None:
    """Print each line's subjects as JSON."""
    from inkherd import languages
    from inkherd.languages import reading
    from inkherd.topics import Classifier, load_model
    from inkherd.topics.classifier import verdict_of

    tag, classifier = languages.find(language).tag, Classifier(tuple(map(load_model, models)), method or "best")
    model = classifier.required(tag)

    def answer(line: str) -> dict[str, object]:
        verdict = verdict_of(model, text := reading.convert(line))
        if explain:
            return vars(verdict) | {"terms": {topic: classifier.explain(text, tag, topic) for topic in verdict.topics}}
        return vars(verdict)

    for block in _blocks():
        output.print_jsonl(map(answer, block.removesuffix("\n").split("\n")))


def _blocks() -> Iterator[str]:
    """Whole lines of standard input, as many as have arrived. Their answers are sent before we wait for more."""
    from inkherd.errors import InkherdError

    pending, lines_done = bytearray(), 0
    while True:
        chunk = sys.stdin.buffer.read1(_BLOCK_BYTES)  # type: ignore[union-attr]
        if len(pending) + len(chunk.partition(b"\n")[0]) > MAX_LINE_MB * 1_000_000:
            raise InkherdError(f"Line {lines_done + 1} is longer than {MAX_LINE_MB} MB.")
        pending += chunk
        if chunk and b"\n" not in chunk:
            continue
        end = pending.rfind(b"\n") + 1 if chunk else len(pending)
        if not end:
            return
        try:
            block = pending[:end].decode("utf-8")
        except UnicodeDecodeError as error:
            line = lines_done + pending.count(b"\n", 0, error.start) + 1
            raise InkherdError(f"Line {line} is not UTF-8: save the text as UTF-8.") from error
        del pending[:end]
        lines_done += block.count("\n")
        yield block
        sys.stdout.flush()
