"""The JSON API. It only reads, and takes the same parameters as the pages."""

from dataclasses import asdict
from typing import Any

from flask import Blueprint, request

from inkherd.directory import record_of
from inkherd.model import Document
from inkherd.search import Hit
from inkherd.search.records import summary_of
from inkherd.web import parameters
from inkherd.web.shelf import current_shelf
from inkherd.web.typeset import is_web
from inkherd.web.views.reader import DOCUMENT_PATH, find
from inkherd.web.views.sites import listed

MAX_RESULTS = 100
MAX_SITES = 1000

blueprint = Blueprint("api", __name__, url_prefix="/api")


@blueprint.get("/search")
def search() -> dict[str, Any]:
    limit = parameters.number("limit", default=10, most=MAX_RESULTS)
    query, shelf = parameters.query(limit=limit, offset=parameters.number("offset", default=0)), current_shelf()
    with shelf.reading() as (collection, _):
        results = shelf.index.search(collection, query)
    return {"total": results.total, "results": list(map(_hit, results.hits))}


@blueprint.get("/suggest")
def suggest() -> dict[str, Any]:
    limit, index = parameters.number("limit", default=10, most=MAX_RESULTS), current_shelf().index
    with parameters.blaming_the_request():
        return {"suggestions": list(map(asdict, index.suggest(request.args.get("q", ""), limit)))}


@blueprint.get("/sites")
def sites() -> dict[str, Any]:
    limit, offset = parameters.number("limit", default=100, most=MAX_SITES), parameters.number("offset", default=0)
    with current_shelf().reading() as (collection, _):
        found = listed(collection, parameters.site_filter())
    return {"total": len(found), "sites": list(map(record_of, found[offset : offset + limit]))}


@blueprint.get(DOCUMENT_PATH)
def text(number: int) -> dict[str, Any]:
    with current_shelf().reading() as (collection, _):
        document = find(collection, number)
    texts = {name: getattr(document, name) for name in ("duplicate_of", "text", "original_text")}
    return summary_of(document) | _without_local_path(document) | texts


def _hit(hit: Hit) -> dict[str, Any]:
    return {
        **hit.record(),
        **_without_local_path(hit.document),
        "title_pieces": [piece._asdict() for piece in hit.title],
        "snippet_pieces": [piece._asdict() for piece in hit.snippet],
    }


def _without_local_path(document: Document) -> dict[str, Any]:
    return {} if is_web(document.url) else {"url": f"file:{document.url.rpartition('/')[2]}", "site": None}
