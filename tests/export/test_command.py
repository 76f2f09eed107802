import gzip
import io
import json
import os
import subprocess

import pyarrow.parquet

from inkherd.model import Capture, Page
from inkherd.store import Collection
from tests.support.web import INKHERD


def run(shelf, *options):
    command = [*INKHERD, "export", "-c", shelf.folder, *options]
    return subprocess.run(
        command, capture_output=True, check=False, env=os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0"}
    )


def test_records_go_to_standard_output_while_a_writer_is_at_work(shelf):
    page = shelf.add("http://a.example/1")
    shelf.add("http://b.example/copy", text=page.text)
    with Collection.open(shelf.folder, write=True) as writer:
        pending = Page("http://c.example/1", "article", "bo", "unicode", text=shelf.prose())
        writer.pages.put(Capture(pending.url, b""), pending)
        one, both = run(shelf), run(shelf, "--format", "jsonl", "--duplicates")
    assert json.loads(one.stdout)["text"] == page.text
    assert b"1 duplicate" in one.stderr
    assert {json.loads(line)["duplicate_of"] for line in both.stdout.splitlines()} == {None, 1}


def test_binary_formats_pass_through_a_pipe(shelf):
    page = shelf.add("http://a.example/1")
    assert gzip.decompress(run(shelf, "--format", "text", "--compress", "gzip").stdout).decode() == page.text + "\n\n"
    table = pyarrow.parquet.read_table(io.BytesIO(run(shelf, "--format", "parquet", "-o", "-").stdout))
    assert table["text"].to_pylist() == [page.text]


def test_a_reader_that_has_seen_enough_causes_no_complaint(shelf):
    shelf.add("http://a.example/1", text="\n".join(shelf.prose() for _ in range(500)))
    command = [*INKHERD, "export", "-c", shelf.folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as export:
        export.stdout.close()
        assert export.stderr.read() == b""


def test_bad_input_gets_one_sentence(shelf):
    shelf.add("http://a.example/1")
    result = run(shelf, "--max-repetition", "30")
    assert (result.returncode, result.stdout) == (1, b"")
    assert result.stderr.decode().splitlines() == ["Error: The most repetition is a share, from 0 to 1."]
