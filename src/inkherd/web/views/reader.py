"""One document's text, where it is from, and the correction of its subjects."""

from collections.abc import Sequence

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug import Response

from inkherd import languages
from inkherd.model import Document
from inkherd.search import MAX_QUERY_LENGTH, Piece, parsing, snippets
from inkherd.search.keys import Phrase
from inkherd.store import Collection
from inkherd.store.overview import corrected_topics
from inkherd.web import parameters
from inkherd.web.guard import require_owner
from inkherd.web.replies import text_file
from inkherd.web.shelf import current_shelf
from inkherd.web.summary import Summary

PART_LENGTH = 40_000
"""A browser takes seconds to shape a whole book in these scripts."""
EXPLAINED_TOPICS = 2
DOCUMENT_PATH = f"/texts/<int(max={parameters.LARGEST_NUMBER}):number>"

blueprint = Blueprint("reader", __name__)


@blueprint.get(DOCUMENT_PATH)
def page(number: int) -> str:
    with current_shelf().reading() as (collection, summary):
        document = find(collection, number)
        corrected = corrected_topics(collection, document.url)
        phrases = parsing.phrases_of(parsing.in_unicode(request.args.get("q", "")[:MAX_QUERY_LENGTH], collection))
    as_published = _wants_original(document)
    parts = _parts(str(document.original_text) if as_published else document.text)
    paging = parameters.paging(1, len(parts))
    if phrases and len(parts) > 1 and "page" not in request.args:
        paging = paging._replace(number=_first_with_a_match(parts, phrases))
    if paging.number > paging.last:
        abort(404)

    def marked(line: str) -> Sequence[Piece]:
        return snippets.marked(line, phrases) if phrases else [Piece(line, False)]

    topics = document.topics if corrected is None else corrected
    return render_template(
        "reader.html",
        document=document,
        title=marked(document.title),
        paragraphs=map(marked, parts[paging.offset].split("\n")),
        as_published=as_published,
        paging=paging,
        topics=topics,
        corrected=corrected is not None,
        subjects=_subjects(summary, document),
        terms=_deciding_terms(summary, document) if corrected is None else {},
    )


@blueprint.get(f"{DOCUMENT_PATH}.txt")
def download(number: int) -> Response:
    with current_shelf().reading() as (collection, _):
        document = find(collection, number)
    if _wants_original(document):
        return text_file(f"{document.original_text}\n", f"{number}-original.txt")
    return text_file("\n\n".join(filter(None, (document.title, document.text))) + "\n", f"{number}.txt")


@blueprint.post(f"{DOCUMENT_PATH}/topics")
def correct(number: int) -> Response:
    require_owner()
    shelf, chosen = current_shelf(), dict.fromkeys(request.form.getlist("topic"))
    with shelf.reading() as (collection, summary):
        document = find(collection, number)
        if chosen.keys() - _subjects(summary, document):
            abort(400, "That is not one of the subjects.")
        collection.labels.set_topics(document.url, None if "undo" in request.form else chosen)
    shelf.refresh()
    return redirect(url_for(".page", number=number, _anchor="subjects"), 303)


def find(collection: Collection, number: int) -> Document:
    return collection.corpus.document(number) or abort(404)


def _wants_original(document: Document) -> bool:
    """A text in an encoding without a table has no other form."""
    return bool(document.original_text and ("original" in request.args or not document.text))


def _subjects(summary: Summary, document: Document) -> list[str]:
    """A language may have no model yet: its first labels are how it gets one."""
    subjects = summary.settings.classifier.subjects
    offered = subjects(document.language) or [subject for tag in languages.known() for subject in subjects(tag)]
    return sorted({*offered, *document.topics})


def _deciding_terms(summary: Summary, document: Document) -> dict[str, list[str]]:
    explain, text = summary.settings.classifier.explain, f"{document.title}\n{document.text[:PART_LENGTH]}"
    terms = {topic: explain(text, document.language, topic) for topic in document.topics[:EXPLAINED_TOPICS]}
    return {topic: found for topic, found in terms.items() if found}


def _first_with_a_match(parts: Sequence[str], phrases: Sequence[Phrase]) -> int:
    numbered = enumerate(parts, 1)
    return next(
        (number for number, part in numbered if any(piece.marked for piece in snippets.snippet(part, phrases))), 1
    )


def _parts(text: str) -> list[str]:
    """Cut between paragraphs, or else at a space."""
    parts, start = [], 0
    while len(text) - start > PART_LENGTH:
        earliest, end = start + PART_LENGTH // 2, start + PART_LENGTH
        cut = next((found for gap in "\n " if (found := text.rfind(gap, earliest, end)) > 0), None)
        parts.append(text[start : cut or end])
        start = cut + 1 if cut else end
    return [*parts, text[start:]]
