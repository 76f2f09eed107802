"""The folder that docs/adding-a-language.md shows is all that a third language needs."""

import json
import os
import random
import re
import shutil
from pathlib import Path

import pytest

import inkherd as package
from tests.support.web import anchors, inkherd

GUIDE = Path(__file__).parents[2] / "docs" / "adding-a-language.md"
OL_CHIKI = [chr(code) for code in range(0x1C5A, 0x1C78)]
ROOT = "http://santali.example/"


def made_up(key, words):
    rng = random.Random(key)
    return " ".join("".join(rng.choices(OL_CHIKI, k=rng.randint(4, 7))) for _ in range(words))


def article(key):
    return f"<meta charset=utf-8><article><h1>{made_up(f'{key}.', 4)}</h1><p>{made_up(key, 60)}</p></article>"


@pytest.fixture
def run(tmp_path):
    """Runs the command of a copy of the package that has the guide's folder, and gives its lines of JSON."""
    copy = shutil.copytree(package.__path__[0], tmp_path / "src" / "inkherd")
    (folder := copy / "languages" / "santali").mkdir()
    source = re.findall("```python\n(.*?)```", GUIDE.read_text("utf-8"), re.DOTALL)[0]
    (folder / "__init__.py").write_text(source, "utf-8")

    def run(*words):
        done = inkherd(*words, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(copy.parent)})
        assert done.returncode == 0, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines() if line.startswith("{")]

    return run


def test_one_folder_takes_a_language_from_crawl_to_search(web, run, tmp_path):
    articles = {f"{ROOT}{key}.html": article(key) for key in range(3)} | {f"{ROOT}repost.html": article(2)}
    web.pages |= articles
    web.pages[ROOT] = f"<meta charset=utf-8><ul>{anchors((url, made_up(url, 4)) for url in articles)}</ul>"
    web.add_site("http://tibetan.example/")
    (tmp_path / "saved.html").write_text(article(3), "utf-8")

    run("crawl", "--lang", "sat", "--proxy", web.url, "--delay", 0, ROOT, "http://tibetan.example/")
    assert [(site["url"], site["language"]) for site in run("sites", "--format", "jsonl")] == [(ROOT, "sat")]
    run("mine", "--lang", "sat", "saved.html")
    exported = run("export", "--lang", "sat", "--format", "jsonl")
    assert sorted(record["text"] for record in exported) == sorted(made_up(key, 60) for key in range(4))
    hits = run("search", "--format", "jsonl", made_up(1, 60).split()[30])
    assert [hit["url"] for hit in hits] == [f"{ROOT}1.html"]
