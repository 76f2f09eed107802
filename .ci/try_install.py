"""Use a base install as a new user would, in a locale that knows only ASCII."""

import os
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote, urljoin
from urllib.request import ProxyHandler, build_opener

from inkherd.web import running

folder = sys.argv[1]
ASCII_ONLY = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
SCHOOL = "སློབ་གྲྭ"


def inkherd(*words, typed="", status=0):
    command = [Path(sys.executable).with_name("inkherd"), *words]
    done = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", env=ASCII_ONLY, check=False)
    assert done.returncode == status, done.stderr
    return done.stderr if status else done.stdout


assert not [name for name in ("sklearn", "pyarrow", "distributed") if find_spec(name)]
assert "menksoft" in inkherd("demo", "-c", folder)
assert SCHOOL in inkherd("search", SCHOOL, "-c", folder)
assert " " in inkherd("text", "segment", "--lang", "bo", typed=f"{SCHOOL}ར་འགྲོ།\n")
for method in ("best", "bayes"):
    assert "scores" in inkherd("text", "classify", "--lang", "bo", "--method", method, typed=f"{SCHOOL}\n")
assert "parquet]" in inkherd("export", "-c", folder, "-o", "corpus.parquet", status=1)

fetch = build_opener(ProxyHandler({})).open
with running(folder, port=0) as address:
    results = fetch(f"{address.url}?q={quote(SCHOOL)}").read().decode()
    assert "<mark>" in results
    local_links = set(re.findall(r'(?:href|src)="(/[^"#&]*)"', results))
    assert len(local_links) > 5
    for link in local_links:
        assert fetch(urljoin(address.url, link)).read(), link
sys.stdout.write(f"The install {folder} works.\n")
