"""A long crawl on loopback, with random faults and kills: nothing may be lost or doubled, and nothing may grow.

python benchmarks/soak.py [--pages 200000] [--kills 20] [--seed 1]
"""

import argparse
import gzip
import json
import random
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import suppress

import psutil

from inkherd.demo import texts
from inkherd.demo.server import Reply, serving

INKHERD = [sys.executable, "-m", "inkherd"]
LISTS_A_SITE, ARTICLES_A_LIST = 10, 20
FAULT_SHARE = 0.02
VOICES = ("tibetan", "mongolian", "menksoft")
BOMB = gzip.compress(bytes(64 << 20))
FAULTS = (
    Reply(status=500),
    Reply(status=503, headers={"Retry-After": "1"}),
    Reply(status=429, headers={"Retry-After": "1"}),
    Reply([b"<p>cut"], headers={"Content-Length": "9999"}),
)


class FaultyWeb:
    """Sites of lists and articles, made on demand. A fault passes; the traps on each home page do not."""

    def __init__(self, pages, seed):
        self.sites = max(1, pages // (LISTS_A_SITE * ARTICLES_A_LIST))
        self.articles = self.sites * LISTS_A_SITE * ARTICLES_A_LIST
        self.served = Counter()
        self.faults = 0
        self._rng = random.Random(seed)
        self._just_failed, self._failed_urls = set(), set()
        self._lock = threading.Lock()

    def answer(self, url, _headers):
        site, path = re.fullmatch(r"http://site(\d+)\.test/(.*)", url).groups()
        with self._lock:
            if site not in self._just_failed and url not in self._failed_urls and self._rng.random() < FAULT_SHARE:
                self._just_failed.add(site)
                self._failed_urls.add(url)
                self.faults += 1
                return self._rng.choice(FAULTS)
            self._just_failed.discard(site)
        return self._page(url, int(site), path)

    def _page(self, url, site, path):
        rng, voice = random.Random(url), VOICES[site % len(VOICES)]
        if path.startswith("story/"):
            self.served[url] += 1
            return _html("".join(f"<p>{text}</p>" for text in self.text_of(url)))
        if path.startswith("list/"):
            first = int(path[5:]) * ARTICLES_A_LIST
            links = [f"/story/{first + number}" for number in range(ARTICLES_A_LIST)]
        elif path.startswith("diary/"):
            links = [f"/diary/{int(path[6:]) + 1}"]
        elif not path:
            links = [f"/list/{number}" for number in range(LISTS_A_SITE)]
            links += [f"http://site{other % self.sites}.test/" for other in (2 * site + 1, 2 * site + 2)]
            links += ["/loop", "/gone", *(["/bomb", "/diary/1"] if site % 10 == 0 else [])]
        else:
            traps = {
                "loop": Reply(status=302, headers={"Location": "/loop"}),
                "bomb": Reply(BOMB, headers={"Content-Encoding": "gzip"}),
            }
            return traps.get(path, Reply(status=404))
        return _html("<ul>" + "".join(f'<li><a href="{link}">{texts.sentence(rng, voice)}</a>' for link in links))

    def text_of(self, url):
        voice = VOICES[int(re.search(r"\d+", url)[0]) % len(VOICES)]
        return texts.paragraphs(random.Random(url), voice, count=4)


def _html(content):
    return Reply(f"<!DOCTYPE html><meta charset=utf-8><article>{content}</article>".encode())


class Tenths:
    """Wall time, CPU time and peak memory of the crawler's processes, for each tenth of the articles."""

    def __init__(self):
        self.seconds, self.cpu, self.megabytes = [0.0] * 10, [0.0] * 10, [0.0] * 10
        self._cpu_by_process, self._sampled_at = Counter(), time.monotonic()

    def sample(self, crawler, tenth):
        now, memory = time.monotonic(), 0
        self.seconds[tenth] += now - self._sampled_at
        self._sampled_at = now
        with suppress(psutil.Error):
            for process in (crawler, *crawler.children(recursive=True)):
                cpu = sum(process.cpu_times()[:2])
                self.cpu[tenth] += cpu - self._cpu_by_process[process]
                self._cpu_by_process[process] = cpu
                memory += process.memory_info().rss
        self.megabytes[tenth] = max(self.megabytes[tenth], memory / 1e6)


def crawl_with_kills(web, command, kills, rng):
    moments = [int((number + rng.random()) * web.articles / kills) for number in range(kills)]
    tenths = Tenths()
    for moment in [*moments, None]:
        crawler = psutil.Popen(command, stderr=subprocess.DEVNULL)
        while crawler.poll() is None:
            time.sleep(0.1)
            tenths.sample(crawler, min(9, 10 * len(web.served) // web.articles))
            if moment is not None and len(web.served) >= moment:
                crawler.kill()
                crawler.wait()
    if crawler.returncode:
        sys.exit(f"The last run ended with status {crawler.returncode}.")
    return tenths


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=200_000)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    web = FaultyWeb(given.pages, given.seed)
    with tempfile.TemporaryDirectory() as folder, serving(web.answer) as proxy:
        command = [*INKHERD, "crawl", "site0.test", "-c", folder, "--proxy", proxy, "--delay", "0"]
        tenths = crawl_with_kills(web, command, given.kills, random.Random(given.seed))
        export = subprocess.Popen([*INKHERD, "export", "-c", folder, "--duplicates"], stdout=subprocess.PIPE)
        stored, whole = Counter(), 0
        for record in map(json.loads, export.stdout):
            stored[record["url"]] += 1
            whole += (record["original_text"] or record["text"]).split("\n") == web.text_of(record["url"])
        sound = subprocess.run([*INKHERD, "check", "-c", folder], check=False).returncode == 0
    lost, doubled = web.articles - len(stored), stored.total() - len(stored)
    print(f"{web.articles:,} articles, {web.faults:,} faults, {given.kills} kills")
    print(f"{lost} lost, {doubled} doubled, {whole:,} whole, {web.served.total() - len(web.served):,} fetched again")
    for name, values in (("seconds", tenths.seconds), ("CPU seconds", tenths.cpu), ("peak MB", tenths.megabytes)):
        print(f"{name:12} by tenth: {' '.join(f'{value:6.1f}' for value in values)}", end="")
        print(f"   last/first {values[-1] / values[0]:.2f}")
    sys.exit(bool(lost or doubled or whole != web.articles or not sound))


if __name__ == "__main__":
    main()
