"""The directory, a page for each site, and the correction of a site's language."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug import Response

from inkherd import languages, urls
from inkherd.directory import SORT_ORDERS, STATUSES, Entry, SiteFilter, entries
from inkherd.store import Collection
from inkherd.store.labels import SiteLabel
from inkherd.store.overview import latest_of_site
from inkherd.web import charts, parameters
from inkherd.web.cards import cards
from inkherd.web.guard import is_owner, require_owner
from inkherd.web.shelf import current_shelf
from inkherd.web.typeset import is_web
from inkherd.web.wording import say

PAGE_SIZE = 24
TEXTS_A_PAGE = 12
ANOTHER_LANGUAGE = "und"
"""BCP 47's tag for a language that is not named. The corpus leaves such a site out."""

blueprint = Blueprint("sites", __name__)


@blueprint.get("/sites")
def page() -> str:
    with current_shelf().reading() as (collection, summary):
        found = listed(collection, parameters.site_filter())
        corrections = _corrections(collection) if is_owner() else []
    paging = parameters.paging(PAGE_SIZE, len(found))
    return render_template(
        "sites.html",
        summary=summary,
        entries=found[paging.offset : paging.offset + paging.size],
        paging=paging,
        statuses=STATUSES,
        orders=dict.fromkeys([parameters.SITE_ORDER, *SORT_ORDERS]),
        corrections=corrections,
    )


@blueprint.get("/site")
def site() -> str:
    url, language = parameters.value("url") or abort(404), parameters.value("lang")
    with current_shelf().reading() as (collection, _):
        # One root may hold a site in each language, and a correction may have changed the one in the link.
        found = [entry for entry in listed(collection, SiteFilter(match=url)) if entry.site.url == url] or abort(404)
        entry = min(found, key=lambda entry: entry.site.language != language)
        paging = parameters.paging(TEXTS_A_PAGE, entry.site.documents)
        hits = cards(collection, latest_of_site(collection, entry.site, limit=paging.size, offset=paging.offset))
        corrected = {urls.bare(label.url): label.language for label in _corrections(collection)}.get(urls.bare(url))
    return render_template(
        "site.html",
        entry=entry,
        topics=charts.bars(
            (say(topic), amount, url_for("search.page", site=url, topic=topic))
            for topic, amount in entry.site.topics.items()
        ),
        hits=hits,
        paging=paging,
        corrected=corrected,
        choices=[*languages.known(), ANOTHER_LANGUAGE],
    )


@blueprint.post("/site/language")
def correct() -> Response:
    require_owner()
    shelf, url, language = current_shelf(), request.form.get("url", ""), request.form.get("language")
    with shelf.reading() as (collection, summary):
        is_corrected = any(urls.bare(label.url) == urls.bare(url) for label in _corrections(collection))
        if not is_corrected and not any(site.pages for site in summary.sites if site.url == url):
            abort(404)
        if "undo" in request.form:
            if is_corrected:  # Another ruling, such as an added root, is not this form's to withdraw.
                collection.labels.set_site(url, None)
        elif language == ANOTHER_LANGUAGE or language in languages.known():
            collection.labels.set_site(url, "corrected", language)
        else:
            abort(400, "That is not one of the languages.")
    shelf.refresh()
    if language in languages.known():
        return redirect(url_for(".site", url=url, lang=language), 303)
    return redirect(url_for(".page", _anchor="corrections"), 303)


def listed(collection: Collection, wanted: SiteFilter) -> list[Entry]:
    """Folders of local files are no sites, and their paths are not for visitors."""
    return [entry for entry in entries(collection, wanted) if is_web(entry.site.url)]


def _corrections(collection: Collection) -> list[SiteLabel]:
    return [label for label in collection.labels.sites() if label.ruling == "corrected"]
