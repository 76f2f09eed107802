import json

import pytest
from click.testing import CliRunner

from inkherd.cli import inkherd
from tests.search.shelf import page, store


@pytest.fixture
def run(tmp_path):
    text = "བོད་ཡིག་སློབ་མ། \x1b[2Japple"
    store(tmp_path, page("a", text, title="བོད་ཡིག", date="2024-03-01"), page("bb", text), page("c", "བོད་ལྗོངས།"))
    return lambda *words: CliRunner().invoke(inkherd, ["search", "-c", str(tmp_path), *words])


def test_people_get_entries_that_cannot_steer_a_terminal(run):
    done = run("ཡིག", "སློབ")
    assert done.stdout.splitlines()[:3] == [
        "བོད་ཡིག",
        "བོད་ཡིག་སློབ་མ། \ufffd[2Japple",
        "id 1  http://a.example/a.html  2024-03-01  1 more copy",
    ]
    assert done.stderr == "Showing 1 to 1 of 1.\n"


def test_programs_get_json_lines(run):
    first, second = map(json.loads, run("བོད", "--format", "jsonl").stdout.splitlines())
    assert (first["url"], first["title"], second["snippet"]) == ("http://a.example/a.html", "བོད་ཡིག", "བོད་ལྗོངས།")
    assert first["score"] > second["score"]
    assert json.loads(run("བོད", "--format", "jsonl", "--limit", "1", "--irrelevant", "1").stdout)["id"] == 3


def test_latin_letters_get_suggestions(run):
    assert "Did you mean: བོད་ཡིག" in run("bod yig").stderr
    listed = run("--suggest", "--format", "jsonl", "--limit", "1", "bod")
    assert json.loads(listed.stdout) == {"word": "བོད", "language": "bo", "count": 3}
    assert run("--suggest", "--lang", "mn", "bod").stdout == ""


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        (["--topic", "educaton"], 0, 'has the topic "educaton"'),
        (["--site", "z.example"], 0, 'has the site "z.example"'),
        (["--relevant", "77"], 1, "has the id 77"),
        (["--since", "last week"], 1, "is not a date"),
        (["ཀ" * 1000], 1, "at most 1,000 characters"),
    ],
)
def test_mistakes_are_named(run, words, code, message):
    done = run("བོད", *words)
    assert (done.exit_code, done.stdout) == (code, "")
    assert message in done.stderr
