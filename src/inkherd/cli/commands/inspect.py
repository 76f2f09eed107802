from typing import TYPE_CHECKING, Any

import click

from inkherd.cli import options
from inkherd.cli.output import plain, print_jsonl

if TYPE_CHECKING:
    from inkherd.maintain.inspection import Inspection


@click.command("inspect")
@click.argument("sources", nargs=-1, required=True, metavar="FILE_OR_URL...")
@options.output_format("text", "jsonl")
@options.languages
@options.topics
@options.analysis
@options.network
def command(
    sources: tuple[str, ...],
    output_format: str,
    languages: tuple[str, ...],
    topics: tuple[str, ...],
    analysis: dict[str, Any],
    network: dict[str, Any],
) -> None:
    """Show what is read from a file or URL, and if it is kept."""
    from inkherd import reasons
    from inkherd.intake import AnalysisOptions
    from inkherd.maintain.inspection import inspect
    from inkherd.net import Network

    found = inspect(
        sources, languages=languages, topics=topics, analysis=AnalysisOptions(**analysis), network=Network(**network)
    )
    if output_format == "jsonl":
        print_jsonl(map(_record, found))
        return
    for record in map(_record, found):
        text, original = record.pop("text"), record.pop("original_text")
        record["shares"] = [f"{tag} {share:.0%}" for tag, share in record["shares"].items()]
        record["scores"] = [f"{subject} {score:.2f}" for subject, score in list(record["scores"].items())[:3]]
        record["terms"] = [f"{subject}: {' '.join(terms)}" for subject, terms in record["terms"].items()]
        record["kept"] = "no" if record["reason"] else "yes" if text else "yes, but not as a document"
        if reason := record["reason"] or (not text and ("unknown-legacy" if original else "no-main-text")):
            record["reason"] = f"{reason}: {reasons.explain(reason)}"
        for name, value in record.items():
            if value:
                click.echo(plain(f"{name:<11}{', '.join(value) if isinstance(value, list | tuple) else value}"))
        click.echo(plain(f"\n{text or original}\n") if text or original else "")


def _record(inspection: "Inspection") -> dict[str, Any]:
    from dataclasses import fields

    page = inspection.page
    record = {field.name: getattr(page, field.name) for field in fields(page) if field.name != "refusal"}
    verdict = {"kept": not inspection.reason, "reason": inspection.reason, "terms": inspection.terms}
    return record | {"links": len(page.links), "shares": dict(page.shares), "scores": dict(page.scores)} | verdict
