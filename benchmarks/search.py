"""Time indexing and searching on generated articles: python benchmarks/search.py [--articles N] [--folder F]."""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from inkherd.model import UNICODE, Capture, Page
from inkherd.search import Index, Query, discard
from inkherd.store import Collection

SITES = 300
MEDIAN_WORDS = 350
MONGOLIAN_SHARE = 0.3
COPIED_SHARE = 0.1
TOPICS = ("education", "politics", "religion", "economics", "tourism", "medicine")
LATIN = ("k", "bs", "kha", "rgy", "kyi sk", "g.y", "m", "bal", "sur", "gara", "tege", "bolu ba")


class Writer:
    """Writes clauses of made-up words whose frequencies follow Zipf's law, as real words' do."""

    def __init__(self, rng: random.Random, tag: str, words: list[str], space: str, stop: str) -> None:
        self.rng, self.tag, self.words, self.space, self.stop = rng, tag, words, space, stop
        self._weights = _zipf(len(words))

    def some(self, count: int) -> list[str]:
        return self.rng.choices(self.words, cum_weights=self._weights, k=count)

    def text(self, count: int) -> str:
        words = self.some(count)
        clauses = [self.space.join(words[at : at + 10]) + self.stop for at in range(0, count, 10)]
        return "\n".join(" ".join(clauses[at : at + 6]) for at in range(0, len(clauses), 6))


def _zipf(count: int) -> list[float]:
    return list(accumulate(1 / (rank + 2) for rank in range(count)))


def tibetan(rng: random.Random) -> Writer:
    onsets = [*"ཀཁགངཅཆཇཉཏཐདནཔཕབམཙཚཞཟཡརལཤསཧ", "ཀྱ", "ཁྱ", "གྱ", "གྲ", "བྱ", "ཕྱ", "སྐ", "སྟ", "རྒྱ", "བས", "གཡ", "མཁ", "འག"]
    finals = ("", "ག", "ང", "ད", "ན", "བ", "མ", "ར", "ལ", "ས", "གས", "ངས", "འི")
    syllables = [onset + vowel + final for onset in onsets for vowel in ("", *"ིེོུ") for final in finals]
    rng.shuffle(syllables)
    weights = _zipf(len(syllables))
    lengths = [1] * 12 + rng.choices((1, 2, 3, 4), (15, 65, 14, 6), k=60_000)
    words = ["་".join(rng.choices(syllables, cum_weights=weights, k=length)) for length in lengths]
    return Writer(rng, "bo", words, "་", "།")


def mongolian(rng: random.Random) -> Writer:
    def word() -> str:
        vowels = rng.choice(("ᠠᠠᠤᠢᠣ", "ᠡᠡᠦᠢ"))
        stem = "".join(rng.choice("ᠨᠪᠬᠭᠮᠯᠰᠲᠳᠴᠵᠷ") + rng.choice(vowels) for _ in range(rng.randint(2, 4)))
        suffix = rng.choice(("ᠶᠢᠨ", "ᠳᠤ", "ᠶᠢ", "ᠠᠴᠠ", "ᠪᠠᠷ"))
        return f"{stem}\N{NARROW NO-BREAK SPACE}{suffix}" if rng.random() < 0.3 else stem

    return Writer(rng, "mn-Mong", [word() for _ in range(60_000)], " ", "᠃")


def pages(rng: random.Random, writers: list[Writer], numbers: range) -> Iterator[Page]:
    page = None
    for number in numbers:
        url = f"http://site{rng.randrange(SITES)}.cn/{{}}/{number}.html"
        if page and rng.random() < COPIED_SHARE:
            page = replace(page, url=url.format(page.language))
        else:
            writer = writers[rng.random() < MONGOLIAN_SHARE]
            page = Page(
                url.format(writer.tag),
                "article",
                writer.tag,
                UNICODE,
                confidence=1.0,
                title=writer.text(7),
                date=f"{rng.randint(2005, 2025)}-{rng.randint(1, 12):02}-01",
                text=writer.text(20 + int(MEDIAN_WORDS * rng.lognormvariate(0, 0.7))),
                topics=(rng.choice(TOPICS),),
            )
        yield page


def store(collection: Collection, new: Iterator[Page]) -> None:
    for page in new:
        collection.pages.put(Capture(page.url, page.url.encode()), page)
    collection.commit()
    collection.corpus.catch_up()


def queries(rng: random.Random, writers: list[Writer]) -> Iterator[tuple[str, Query]]:
    """Words are drawn as often as they occur in the text, so the slow, common ones are asked for most."""
    for _ in range(250):
        writer = rng.choice(writers)
        yield "one word", Query(writer.some(1)[0])
        yield "two or three words", Query(" ".join(writer.some(rng.randint(2, 3))))
        yield "phrase", Query(f'"{writer.space.join(writer.some(rng.randint(2, 3)))}"')
        yield "filtered", Query(writer.some(1)[0], languages=(writer.tag,), topics=TOPICS[:2], since="2015-01-01")


def timed(action: Callable[..., object], *arguments: object) -> tuple[float, float]:
    """Seconds on the clock, and of CPU time in all threads and child processes."""

    def cpu() -> float:
        return time.process_time() + os.times().children_user + os.times().children_system

    clock, used = time.perf_counter(), cpu()
    action(*arguments)
    return time.perf_counter() - clock, cpu() - used


def report(name: str, times: list[tuple[float, float]]) -> None:
    def spread(seconds: list[float]) -> str:
        return " ".join(f"{1000 * seconds[int(share * (len(seconds) - 1))]:9.1f}" for share in (0.5, 0.95, 1))

    clock, cpu = (sorted(column) for column in zip(*times, strict=True))
    print(f"{name:24}{spread(clock)}   {spread(cpu)}", flush=True)


def measure(collection: Collection, index: Index, writers: list[Writer]) -> None:
    asked, times = list(queries(random.Random(2), writers)), defaultdict(list)
    for kind, query in asked:
        times[kind].append(timed(index.search, collection, query))
    times["all queries"] = [one for kind in times.values() for one in kind]
    for _, query in asked[:200]:
        if len(ids := tuple(hit.document.id for hit in index.search(collection, query).hits)) >= 5:
            marks = replace(query, relevant=ids[:3], irrelevant=ids[3:5])
            times["five results marked"].append(timed(index.search, collection, marks))
    times["suggestions"] = [timed(index.suggest, latin) for latin in LATIN * 3]
    for _, query in asked[:20]:
        command = [sys.executable, "-m", "inkherd", "search", "-c", str(collection.folder), query.text]
        times["command"].append(timed(lambda line: subprocess.run(line, check=True, capture_output=True), command))
    for kind, measured in times.items():
        report(kind, measured)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--articles", type=int, default=100_000)
    parser.add_argument("--folder", type=Path, help="Keep the generated collection here, and use it again.")
    parser.add_argument("--keep-index", action="store_true", help="Do not time indexing afresh.")
    arguments = parser.parse_args()
    rng = random.Random(1)
    writers = [tibetan(rng), mongolian(rng)]
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.folder or Path(scratch)
        with Collection.open(folder, write=True) as collection, Index(folder) as index:
            store(collection, pages(rng, writers, range(collection.pages.count(), arguments.articles)))
            if not arguments.keep_index:
                discard(folder)
            print(f"{'ms':24}   median       95%      most    CPU median      95%      most")
            report("indexing", [timed(index.catch_up, collection)])
            measure(collection, index, writers)


if __name__ == "__main__":
    main()
