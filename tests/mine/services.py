"""Stand-ins for Common Crawl and the Wayback Machine, with the shapes of their replies."""

import gzip
import io
import json
import re
import time
from urllib.parse import parse_qs, urlsplit

import pyarrow as pa
import pyarrow.parquet as pq

from inkherd.demo.server import Reply
from tests.mine.archives import members

CRAWL = "CC-MAIN-2026-04"
ARCHIVE = f"crawl-data/{CRAWL}/segments/1/warc/a.warc.gz"


def ranged(data, headers):
    if not (asked := re.fullmatch(r"bytes=(\d+)-(\d+)", headers.get("Range", ""))):
        return Reply(data)
    first, last = int(asked[1]), min(int(asked[2]), len(data) - 1)
    return Reply(data[first : last + 1], 206, {"Content-Range": f"bytes {first}-{last}/{len(data)}"})


class Service:
    """`interfere` may answer a request in the service's place."""

    def __init__(self):
        self.log = []
        self.url = ""
        self.interfere = lambda url: None

    def answer(self, url, headers):
        parts = urlsplit(url)
        reply = self.interfere(url) or self.reply(parts.path[1:], parse_qs(parts.query), headers)
        self.log.append((time.monotonic(), url, reply))
        return reply

    def asked(self, word):
        return [(moment, reply) for moment, url, reply in self.log if word in url]


class CommonCrawl(Service):
    def __init__(self, site, labels):
        super().__init__()
        self.rows, data = [], b""
        for url, member in zip(site, members(site), strict=True):
            self.rows.append({"url": url, "filename": ARCHIVE, "offset": len(data), "length": len(member)})
            data += member
        table = {
            "url": list(site),
            "url_host_tld": [urlsplit(url).hostname.rpartition(".")[2] for url in site],
            "content_languages": [labels(url) for url in site],
            "warc_filename": [ARCHIVE] * len(site),
            **{f"warc_record_{name}": [row[name] for row in self.rows] for name in ("offset", "length")},
        }
        pq.write_table(pa.table(table), index := io.BytesIO(), row_group_size=5)
        paths = [
            f"cc-index/table/cc-main/warc/crawl={CRAWL}/subset={one}/0.gz.parquet" for one in ("robotstxt", "warc")
        ]
        listed = gzip.compress("\n".join(paths).encode())
        self.files = {ARCHIVE: data, paths[1]: index.getvalue(), f"crawl-data/{CRAWL}/cc-index-table.paths.gz": listed}

    def reply(self, path, query, headers):
        if path == "collinfo.json":
            ids = (CRAWL, "CC-MAIN-2025-51")
            return Reply(json.dumps([{"id": one, "cdx-api": f"{self.url}/{one}-index"} for one in ids]).encode())
        if not path.endswith("-index"):
            return ranged(self.files[path], headers) if path in self.files else Reply(status=404)
        prefix = query["url"][0].removesuffix("*")
        rows = [row for row in self.rows if row["url"].startswith(f"http://{prefix}") and CRAWL in path]
        pages = [rows[at : at + 2] for at in range(0, len(rows), 2)] or [[]]
        if "showNumPages" in query:
            return Reply(json.dumps({"pages": len(pages), "pageSize": 5, "blocks": 1}).encode())
        if (page := int(query["page"][0])) >= len(pages):
            return Reply(b'{"message": "Page invalid"}', 400)
        if not pages[page]:
            return Reply(b'{"message": "No Captures found for: it"}', 404)
        found = ({name: str(value) for name, value in row.items()} | {"status": "200"} for row in pages[page])
        return Reply("".join(json.dumps(row | {"mime": "text/html"}) + "\n" for row in found).encode())


class Wayback(Service):
    """Its index repeats rows, keeps `:80`, and has an impossible month, which is redirected to the real one."""

    def __init__(self, site):
        super().__init__()
        self.site = {url.replace(".example/", ".example:80/"): page for url, page in site.items()}

    def reply(self, path, query, _headers):
        if path == "cdx/search/cdx":
            mine = sorted(url for url in self.site if url.replace(":80", "").startswith(f"http://{query['url'][0]}"))
            start = int(query.get("resumeKey", ["a,b)/ 0"])[0].removeprefix("a,b)/ "))
            rows = [[url[7:], "20080000000000", url] for url in mine[start : start + 3] for _ in range(2)]
            more = [[], [f"a,b)/ {start + 3}"]] if mine[start + 3 :] else []
            return Reply(json.dumps([query["fl"][0].split(","), *rows, *more] if rows else []).encode())
        timestamp, original = re.fullmatch(r"web/(\d+)id_/(.+)", path).groups()
        if timestamp != "20080328041443":
            return Reply(status=302, headers={"Location": f"/web/20080328041443id_/{original}"})
        headers = {"Memento-Datetime": "Fri, 28 Mar 2008 04:14:43 GMT", "Content-Encoding": "gzip"}
        return Reply(gzip.compress(self.site[original].encode()), headers=headers)
