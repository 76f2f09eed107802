"""Time crawl and export on a generated web: python benchmarks/crawl.py [SITES...] [--peers PYTHON].

The web is served on loopback by another process, whose time is not counted.
"""

import argparse
import multiprocessing
import sys
import tempfile
import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import cycle
from multiprocessing.queues import SimpleQueue
from multiprocessing.sharedctypes import Synchronized
from pathlib import Path

from common import run

from inkherd import urls
from inkherd.demo.server import Reply, serving
from inkherd.demo.web import MadeUpSite, MadeUpWeb

PAGE_BYTES = 40_000
ARTICLES_PER_SECTION = 20
SIDEBAR_LINKS = 40
VOICES = ("tibetan", "mongolian", "tibetan", "menksoft")
CRAWLERS = Path(__file__).resolve().with_name("crawlers.py")


def sites_of(count: int) -> list[MadeUpSite]:
    return [MadeUpSite(f"http://www.site{n}.test/", voice) for n, voice in zip(range(count), cycle(VOICES))]


def padded_pages(web: MadeUpWeb) -> dict[str, bytes]:
    """With what makes real pages large: a sidebar of headlines, then layout, styles and scripts in equal parts."""
    headlines = defaultdict(list)
    for url, paragraphs in web.articles.items():
        headlines[urls.host_of(url)].append(f'<li class="item"><a href="{url}">{paragraphs[0][:40]}</a></li>')
    pages = {}
    for url, page in web.pages.items():
        sidebar = f'<div class="side"><ul>{"".join(headlines[urls.host_of(url)][:SIDEBAR_LINKS])}</ul></div>'.encode()
        third = (PAGE_BYTES - len(page) - len(sidebar)) // 3
        layout, style, script = (
            piece * (third // len(piece))
            for piece in (
                b'<div class="box clearfix"><span class="icon"><img src="/dot.gif" width="8" alt=""></span></div>',
                b".box .item a:hover { color: #c00; margin: 0 4px; }\n",
                b'if (window.menu) { document.getElementById("menu").className = "open"; }\n',
            )
        )
        padding = b"%s%s<style>%s</style><script>%s</script>" % (sidebar, layout, style, script)
        pages[url] = page.replace(b"<footer>", padding + b"<footer>")
    return pages


def serve(sites: int, address: SimpleQueue, served: Synchronized) -> None:
    web = MadeUpWeb(sites_of(sites), articles_per_section=ARTICLES_PER_SECTION)
    web.pages = padded_pages(web)

    def answer(url: str, headers: Mapping[str, str]) -> Reply:
        with served.get_lock():
            served.value += url in web.pages
        return web.answer(url, headers)

    with serving(answer) as url:
        address.put(url)
        threading.Event().wait()


@contextmanager
def served_web(sites: int) -> Iterator[tuple[str, Synchronized]]:
    """The proxy's URL, and a count of the pages that it has given."""
    address, served = multiprocessing.SimpleQueue(), multiprocessing.Value("i")
    server = multiprocessing.Process(target=serve, args=(sites, address, served))
    server.start()
    try:
        yield address.get(), served
    finally:
        server.terminate()
        server.join()


def jobs(proxy: str, seeds: list[str], peers: Path | None) -> dict[str, list[list[object]]]:
    """Each crawler's commands, which leave texts.jsonl."""
    inkherd, job = [sys.executable, "-m", "inkherd"], [proxy, "texts.jsonl", *seeds]
    commands = {
        "inkherd, commands": [
            [*inkherd, "crawl", "--proxy", proxy, "--delay", 0, *seeds],
            [*inkherd, "export", "-o", "texts.jsonl"],
        ],
        "inkherd, library": [[sys.executable, CRAWLERS, "library", *job]],
    }
    if peers:
        commands["Scrapy + trafilatura"] = [[peers.absolute(), CRAWLERS, "scrapy", *job]]
        commands["Crawlee"] = [[peers.absolute(), CRAWLERS, "crawlee", *job]]
    return commands


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sites", type=int, nargs="*", default=[8, 80])
    parser.add_argument(
        "--peers", type=Path, metavar="PYTHON", help="One with scrapy, trafilatura and crawlee[parsel]."
    )
    arguments = parser.parse_args()
    print(f"{'':22}  pages  texts  CPU s  clock s  pages/CPU s  pages/s  peak MB")
    for sites in arguments.sites:
        with served_web(sites) as (proxy, served):
            for name, commands in jobs(proxy, [site.root for site in sites_of(sites)], arguments.peers).items():
                served.value = 0
                with tempfile.TemporaryDirectory() as folder:
                    clocks, cpus, peaks = zip(*(run(command, cwd=folder) for command in commands), strict=True)
                    texts = Path(folder, "texts.jsonl").read_bytes().count(b"\n")
                pages, clock, cpu = served.value, sum(clocks), sum(cpus)
                speeds = f"{pages / cpu:13.0f}{pages / clock:9.0f}"
                print(f"{name:22}{pages:7}{texts:7}{cpu:7.1f}{clock:9.1f}{speeds}{max(peaks):9.0f}", flush=True)


if __name__ == "__main__":
    main()
