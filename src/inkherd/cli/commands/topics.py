"""`inkherd topics`: train, evaluate and list subject models."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from inkherd.cli import options, output

if TYPE_CHECKING:
    from inkherd.topics import Evaluation, Example, Method

_collection = click.option(
    "-c", "--collection", "folder", type=click.Path(path_type=Path), metavar="FOLDER",
    help="Also take the pages of this collection whose subjects a user has set.",
)  # fmt: skip
_labelled = options.grouped(
    "labelled",
    click.argument("sources", nargs=-1, type=click.Path(exists=True, path_type=Path), metavar="[TEXTS]..."),
    _collection,
    click.option(
        "--topic", "topics", multiple=True, metavar="SUBJECT", help='Count all other subjects as "none"; repeatable.'
    ),
)
_keywords = click.option(
    "--keywords", type=options.EXISTING_FILE, help="A list with a subject and its keywords on each line."
)
_method = click.option(
    "--method",
    type=click.Choice(["best", "bayes"], case_sensitive=False),
    default="best",
    help="A blend of linear learners, or the paper's naive Bayes.",
)
_TEXTS = "TEXTS are CSV, TSV or JSON Lines with `subject` and `text`, or a folder with a folder for each subject."


@click.group("topics")
def command() -> None:
    """Train, evaluate and list subject models."""


@command.command(epilog=_TEXTS)
@_labelled
@click.option("--lang", "language", required=True, metavar="TAG", help="bo or mn-Mong (also mn).")
@_keywords
@_method
@click.option("-o", "--output", "target", required=True, type=click.Path(path_type=Path), help="The model's file.")
def train(labelled: dict[str, Any], language: str, keywords: Path | None, method: "Method", target: Path) -> None:
    """Make a model from labelled texts, keywords or both."""
    from inkherd import languages, topics

    tag = languages.find(language).tag
    examples = _examples(tag, **labelled)
    model = topics.train(tag, examples, keywords=topics.read_keywords(keywords) if keywords else None, method=method)
    topics.save_model(model, target)
    _say_unread(len(examples) - len(model.seen), tag)
    source = f"{len(model.seen):,} texts" if examples else f"{len(model.keys):,} keywords"
    output.say(f"Learnt {', '.join(model.subjects)} from {source}. Use it with --model {target}.")


@command.command(epilog=_TEXTS)
@_labelled
@click.option("--lang", "language", metavar="TAG", help="bo or mn-Mong (also mn). Not needed with --model.")
@click.option("--model", "file", type=options.EXISTING_FILE, help="Score this model on the texts.")
@click.option("--shipped", is_flag=True, help="Score the shipped model on the texts.")
@_keywords
@_method
@options.output_format("table", "jsonl")
def evaluate(
    labelled: dict[str, Any],
    language: str | None,
    file: Path | None,
    shipped: bool,
    keywords: Path | None,
    method: "Method",
    output_format: str,
) -> None:
    """Print precision, recall and a confusion table.

    Without a model, it trains five on four fifths of the texts each, and scores them on the rest.
    Near-copies of a text that a model learnt from are never scored.
    """
    from inkherd import languages, topics

    if sum(map(bool, (file, shipped, keywords))) > 1:
        raise click.UsageError("Give only one of --model, --shipped and --keywords.")
    model = topics.load_model(file) if file else None
    if not (name := language or (model and model.language)):
        raise click.UsageError("Name the texts' language with --lang.")
    tag = languages.find(name).tag
    if model or shipped:
        model = topics.Classifier((model,) if model else (), method).required(tag)
    if not (examples := _examples(tag, **labelled)):
        raise click.UsageError("Give labelled texts, or a collection with -c.")
    hints = topics.read_keywords(keywords) if keywords else None
    result = (
        topics.evaluate(model, examples)
        if model
        else topics.cross_validate(tag, examples, keywords=hints, method=method)
    )
    _print_evaluation(result, output_format)
    scored = sum(result.confusion.values())
    _say_unread(len(examples) - scored - result.copies, tag)
    output.say(f"Macro-F1 {result.macro_f1:.3f} on {scored:,} texts; {result.copies:,} copies were left out.")


@command.command("list")
@options.collection
@options.languages
@options.models
@options.method
@options.output_format("table", "jsonl")
def list_subjects(
    folder: Path, languages: tuple[str, ...], models: tuple[Path, ...], method: "Method | None", output_format: str
) -> None:
    """Show the subjects that --topic takes, with counts of documents."""
    from inkherd.intake import settings_for
    from inkherd.languages import choose
    from inkherd.store import Collection
    from inkherd.topics import Classifier, load_model

    tags, remembered = [language.tag for language in choose(languages)], Classifier()
    documents: Counter[tuple[str, str]] = Counter()
    labelled: Counter[tuple[str, str]] = Counter()
    is_named = click.get_current_context().get_parameter_source("folder") != click.core.ParameterSource.DEFAULT
    if is_named or folder.exists():
        with Collection.open(folder) as collection:
            remembered = settings_for(collection).classifier
            for site in collection.corpus.sites(tags):
                documents.update({(site.language, subject): count for subject, count in site.topics.items()})
            labelled.update(
                (tag, name) for tag in tags for one in collection.corpus.labelled(tag) for name in one.topics
            )
    classifier = Classifier((*remembered.models, *map(load_model, models)), method or remembered.method)
    kinds = {
        (tag, subject): f"{'own' if model in classifier.models else 'shipped'} {model.method}"
        for tag in tags
        if (model := classifier.model(tag))
        for subject in model.subjects
    }
    headings = ("language", "subject", "model", "documents", "labelled")
    rows = [(*key, kinds.get(key), documents[key], labelled[key]) for key in sorted({*kinds, *documents, *labelled})]
    if output_format == "jsonl":
        output.print_jsonl(dict(zip(headings, row, strict=True)) for row in rows)
    else:
        output.print_table([heading.title() for heading in headings], rows)
    for tag in tags:
        if not classifier.model(tag):
            output.say(f"No subject model reads {tag}: `inkherd topics train` makes one.")


def _examples(tag: str, sources: Sequence[Path], folder: Path | None, topics: Sequence[str]) -> "list[Example]":
    from inkherd.errors import InkherdError
    from inkherd.topics import Example, read_examples
    from inkherd.topics.lessons import narrow

    examples = [example for source in sources for example in read_examples(source)]
    if folder:
        from inkherd.store import Collection

        with Collection.open(folder) as collection:
            if not (pages := list(map(Example.of, collection.corpus.labelled(tag)))):
                raise InkherdError(f"No {tag} page of {folder} is labelled: set pages' subjects in `inkherd serve`.")
        examples += pages
    return narrow(examples, topics) if topics else examples


def _say_unread(count: int, tag: str) -> None:
    if count:
        output.say(f"Left out: {count:,} texts with nothing in {tag}.")


def _print_evaluation(result: "Evaluation", output_format: str) -> None:
    given = sorted({score.subject for score in result.scores}.union(*result.confusion))
    rows = {true: {name: result.confusion[true, name] for name in given} for true in given}
    if output_format == "jsonl":
        output.print_jsonl(score._asdict() | {"taken_for": rows[score.subject]} for score in result.scores)
        return
    figures = [(name, texts, *(f"{share:.3f}" for share in shares)) for name, texts, *shares in result.scores]
    output.print_table(("Subject", "Texts", "Precision", "Recall", "F1"), figures)
    click.echo()
    # Numbers head the columns, so that a dozen subjects fit a terminal.
    confusion = [(f"{at} {name}", *rows[name].values()) for at, name in enumerate(given, 1)]
    output.print_table(("Is on / taken for", *map(str, range(1, len(given) + 1))), confusion)
