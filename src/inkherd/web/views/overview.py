"""What the collection holds, and how the crawl has gone."""

from collections.abc import Sequence

from flask import Blueprint, render_template, url_for

from inkherd.model import Site
from inkherd.store.overview import Tally, crawl_yield
from inkherd.web import charts
from inkherd.web.shelf import current_shelf
from inkherd.web.typeset import address
from inkherd.web.wording import say

LARGEST_SITES = 8
MOST_PERIODS = 60

blueprint = Blueprint("overview", __name__)


@blueprint.get("/overview")
def page() -> str:
    with current_shelf().reading() as (collection, summary):
        periods = crawl_yield(collection, most=MOST_PERIODS)
    tallies = summary.tallies.values()
    figures = [
        (say("Sites"), len(summary.sites)),
        (say("Texts"), summary.documents),
        (say("Characters"), sum(tally.characters for tally in tallies)),
        (say("Duplicates set aside"), sum(tally.copies for tally in tallies)),
    ]
    panels = [
        _panel(language, tally, [site for site in summary.sites if site.language == language])
        for language, tally in summary.tallies.items()
    ]
    return render_template("overview.html", figures=figures, panels=panels, timeline=charts.timeline(periods))


def _panel(language: str, tally: Tally, sites: Sequence[Site]) -> dict[str, object]:
    largest = sorted(sites, key=lambda site: -site.documents)[:LARGEST_SITES]
    return {
        "language": language,
        "sites": len(sites),
        "documents": tally.documents,
        "largest": charts.bars(
            (address(site.url), site.documents, url_for("sites.site", url=site.url, lang=language)) for site in largest
        ),
        "encodings": charts.bars(
            (say(name), amount, url_for("sites.page", lang=language, encoding=name))
            for name, amount in tally.encodings.items()
        ),
        "topics": charts.bars(
            (say(name), amount, url_for("search.page", lang=language, topic=name))
            for name, amount in tally.topics.items()
        ),
    }
