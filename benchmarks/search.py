"""Time indexing and searching on generated articles, beside SQLite's FTS5: python benchmarks/search.py [ARTICLES...]"""

import argparse
import random
import sqlite3
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import islice
from pathlib import Path

from common import TOPICS, Cost, fill, run, timed, vocabularies

from inkherd.model import Selection
from inkherd.search import Index, Query, discard
from inkherd.search.keys import keys_of
from inkherd.search.parsing import phrases_of
from inkherd.store import Collection

LATIN = ("k", "bs", "kha", "rgy", "kyi sk", "g.y", "m", "bal", "sur", "gara", "tege", "bolu ba")
INKHERD = (sys.executable, "-m", "inkherd")
SAMPLE = 200
"""Queries for the slower measurements."""


def queries() -> Iterator[tuple[str, Query]]:
    """Words are drawn as often as they occur in the text, so the slow, common ones are asked for most."""
    rng = random.Random(2)
    for _ in range(250):
        words = rng.choice(vocabularies())
        yield "one word", Query(words.some(rng, 1)[0])
        yield "two or three words", Query(" ".join(words.some(rng, rng.randint(2, 3))))
        yield "phrase", Query(f'"{words.space.join(words.some(rng, rng.randint(2, 3)))}"')
        yield "filtered", Query(words.some(rng, 1)[0], languages=(words.tag,), topics=TOPICS[:2], since="2015")


def report(name: str, costs: list[Cost]) -> None:
    def spread(seconds: list[float]) -> str:
        return " ".join(f"{1000 * seconds[int(share * (len(seconds) - 1))]:9.1f}" for share in (0.5, 0.95, 1))

    clock, cpu, _ = map(sorted, zip(*costs, strict=True))
    print(f"{name:24}{spread(clock)}   {spread(cpu)}", flush=True)


def measure(collection: Collection, index: Index) -> None:
    """Each search gives the total, and ten hits with their snippets."""
    asked, costs = list(queries()), defaultdict(list)
    for kind, query in asked:
        costs[kind].append(timed(index.search, collection, query))
    costs["all queries"] = [one for kind in costs.values() for one in kind]
    for _, query in asked[:SAMPLE]:
        if len(ids := tuple(hit.document.id for hit in index.search(collection, query).hits)) >= 5:
            marks = replace(query, relevant=ids[:3], irrelevant=ids[3:5])
            costs["five results marked"].append(timed(index.search, collection, marks))
    costs["suggestions"] = [timed(index.suggest, latin) for latin in LATIN * 3]
    for _, query in asked[:20]:
        command = [*INKHERD, "search", "-c", str(collection.folder), query.text]
        costs["command"].append(timed(subprocess.run, command, check=True, capture_output=True))
    for kind, measured in costs.items():
        report(kind, measured)


def measure_fts5(collection: Collection, path: Path) -> None:
    """FTS5 gets our keys for nothing, and only ranks ten ids: no total, duplicates, filters or snippets."""
    with closing(sqlite3.connect(path)) as db:
        db.execute("""CREATE VIRTUAL TABLE f USING fts5(title, text, content='', tokenize="ascii tokenchars '.'")""")
        documents, costs = collection.corpus.documents(Selection(duplicates=True)), []
        while rows := [[" ".join(keys_of(part)) for part in (d.title, d.text)] for d in islice(documents, 1000)]:
            costs.append(timed(db.executemany, "INSERT INTO f VALUES (?, ?)", rows))
        costs.append(timed(db.commit))
        report("FTS5 indexing", [Cost(*map(sum, zip(*costs, strict=True)))])

        def ask(text: str) -> None:
            match = " ".join(f'"{" ".join(phrase)}"' for phrase in phrases_of(text))
            db.execute("SELECT rowid FROM f(?) ORDER BY bm25(f, 2.5, 1) LIMIT 10", (match,)).fetchall()

        report("FTS5 queries", [timed(ask, query.text) for _, query in islice(queries(), SAMPLE)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("articles", type=int, nargs="*", default=[1000, 10_000])
    parser.add_argument("--folder", type=Path, help="Keep the generated collection here, and use it again.")
    parser.add_argument("--keep-index", action="store_true", help="Do not time indexing afresh.")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.folder or Path(scratch, "collection")
        for articles in sorted(arguments.articles):
            with Collection.open(folder, write=True) as collection:
                fill(collection, articles)
                print(f"{collection.pages.count():>11,} articles, ms   median       95%      most   and in CPU time")
            # Other processes derive and index, so that this one's caches start empty, as a server's do.
            run([*INKHERD, "sites", "-c", folder])
            if not arguments.keep_index:
                discard(folder)
                cost = run([*INKHERD, "search", "-c", folder, "a"])
                report(f"indexing, in {cost.megabytes:.0f} MB", [cost])
            with Collection.open(folder) as collection, Index(folder) as index:
                index.catch_up(collection)
                measure(collection, index)
                measure_fts5(collection, Path(scratch, f"fts5-{articles}.sqlite"))


if __name__ == "__main__":
    main()
