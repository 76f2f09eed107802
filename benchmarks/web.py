"""Time whole pages of `inkherd serve` over HTTP: python benchmarks/web.py [ARTICLES...]

The collection is that of search.py, and a folder that it kept can be used here. The server runs in this process, so
the CPU time is that of server and client together.
"""

import argparse
import json
import random
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from common import TOPICS, Cost, fill, timed
from search import LATIN, queries, report

from inkherd.demo import texts
from inkherd.search import Index
from inkherd.store import Collection
from inkherd.web import running

SAMPLES = 60


def get(connection: HTTPConnection, path: str) -> bytes:
    connection.request("GET", path)
    reply = connection.getresponse()
    body = reply.read()
    if reply.status != 200:
        raise SystemExit(f"{path} got status {reply.status}.")
    return body


def link(path: str, **parameters: object) -> str:
    return f"{path}?{urlencode({name: value for name, value in parameters.items() if value}, doseq=True)}"


def visits(connection: HTTPConnection) -> Iterator[tuple[str, str]]:
    rng = random.Random(3)
    asked = [query for _, query in queries()][: 10 * SAMPLES]
    for query in asked:
        yield "results", link("/", q=query.text, lang=query.languages, topic=query.topics, since=query.since)
    for query in asked[:SAMPLES]:
        yield "API search", (address := link("/api/search", q=query.text))
        if len(ids := [hit["id"] for hit in json.loads(get(connection, address))["results"]]) >= 5:
            yield "results, five marked", link("/", q=query.text, relevant=ids[:3], irrelevant=ids[3:5])
            yield "reader", link(f"/texts/{rng.choice(ids)}", q=query.text)
    for latin in LATIN * 3:
        yield "suggestions", link("/suggestions", q=latin)
    sites = json.loads(get(connection, "/api/sites?limit=1000"))["sites"]
    for site in rng.choices(sites, k=SAMPLES):
        yield "site", link("/site", url=site["url"], lang=site["language"])
        yield "directory", link("/sites", topic=rng.choice([None, *TOPICS]), sort=rng.choice(["url", "text"]))
        yield "results, filters only", link("/", lang=site["language"], topic=rng.choice([None, *TOPICS]))
        yield "overview", "/overview"
        yield "front page", "/"


def convert(connection: HTTPConnection, text: str) -> None:
    connection.request(
        "POST", "/convert", urlencode({"text": text}), {"Content-Type": "application/x-www-form-urlencoded"}
    )
    connection.getresponse().read()


def measure(folder: Path, articles: int) -> None:
    rng = random.Random(1)
    with Collection.open(folder, write=True) as collection, Index(folder) as index:
        fill(collection, articles)
        index.catch_up(collection)
        heading = f"{collection.pages.count():,} articles, ms"
    print(f"{heading:24}   median       95%      most    CPU median      95%      most")
    times, began = defaultdict(list), (time.perf_counter(), time.process_time())
    with running(folder, port=0) as address, closing(HTTPConnection(urlsplit(address.url).netloc)) as connection:
        report("start", [Cost(time.perf_counter() - began[0], time.process_time() - began[1])])
        for kind, path in visits(connection):
            times[kind].append(timed(get, connection, path))
        for _ in range(SAMPLES):
            pasted = "\n".join(texts.paragraphs(rng, "menksoft", count=30))
            times["converter"].append(timed(convert, connection, pasted))
    for kind, measured in times.items():
        report(kind, measured)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("articles", type=int, nargs="*", default=[1000, 10_000])
    parser.add_argument("--folder", type=Path, help="Keep the generated collection here, and use it again.")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for articles in sorted(arguments.articles):
            measure(arguments.folder or Path(scratch), articles)


if __name__ == "__main__":
    main()
