from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from inkherd.cli import options
from inkherd.cli.output import say

if TYPE_CHECKING:
    from inkherd.crawl import Progress
    from inkherd.maintain.status import Fate
    from inkherd.store import Collection

BOUNDS = "crawl_bounds"
"""The note that holds the options which narrowed the last crawl."""
MOST_SEEDS_EXPLAINED = 5


@click.command("crawl")
@click.argument("seeds", nargs=-1, metavar="[URL]...")
@options.collection
@click.option("--seeds", "seed_files", multiple=True, type=options.EXISTING_FILE, help="A file of URLs; repeatable.")
@options.languages
@options.topics
@click.option("--stay", is_flag=True, help="Keep to the seeds' sites.")
@click.option("--refresh", is_flag=True, help="Look at home pages, lists, feeds and sitemaps again, for what is new.")
@click.option(
    "--strategy",
    type=click.Choice(["best", "breadth"], case_sensitive=False),
    default="best",
    help="Best first, or the first paper's breadth first.",
)
@options.limits
@options.network
@options.analysis
@options.workers
def command(
    folder: Path,
    limits: dict[str, Any],
    network: dict[str, Any],
    analysis: dict[str, Any],
    **choices: Any,
) -> None:
    """Collect pages, from seed URLs outward.

    With no URL, it collects the sites that the collection already knows. The same command again resumes.
    """
    from inkherd.cli.crawling import describe, say_ending
    from inkherd.cli.progress import live_line, stop_on_interrupt
    from inkherd.crawl import Limits, crawl
    from inkherd.errors import InkherdError
    from inkherd.intake import AnalysisOptions
    from inkherd.net import Network
    from inkherd.store import Collection

    choices |= {"limits": Limits(**limits), "network": Network(**network), "analysis": AnalysisOptions(**analysis)}
    has_seeds = bool(choices["seeds"] or choices["seed_files"])
    if not has_seeds and not folder.exists():
        raise InkherdError(f"There is no collection in {folder} to go on with: give a URL or --seeds to start one.")
    opened = Collection.open(folder, write=True, create=has_seeds)
    with opened as collection, stop_on_interrupt() as stop, live_line() as show:
        dropped = _swap_bounds(collection, choices)

        def on_progress(progress: "Progress") -> None:
            if dropped:  # Said only now, so that a run that is refused says nothing but why.
                say(f"The last crawl had {' '.join(dropped)}, and this one goes wider without.")
                dropped.clear()
            show(describe(progress))

        report = crawl(collection, **choices, stop=stop, on_progress=on_progress)
        in_vain = report.ending == "queue-empty" and not report.kept
        fates = _failed(collection, choices["seeds"][:MOST_SEEDS_EXPLAINED]) if in_vain else []
    say_ending(report, folder, fates)
    if report.ending == "interrupted":
        raise KeyboardInterrupt


def _swap_bounds(collection: "Collection", choices: dict[str, Any]) -> list[str]:
    """Note the options that narrow this crawl. Gives those of the last one that are left out, perhaps by mistake."""
    given = {"--lang": choices["languages"], "--topic": choices["topics"]}
    bounds = {option: " ".join(f"{option} {value}" for value in values) for option, values in given.items() if values}
    bounds |= {"--stay": "--stay"} if choices["stay"] else {}
    before = collection.note(BOUNDS, {})
    collection.set_note(BOUNDS, bounds)
    return [words for option, words in before.items() if option not in bounds]


def _failed(collection: "Collection", seeds: Sequence[str]) -> list["Fate"]:
    from inkherd.maintain.status import fate_of

    fates = (fate_of(collection, seed) for seed in seeds)
    return [fate for fate in fates if fate.reason not in ("document", "duplicate", "no-main-text")]
