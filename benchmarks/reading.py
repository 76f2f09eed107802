"""CPU time of reading pages and converting text: python benchmarks/reading.py [FOLDER OF HTML FILES].

trafilatura and Resiliparse are timed on the same bytes if they are installed.
"""

import random
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from common import pages, timed

from inkherd.analysis import analyse, html
from inkherd.analysis.main_text import main_text_of
from inkherd.analysis.outline import outline_of
from inkherd.demo import texts
from inkherd.languages.conversion import convert
from inkherd.model import Capture

INKHERD = [sys.executable, "-m", "inkherd"]


def generated(count: int, scale: int) -> list[Capture]:
    """Articles among menus and lists of links. `scale` multiplies both the text and the lists."""
    articles, captures = pages(), []
    for number in range(count):
        page, *others = islice(articles, 13)
        lines = "\n".join(one.text for one in [page, *others][:scale]).split("\n")
        menu = "".join(f'<li><a href="/section{n}/">{page.language} {n}</a></li>\n' for n in range(40))
        items = "".join(f'<li><a href="{one.url}">{one.title}</a> <span>{one.date}</span></li>\n' for one in others)
        side = f'<div class="box"><div class="top"><h3>{page.title[:9]}</h3></div><ul>{items}</ul></div>' * 3 * scale
        text = "".join(f'<p><span style="font-size:18px">{line}</span></p>\n' for line in lines)
        body = (
            f"<!doctype html><meta charset=utf-8><title>{page.title}</title><script>{'var a = 1; ' * 500}</script>"
            f'<div id="top"><ul>{menu}</ul></div><div class="left"><h1>{page.title}</h1><div>{text}</div></div>'
            f'<div class="right">{side}</div><div>版权所有 2025</div>'
        )
        captures.append(Capture(f"http://site{number % 10}.example/{number}.html", body.encode()))
    return captures


def readers() -> dict[str, Callable[[Capture], object]]:
    found = {
        "inkherd, main text": lambda capture: main_text_of(outline_of(html.parse(capture.body)), ""),
        "inkherd, whole analysis": analyse,
    }
    with suppress(ImportError):
        from resiliparse.extract.html2text import extract_plain_text
        from resiliparse.parse.encoding import detect_encoding
        from resiliparse.parse.html import HTMLTree

        found["Resiliparse, main text"] = lambda capture: extract_plain_text(
            HTMLTree.parse_from_bytes(capture.body, detect_encoding(capture.body, from_html_meta=True)),
            main_content=True,
        )
    with suppress(ImportError):
        from trafilatura import extract

        found["trafilatura, main text"] = lambda capture: extract(capture.body, include_comments=False)
        found["trafilatura, fast mode"] = lambda capture: extract(capture.body, include_comments=False, fast=True)
    return found


def command_seconds(words: list[str], given: bytes = b"") -> float:
    return timed(subprocess.run, [*INKHERD, *words], input=given, stdout=subprocess.DEVNULL, check=True).cpu


def time_pages(name: str, captures: list[Capture]) -> None:
    """The readers take turns on each page, which each sees once, so that a busy machine slows all alike."""
    print(f"{name}: {len(captures)} pages of {sum(len(one.body) for one in captures) / len(captures) / 1000:.0f} KB")
    seconds, ways = Counter(), readers()
    for capture in captures:
        for reader, read in ways.items():
            seconds[reader] += timed(read, capture).cpu
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{number}.html") for number in range(len(captures))]
        for file, capture in zip(files, captures, strict=True):
            file.write_bytes(capture.body)
        seconds["inkherd inspect, with start-up"] = command_seconds(["inspect", "--format", "jsonl", *map(str, files)])
    for reader, total in seconds.items():
        print(f"  {reader:34}{total / len(captures) * 1000:8.2f} ms a page")


def time_conversion(count: int) -> None:
    """The demo has few words, so this is the speed on words that were met before."""
    rng = random.Random(1)
    text = "\n".join(texts.sentence(rng, "menksoft") for _ in range(count))
    library, command = timed(convert, text).cpu, command_seconds(["text", "convert"], text.encode())
    print(
        f"Menksoft, {count:,} lines, {len(text.split(' ')):,} words: library {library:.2f} s, command {command:.2f} s"
    )


def main(folder: str | None = None) -> None:
    # Models are loaded on first use.
    for capture in generated(10, 1):
        for read in readers().values():
            read(capture)
    convert(texts.sentence(random.Random(0), "menksoft"))
    if folder:
        files = sorted(Path(folder).glob("*.html"))
        time_pages(folder, [Capture(f"http://{file.stem}.example/", file.read_bytes()) for file in files])
        return
    time_pages("Usual", generated(300, 1))
    time_pages("Tenfold", generated(30, 10))
    time_conversion(10_000)
    time_conversion(100_000)


if __name__ == "__main__":
    main(*sys.argv[1:])
