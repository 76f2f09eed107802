"""What the benchmarks share: a stopwatch, and generated collections."""

import os
import random
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import accumulate, count, islice, takewhile
from pathlib import Path
from typing import NamedTuple

import psutil

from inkherd.model import UNICODE, Capture, Page
from inkherd.store import Collection

SITES = 300
MEDIAN_WORDS = 350
MONGOLIAN_SHARE = 0.3
COPIED_SHARE = 0.1
TOPICS = ("education", "politics", "religion", "economics", "tourism", "medicine")
_POLL_SECONDS = 0.05


class Cost(NamedTuple):
    clock: float
    cpu: float
    """Seconds in all threads, and in child processes except on Windows."""
    megabytes: float = 0


def timed(action: Callable[..., object], *arguments: object, **options: object) -> Cost:
    clock, cpu = time.perf_counter(), time.process_time() + _children_cpu()
    action(*arguments, **options)
    return Cost(time.perf_counter() - clock, time.process_time() + _children_cpu() - cpu)


def run(command: Sequence[object], *, cwd: str | Path | None = None) -> Cost:
    """What a command costs. Its memory is the highest sum over its processes, sampled as it runs."""
    clock, cpu, peak = time.perf_counter(), _children_cpu(), 0
    child = psutil.Popen(list(map(str, command)), cwd=cwd, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    family = [child]
    for polls in takewhile(lambda _: child.poll() is None, count()):
        with suppress(psutil.NoSuchProcess):
            if polls % 10 == 0:  # Listing processes is slow enough to disturb them.
                family = [child, *child.children(recursive=True)]
            peak = max(peak, sum(one.memory_info().rss for one in family))
        time.sleep(_POLL_SECONDS)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, child.args)
    return Cost(time.perf_counter() - clock, _children_cpu() - cpu, peak / 1e6)


def _children_cpu() -> float:
    return os.times().children_user + os.times().children_system


class Vocabulary:
    """Writes clauses of made-up words whose frequencies follow Zipf's law, as real words' do."""

    def __init__(self, tag: str, words: list[str], space: str, stop: str) -> None:
        self.tag, self.words, self.space, self.stop = tag, words, space, stop
        self._weights = _zipf(len(words))

    def some(self, rng: random.Random, size: int) -> list[str]:
        return rng.choices(self.words, cum_weights=self._weights, k=size)

    def text(self, rng: random.Random, size: int) -> str:
        words = self.some(rng, size)
        clauses = [self.space.join(words[at : at + 10]) + self.stop for at in range(0, size, 10)]
        return "\n".join(" ".join(clauses[at : at + 6]) for at in range(0, len(clauses), 6))


def _zipf(size: int) -> list[float]:
    return list(accumulate(1 / (rank + 2) for rank in range(size)))


def _tibetan(rng: random.Random) -> Vocabulary:
    onsets = [*"ཀཁགངཅཆཇཉཏཐདནཔཕབམཙཚཞཟཡརལཤསཧ", "ཀྱ", "ཁྱ", "གྱ", "གྲ", "བྱ", "ཕྱ", "སྐ", "སྟ", "རྒྱ", "བས", "གཡ", "མཁ", "འག"]
    finals = ("", "ག", "ང", "ད", "ན", "བ", "མ", "ར", "ལ", "ས", "གས", "ངས", "འི")
    syllables = [onset + vowel + final for onset in onsets for vowel in ("", *"ིེོུ") for final in finals]
    rng.shuffle(syllables)
    weights = _zipf(len(syllables))
    lengths = [1] * 12 + rng.choices((1, 2, 3, 4), (15, 65, 14, 6), k=60_000)
    words = ["་".join(rng.choices(syllables, cum_weights=weights, k=length)) for length in lengths]
    return Vocabulary("bo", words, "་", "།")


def _mongolian(rng: random.Random) -> Vocabulary:
    def word() -> str:
        vowels = rng.choice(("ᠠᠠᠤᠢᠣ", "ᠡᠡᠦᠢ"))
        stem = "".join(rng.choice("ᠨᠪᠬᠭᠮᠯᠰᠲᠳᠴᠵᠷ") + rng.choice(vowels) for _ in range(rng.randint(2, 4)))
        suffix = rng.choice(("ᠶᠢᠨ", "ᠳᠤ", "ᠶᠢ", "ᠠᠴᠠ", "ᠪᠠᠷ"))
        return f"{stem}\N{NARROW NO-BREAK SPACE}{suffix}" if rng.random() < 0.3 else stem

    return Vocabulary("mn-Mong", [word() for _ in range(60_000)], " ", "᠃")


@cache
def vocabularies() -> tuple[Vocabulary, Vocabulary]:
    rng = random.Random(1)
    return _tibetan(rng), _mongolian(rng)


def pages() -> Iterator[Page]:
    """The same endless articles each time, of about 3,500 characters. Some are copies of the one before."""
    rng, page = random.Random(1), None
    for number in count():
        url = f"http://site{rng.randrange(SITES)}.cn/{{}}/{number}.html"
        if page and rng.random() < COPIED_SHARE:
            page = replace(page, url=url.format(page.language))
        else:
            words = vocabularies()[rng.random() < MONGOLIAN_SHARE]
            page = Page(
                url.format(words.tag),
                "article",
                words.tag,
                UNICODE,
                confidence=1.0,
                title=words.text(rng, 7),
                date=f"{rng.randint(2005, 2025)}-{rng.randint(1, 12):02}-01",
                text=words.text(rng, 20 + int(MEDIAN_WORDS * rng.lognormvariate(0, 0.7))),
                topics=(rng.choice(TOPICS),),
            )
        yield page


def fill(collection: Collection, articles: int) -> None:
    """Store `pages` until the collection has this many."""
    if (held := collection.pages.count()) < articles:
        for page in islice(pages(), held, articles):
            collection.pages.put(Capture(page.url, page.url.encode()), page)
        collection.commit()
