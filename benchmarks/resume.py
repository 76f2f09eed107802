"""How long a crawl takes to resume with a very long queue: from the command's start to its first request.

python benchmarks/resume.py [--urls 5000000] [--hosts 20000]
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

from common import run

from inkherd.demo.server import Reply, serving


def first_request_after(command, requests):
    """Seconds to the first request and to the end, and the peak memory in MB."""
    requests.clear()
    started, cost = time.monotonic(), run(command)
    return requests[0] - started, cost.clock, cost.megabytes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--urls", type=int, default=5_000_000)
    parser.add_argument("--hosts", type=int, default=20_000)
    given = parser.parse_args()
    requests = []

    def answer(_url, _headers):
        requests.append(time.monotonic())
        return Reply(status=404)

    with tempfile.TemporaryDirectory() as folder, serving(answer) as proxy:
        seeds = Path(folder, "seeds.txt")
        with seeds.open("w", encoding="utf-8") as lines:
            each = given.urls // given.hosts
            lines.writelines(f"http://site{n // each}.test/part{n % 5}/{n}.html\n" for n in range(given.urls))
        command = [sys.executable, "-m", "inkherd", "crawl", "--seeds", seeds, "-c", Path(folder, "collection")]
        command += ["--proxy", proxy, "--delay", "0", "--max-pages", "100"]
        for name in (f"queueing {given.urls:,} URLs", "resuming"):
            first, whole, peak = first_request_after(command, requests)
            print(f"{name}: first request after {first:.2f} s, 100 pages after {whole:.2f} s, {peak:.0f} MB")


if __name__ == "__main__":
    main()
