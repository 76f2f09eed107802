"""CPU time and memory of the directory's commands on generated sites: python benchmarks/sites.py [SITES...]"""

import argparse
import random
import sys
import tempfile
from pathlib import Path

from common import run, timed

from inkherd.demo import texts
from inkherd.demo.server import Reply, serving
from inkherd.directory import entries
from inkherd.model import UNICODE, Capture, Page
from inkherd.store import Collection

RANKS_FOR_A_SITE = 200


def make(folder: Path, sites: int) -> None:
    """A collection with a front page and an article for each site, and a rank list that holds them all."""
    rng = random.Random(1)
    with Collection.open(folder / "collection", write=True) as collection:
        for number in range(sites):
            root, text = f"http://site{number}.cn/", "\n".join(texts.paragraphs(rng, "tibetan"))
            for page in (Page(root, "index", "bo", UNICODE), Page(f"{root}1", "article", "bo", UNICODE, text=text)):
                collection.pages.put(Capture(page.url, text.encode()), page)
    ranked = range(sites * RANKS_FOR_A_SITE)
    (folder / "ranks.csv").write_text("".join(f"{number + 1},site{number}.cn\n" for number in ranked), "ascii")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sites", type=int, nargs="*", default=[500, 5000])
    home = Reply(f"<meta charset=utf-8><p>{'<p>'.join(texts.paragraphs(random.Random(1), 'tibetan'))}".encode())
    for sites in parser.parse_args().sites:
        with tempfile.TemporaryDirectory() as folder, serving(lambda _url, _headers: home) as proxy:
            make(Path(folder), sites)
            print(f"{sites:,} sites, {sites * RANKS_FOR_A_SITE:,} ranks")
            for name, words in {
                "take the rank list": ["reference", "ranks.csv"],
                "first list, which derives": ["sites", "--format", "jsonl"],
                "jsonl": ["sites", "--format", "jsonl"],
                "csv": ["sites", "--format", "csv"],
                "table": ["sites"],
                "check": ["sites", "--check", "--proxy", proxy, "--delay", 0, "--format", "jsonl"],
                "remove one": ["sites", "--remove", "site0.cn"],
            }.items():
                cost = run([sys.executable, "-m", "inkherd", *words], cwd=folder)
                print(f"  {name:30}{cost.cpu:7.2f} CPU s{cost.megabytes:6.0f} MB", flush=True)
            with Collection.open(Path(folder, "collection")) as collection:
                print(f"  {'entries() in Python':30}{timed(entries, collection).cpu:7.2f} CPU s")


if __name__ == "__main__":
    main()
