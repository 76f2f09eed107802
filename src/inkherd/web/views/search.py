"""The front page, results, feedback on them, and words for Latin letters."""

import re
from functools import partial

from flask import Blueprint, render_template, request, url_for

from inkherd.search import MAX_MARKS, MAX_QUERY_LENGTH, Query, Suggestion
from inkherd.web import parameters
from inkherd.web.cards import cards, with_ellipses
from inkherd.web.replies import NotReady
from inkherd.web.shelf import current_shelf

PAGE_SIZE = 12
"""Fills rows of one, two or three vertical cards."""
SUGGESTIONS = 8
# Wylie has spaces between syllables and uses some punctuation; Mongolian in Latin letters has diacritics and gamma.
_LATIN_LETTER = "a-zA-Z\N{LATIN CAPITAL LETTER A WITH GRAVE}-\N{LATIN SMALL LETTER Y WITH STROKE}γɣ'’"
_LATIN_RUN = re.compile(f"[{_LATIN_LETTER}](?:[{_LATIN_LETTER} .+_-]*[{_LATIN_LETTER}])?")

blueprint = Blueprint("search", __name__)


@blueprint.get("/")
def page() -> str:
    paging = parameters.paging(PAGE_SIZE)
    query = parameters.query(limit=paging.size, offset=paging.offset)
    filters = [name for name in parameters.SEARCH_FILTERS if parameters.value(name)]
    shelf = current_shelf()
    with shelf.reading() as (collection, summary):
        if not query.text.strip() and not filters:
            latest = {language: cards(collection, ids) for language, ids in summary.latest.items()}
            return render_template("front.html", summary=summary, latest=latest)
        results = shelf.index.search(collection, query)
    return render_template(
        "results.html",
        summary=summary,
        query=query,
        filters=filters,
        hits=map(with_ellipses, results.hits),
        paging=paging._replace(total=results.total),
        offers=_offers(query.text),
        unmet=[] if results.total else shelf.index.unmet_filters(query),
        mark=partial(_mark, query),
    )


@blueprint.get("/suggestions")
def suggestions() -> str:
    """The part of the page that the script replaces while the reader types."""
    try:
        offers = _offers(request.args.get("q", ""))
    except NotReady:
        offers = []
    return render_template("suggestions.html", offers=offers)


def _offers(text: str) -> list[tuple[Suggestion, str]]:
    """Words for the last stretch of Latin letters, each with the search that has the word in its place."""
    runs = list(_LATIN_RUN.finditer(text)) if len(text) <= MAX_QUERY_LENGTH else []
    if not runs:
        return []
    run = runs[-1]
    found = current_shelf().index.suggest(run[0], SUGGESTIONS, languages=parameters.tags())
    link = partial(parameters.here, url_for(".page"), page=None, relevant=None, irrelevant=None)
    return [(suggestion, link(q=text[: run.start()] + suggestion.word + text[run.end() :])) for suggestion in found]


def _mark(query: Query, document: int, verdict: str) -> str:
    """The search with a mark set, or withdrawn if it is set. Marks live in the address, and nowhere else."""
    before = {"relevant": query.relevant, "irrelevant": query.irrelevant}
    after = {name: [other for other in ids if other != document] for name, ids in before.items()}
    if document not in before[verdict] and sum(map(len, after.values())) < MAX_MARKS:
        after[verdict].append(document)
    return parameters.here(None, page=None, **after)
