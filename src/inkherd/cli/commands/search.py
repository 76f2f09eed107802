"""`inkherd search`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from inkherd.cli import options, output

if TYPE_CHECKING:
    from inkherd.search import Piece, Results, Suggestion

_PROGRESS_STEP = 5000


@click.command("search")
@click.argument("words", metavar="QUERY", nargs=-1, required=True)
@options.collection
@options.languages
@click.option("--site", "sites", multiple=True, metavar="URL", help="Only sites at this address; repeatable.")
@options.topics
@click.option("--encoding", "encodings", multiple=True, metavar="NAME", help="Only this encoding, such as menksoft.")
@click.option("--since", metavar="DATE", help="Only pages from this day, month or year on: 2024-03-31, 2024-03, 2024.")
@click.option("--until", metavar="DATE", help="Only pages up to the end of this day, month or year.")
@click.option("--relevant", multiple=True, type=int, metavar="ID", help="Favour results like this one; repeatable.")
@click.option("--irrelevant", multiple=True, type=int, metavar="ID", help="Demote results like this one; repeatable.")
@click.option("--limit", type=int, default=10, metavar="N", help="The most results to print.")
@click.option("--offset", type=int, default=0, metavar="N", help="Skip this many results.")
@click.option("--suggest", is_flag=True, help="List the collection's words that QUERY spells in Latin letters.")
@options.output_format("table", "jsonl")
def command(words: tuple[str, ...], folder: Path, suggest: bool, output_format: str, **choices: Any) -> None:
    """Search the collection's texts.

    Every word of QUERY must occur, in any spelling or encoding; words in "quotation marks" must occur in that
    order. A query has at most 1,000 characters, and is never recorded.
    """
    from inkherd.search import Index, Query
    from inkherd.store import Collection

    # In a locale that knows only ASCII, Python passes the typed bytes on as surrogates.
    query = Query(" ".join(words).encode("utf-8", "surrogateescape").decode("utf-8", "replace"), **choices)
    with Collection.open(folder) as collection, Index(folder) as index:
        index.catch_up(collection, progress=_report)
        if suggest:
            _print_suggestions(index.suggest(query.text, query.limit, languages=query.languages), output_format)
            return
        for mark in (*query.relevant, *query.irrelevant):
            if not collection.corpus.document(mark):
                raise click.ClickException(f"No page of the collection has the id {mark}.")
        for kind, value in index.unmet_filters(query):
            output.say(f'No page of the collection has the {kind} "{value}".')
        results = index.search(collection, query)
        if output_format == "jsonl":
            output.print_jsonl(hit.record() for hit in results.hits)
            return
        _print_results(results, query.offset)
        if not results.total and (suggestions := index.suggest(query.text, 5, languages=query.languages)):
            output.say(f"Did you mean: {'  '.join(suggestion.word for suggestion in suggestions)}")


def _report(done: int) -> None:
    if done % _PROGRESS_STEP == 0:
        output.say(f"Indexed {done:,} pages...")


def _print_results(results: "Results", offset: int) -> None:
    """An entry of three lines for each, since columns would leave a snippet no room."""
    for hit in results.hits:
        document = hit.document
        copies = f"{hit.copies} more {'copy' if hit.copies == 1 else 'copies'}" if hit.copies else None
        facts = filter(None, (f"id {document.id}", document.url, document.date, *document.topics, copies))
        lines = (_styled(hit.title), _styled(hit.snippet), click.style(output.plain("  ".join(facts)), dim=True))
        click.echo("\n".join(filter(None, lines)) + "\n")
    shown = f"{offset + 1:,} to {offset + len(results.hits):,}" if results.hits else "none"
    output.say(f"Showing {shown} of {results.total:,}." if results.total else "Nothing found.")


def _styled(pieces: Sequence["Piece"]) -> str:
    texts = ((output.plain(text).replace("\n", " "), marked) for text, marked in pieces)
    return "".join(click.style(text, fg="red", bold=True) if marked else text for text, marked in texts)


def _print_suggestions(suggestions: Sequence["Suggestion"], output_format: str) -> None:
    from dataclasses import asdict, astuple

    if output_format == "jsonl":
        output.print_jsonl(map(asdict, suggestions))
    elif suggestions:
        output.print_table(("Word", "Language", "Pages"), map(astuple, suggestions))
    else:
        output.say("No word of the collection is spelt like that.")
