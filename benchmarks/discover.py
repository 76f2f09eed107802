"""Yield and CPU time of `inkherd discover` on made-up webs: python benchmarks/discover.py [SITES...]."""

import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from common import run

from inkherd.demo.server import serving
from inkherd.demo.web import MadeUpSite, MadeUpWeb
from inkherd.store import Collection

VOICES = ("tibetan", "mongolian", "menksoft", "chinese")


def made_up_sites(count: int) -> list[MadeUpSite]:
    """A quarter are in Chinese. Each links to four others."""
    rng, roots = random.Random(1), [f"http://www.site{number}.test/" for number in range(count)]
    return [
        MadeUpSite(root, VOICES[number % len(VOICES)], [(friend, "友站") for friend in rng.sample(roots, 4)])
        for number, root in enumerate(roots)
    ]


def measure(count: int) -> None:
    sites, requests = made_up_sites(count), Counter()
    web, wanted = MadeUpWeb(sites), {site.root for site in sites if site.voice != "chinese"}

    def answer(url, headers):
        requests[
            "queries" if "/search?" in url else "other" if url.endswith(("robots.txt", "config")) else "pages"
        ] += 1
        return web.answer(url, headers)

    with tempfile.TemporaryDirectory() as parent, serving(answer) as address:
        folder = Path(parent, "collection")
        options = ["-c", folder, "--searxng", address, "--proxy", address, "--delay", "0", "--workers", "1"]
        command = [sys.executable, "-m", "inkherd", "discover", *options]
        for name in ("first run", "second run"):
            requests.clear()
            cost = run(command)
            with Collection.open(folder) as collection:
                found = {site.url for site in collection.corpus.sites()}
            print(
                f"{count:5} sites, {name}: {len(found & wanted)} of {len(wanted)} found, {len(found - wanted)} wrong, "
                f"{requests['queries']} queries, {requests['pages']} pages, "
                f"{cost.cpu:.1f} s of CPU"
            )


if __name__ == "__main__":
    for size in map(int, sys.argv[1:] or (60, 600)):
        measure(size)
