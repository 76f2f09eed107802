"""Store a sample collection in the present format: `python -m tests.support.format_sample`.

Run it once for each new format, and never change the sample of a released one.
"""

import lzma
from pathlib import Path
from tempfile import TemporaryDirectory

from inkherd.demo.server import serving
from inkherd.intake import AnalysisOptions
from inkherd.store import Collection
from inkherd.store.formats import FORMAT_VERSION
from tests.support.web import Web, article, redirect, robots

SAMPLES = Path(__file__).parents[1] / "store" / "samples"
VOICES = {"http://bo.test/": "tibetan", "http://mn.test/": "mongolian", "http://old.test/": "menksoft"}
LABELLED, COPY, QUEUED = "http://bo.test/0.html", "http://bo.test/copy.html", "http://slow.test/"
TABLE = b"code,unicode\nF100,1820\n"


def lay_out(web):
    for root, voice in VOICES.items():
        web.add_site(root, 2, voice, links=["copy.html", "moved.html"])
    web.pages |= {COPY: article(LABELLED), "http://bo.test/moved.html": redirect(LABELLED)}
    web.pages["http://mn.test/robots.txt"] = robots("User-agent: *\nDisallow: /copy")


def main():
    with TemporaryDirectory() as scratch:
        web, table = Web(Path(scratch, "collection")), Path(scratch, "vendor.csv")
        table.write_bytes(TABLE)
        lay_out(web)
        with serving(web.answer) as web.url:
            web.crawl(*VOICES, analysis=AnalysisOptions(tables=[table]))
            web.crawl(QUEUED, max_pages=0)
        with Collection.open(web.folder) as collection:
            collection.labels.set_topics(LABELLED, ["own"])
            collection.labels.set_site("http://gone.test/", "removed")
        SAMPLES.mkdir(exist_ok=True)
        packed = lzma.compress((web.folder / "collection.sqlite").read_bytes())
        (SAMPLES / f"format-{FORMAT_VERSION}.sqlite.xz").write_bytes(packed)


if __name__ == "__main__":
    main()
