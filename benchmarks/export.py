"""CPU time and peak memory of `inkherd export` on a generated collection: python benchmarks/export.py [ARTICLES]."""

import os
import random
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

from inkherd.model import Capture, Page
from inkherd.store import Collection

SYLLABLES = list(map("".join, product("ཀཁགངཅཆཇཉཏཐདནཔཕབམཙཞཟཡརལཤས", ["", *"ིེོུ"], ["", *"གངདནམལ"])))
SUBJECTS = [f"subject{number}" for number in range(12)]
RUNS = {
    "start-up (nothing selected)": ["--since", "2999"],
    "jsonl": ["-o", "a.jsonl"],
    "jsonl, no masks or filters": ["-o", "a.jsonl", "--no-mask", "--no-filter"],
    "jsonl, strict filters": ["-o", "a.jsonl", "--min-words", "50", "--max-repetition", "0.3"],
    "jsonl, segmented": ["-o", "a.jsonl", "--segmented"],
    "jsonl.gz": ["-o", "a.jsonl.gz"],
    "jsonl.zst": ["-o", "a.jsonl.zst"],
    "parquet": ["-o", "a.parquet"],
    "text": ["-o", "a.txt"],
    "warc.gz": ["-o", "a.warc.gz"],
}


def fill(folder: Path, articles: int) -> None:
    """Articles of about 3,000 characters. One in ten states a date, and one in a hundred a phone number."""
    rng = random.Random(1)
    with Collection.open(folder, write=True) as collection:
        for number in range(articles):
            title, *lines = ("་".join(rng.choices(SYLLABLES, k=size)) + "།" for size in (10, *[100] * 8))
            lines[0] += f" 2024-03-{number % 28 + 1}" if number % 10 == 0 else ""
            lines[1] += f" ཁ་པར། 139{number:08}" if number % 100 == 0 else ""
            url, text = f"http://site{number % 40}.example/news/{number}.html", "\n".join(lines)
            scores = {subject: round(rng.random(), 4) for subject in SUBJECTS}
            page = Page(url, "article", "bo", "unicode", 1.0, shares={"bo": 1.0}, title=title, text=text, scores=scores)
            collection.pages.put(Capture(url, f"<p>{text}".encode(), 1.7e9), page)


def measure(folder: str, options: list[str]) -> tuple[float, float]:
    """CPU seconds and peak megabytes, as Linux reports them."""
    command = [sys.executable, "-m", "inkherd", "export", *options]
    _, status, usage = os.wait4(subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL).pid, 0)
    if status:
        raise SystemExit(f"Failed: {' '.join(command)}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main(articles: int = 4000) -> None:
    with tempfile.TemporaryDirectory() as folder:
        fill(Path(folder, "collection"), articles)
        print(f"{'first run, which derives':30}{measure(folder, ['-o', 'a.jsonl'])[0]:6.2f} s")
        start_up = None
        for name, options in RUNS.items():
            seconds, megabytes = min(measure(folder, options) for _ in range(3))
            start_up = start_up or seconds
            each = (seconds - start_up) / articles * 1e6
            print(f"{name:30}{seconds:6.2f} s {each:6.0f} µs an article {megabytes:5.0f} MB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
