"""CPU time and memory of `inkherd export` on generated articles: python benchmarks/export.py [ARTICLES...]"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from common import fill, run

from inkherd.store import Collection

RUNS = {
    "first run, which derives": ["-o", "a.jsonl"],
    "nothing selected": ["--since", "2999"],
    "jsonl": ["-o", "a.jsonl"],
    "jsonl, no masks or filters": ["-o", "plain.jsonl", "--no-mask", "--no-filter"],
    "jsonl, strict filters": ["-o", "a.jsonl", "--min-words", "50", "--max-repetition", "0.3"],
    "jsonl, segmented": ["-o", "a.jsonl", "--segmented"],
    "jsonl.gz": ["-o", "a.jsonl.gz"],
    "jsonl.zst": ["-o", "a.jsonl.zst"],
    "parquet": ["-o", "a.parquet"],
    "text": ["-o", "a.txt"],
    "warc.gz": ["-o", "a.warc.gz"],
}
# Less than our "jsonl" does: it masks no phone numbers, and filters nothing.
DATATROVE = """
from datatrove.pipeline.formatters import PIIFormatter
from datatrove.pipeline.readers import JsonlReader
from datatrove.pipeline.writers import JsonlWriter
documents = JsonlReader(".", glob_pattern="plain.jsonl")()
for _ in JsonlWriter("peer", compression=None)(PIIFormatter(remove_ips=False)(documents)):
    pass
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("articles", type=int, nargs="*", default=[1000, 10_000])
    parser.add_argument("--peer-python", default=sys.executable, help="A Python that may have datatrove.")
    given = parser.parse_args()
    commands = {name: [sys.executable, "-m", "inkherd", "export", *options] for name, options in RUNS.items()}
    if not subprocess.run([given.peer_python, "-c", "import datatrove"], capture_output=True, check=False).returncode:
        commands["datatrove, e-mail masks only"] = [given.peer_python, "-c", DATATROVE]
    for articles in given.articles:
        with tempfile.TemporaryDirectory() as folder:
            with Collection.open(Path(folder, "collection"), write=True) as collection:
                fill(collection, articles)
            print(f"{articles:,} articles")
            for name, command in commands.items():
                cost = run(command, cwd=folder)
                print(f"  {name:30}{cost.cpu:7.2f} CPU s{cost.megabytes:6.0f} MB", flush=True)


if __name__ == "__main__":
    main()
