"""Time and peak memory of `inkherd mine` on generated input: python benchmarks/mine.py [PAGES].

Where Resiliparse and pycld2 are installed, their usual pipeline runs beside it.
"""

import random
import string
import sys
import tempfile
from collections.abc import Iterator
from importlib.util import find_spec
from itertools import islice
from pathlib import Path

from common import Cost, Vocabulary, run, timed
from isal import igzip

from inkherd import jsonl
from inkherd.demo.texts import paragraphs
from inkherd.export.warc import records
from inkherd.mine import mine
from inkherd.model import Capture
from inkherd.store import Collection

WANTED_ONE_IN = 100
OTHER_PAGES = 200


def texts() -> Iterator[tuple[str, list[str], str]]:
    """URL, paragraphs and charset. Those in other languages come from a pool, as making them is slow."""
    rng = random.Random(1)
    chinese = Vocabulary("zh", [chr(point) for point in range(0x4E00, 0x5A00)], "", "。")
    latin = Vocabulary("en", ["".join(rng.choices(string.ascii_lowercase, k=6)) for _ in range(5000)], " ", ".")
    others = [[(latin, chinese)[n % 2].text(rng, 60) for _ in range(10)] for n in range(OTHER_PAGES)]
    for number in range(sys.maxsize):
        url = f"http://site{number % 997}.example/{number}.html"
        if number % WANTED_ONE_IN:
            yield url, rng.choice(others), "gb18030" if number % 5 == 1 else "utf-8"
        else:
            yield url, paragraphs(rng, rng.choice(("tibetan", "mongolian", "menksoft")), count=10), "utf-8"


def captures(count: int) -> Iterator[Capture]:
    rng = random.Random(2)
    menu = "".join(f'<li class="item"><a href="/{rng.randbytes(12).hex()}/index.html">{n}</a>' for n in range(400))
    for url, lines, charset in islice(texts(), count):
        page = f"<meta charset={charset}><ul>{menu}</ul><article><p>{'<p>'.join(lines)}</article>"
        yield Capture(url, page.encode(charset), 1.7e9)


def write_warc(path: Path, count: int) -> Path:
    with path.open("wb") as file:
        file.writelines(map(igzip.compress, records(captures(count))))
    return path


def write_corpus(path: Path, count: int) -> Path:
    with igzip.open(path, "wb") as file:
        for url, lines, _ in islice(texts(), count):
            file.write(jsonl.line({"url": url, "text": "\n".join(lines)}))
    return path


def write_folder(path: Path, count: int) -> Path:
    path.mkdir()
    for number, capture in enumerate(captures(count)):
        (path / f"{number}.html").write_bytes(capture.body)
    return path


def by_command(source: Path, *options: object) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        return run([sys.executable, "-m", "inkherd", "mine", "-c", folder, source, *options])


def by_library(source: Path) -> None:
    with tempfile.TemporaryDirectory() as folder, Collection.open(folder, write=True) as collection:
        mine(collection, source, workers=1)


def by_peer(source: Path) -> None:
    import pycld2
    from fastwarc.warc import ArchiveIterator, WarcRecordType
    from resiliparse.extract.html2text import extract_plain_text
    from resiliparse.parse.encoding import bytes_to_str, detect_encoding

    with source.open("rb") as file:
        for record in ArchiveIterator(file, record_types=WarcRecordType.response):
            body = record.reader.read()
            page = bytes_to_str(body, detect_encoding(body, from_html_meta=True))
            pycld2.detect(extract_plain_text(page, main_content=True))


def show(name: str, count: int, cost: Cost) -> None:
    memory = f"{cost.megabytes:5.0f} MB" if cost.megabytes else ""
    print(
        f"{name:28}{count:9,} pages {cost.cpu:6.1f} CPU s {cost.clock:6.1f} s {count / cost.cpu:7,.0f} a CPU s {memory}"
    )


def main(count: int = 5000) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        usual, tenfold = (write_warc(folder / f"{size}.warc.gz", size) for size in (count, 10 * count))
        unpacked = sum(len(capture.body) for capture in captures(count))
        print(f"The smaller WARC has {usual.stat().st_size / 1e6:.0f} MB, and {unpacked / 1e6:.0f} MB of pages.")
        show("WARC", count, by_command(usual))
        show("WARC, one process", 10 * count, by_command(tenfold, "--workers", 1))
        show("WARC, two workers", 10 * count, by_command(tenfold, "--workers", 2))
        show("WARC, library", count, timed(by_library, usual))
        if find_spec("resiliparse") and find_spec("pycld2"):
            show("WARC, Resiliparse with CLD2", count, timed(by_peer, usual))
        for size in (count, 10 * count):
            show("JSON Lines", size, by_command(write_corpus(folder / f"{size}.jsonl.gz", size), "--workers", 1))
        show("Folder", count, by_command(write_folder(folder / "pages", count)))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
