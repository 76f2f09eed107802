import json
import os
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from inkherd.cli.output import print_table
from tests.support.stored import run, store
from tests.support.web import INKHERD, article, body_of, inkherd

HOSTILE = "\x1b]0;owned\x07\x1b[2J\x9b31m\N{RIGHT-TO-LEFT OVERRIDE}[/bold]"
CONTROLS = re.compile("[\0-\x08\x0b-\x1f\x80-\x9f]")
posix = pytest.mark.skipif(os.name != "posix", reason="It needs POSIX signals and pipes.")


@pytest.fixture
def here(tmp_path, monkeypatch):
    """A working folder with a collection and a page, whose title and text try to steer the terminal."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    html = article(1, head=f"<title>ཀ་ཁ{HOSTILE}</title>", extra=f"<p>{body_of(2)[0]}{HOSTILE}</p>")
    store(tmp_path / "collection", {"http://a.test/a.html": html})
    Path("a.html").write_text(html, "utf-8")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("reanalyze", "did you mean 'reanalyse'"),
        ("help", "No such command 'help': see `inkherd --help`"),
        ("export out.jsonl", "see `inkherd export --help`"),
        ("crawl -c absent", "give a URL or --seeds"),
        ("--zzz", "No such option"),
        ("inspect", "Missing argument"),
        ("inspect absent.html", "There is no file absent.html"),
        ("inspect http://", "not a valid URL"),
        ("inspect a.html --format xml", "'xml' is not one of"),
        ("inspect a.html --threshold 50", "from 0 to 1"),
        ("inspect a.html --timeout nan", "The timeout must be"),
        ("inspect a.html --table absent.tsv", "does not exist"),
        ("inspect a.html --table a.html", "needs a header row"),
        ("inspect a.html --model a.html", "a.html"),
        ("inspect a.html --topic zzz", "Unknown subject"),
        ("inspect " + "x" * 300, "xxx"),
        ("status -c a.html", "There is no collection"),
        ("status --hosts -1", "--hosts"),
        ("status \udcff", "not a web address"),
        ("status file:\udcff", "no text in this terminal"),
        ("status \x1b[2J\nx", "not a web address"),
        ("check -c absent", "There is no collection"),
        ("reanalyse -c absent", "There is no collection"),
        ("reanalyse --workers 0", "--workers"),
    ],
)
def test_bad_input_gets_one_sentence(here, words, message):
    result = run(*words.split(" "))
    assert result.exit_code in (1, 2)
    assert re.fullmatch(f"Error: .*{re.escape(message)}.*\n", result.stderr)
    assert not CONTROLS.search(result.stderr)
    assert not Path("absent").exists()


@pytest.mark.parametrize("words", ["inspect a.html", "inspect a.html --format jsonl", "sites", "search ཀ་ཁ"])
def test_text_from_the_web_cannot_steer_a_terminal(here, words):
    printed = re.sub(r"\x1b\[\d+m", "", run(*words.split()).output)  # Its own colours.
    assert "owned" in printed
    assert not CONTROLS.search(printed)


def test_a_table_keeps_each_row_on_one_line_in_a_pipe(capsys):
    print_table(("Name", "N"), [("青海\nx", 1), ("[red]", None)])
    assert capsys.readouterr().out.split("\n") == ["Name     N", "─" * 10, "青海 x   1", "[red]", ""]


def test_a_table_wraps_in_a_narrow_terminal(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    print_table(("Name",), [("z" * 50 + HOSTILE,)])
    printed = capsys.readouterr().out
    assert (printed.count("z"), "z" * 21 in printed, "\x1b[2J" in printed) == (50, False, False)


def test_both_scripts_pass_in_an_ascii_locale(here):
    plain_c = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    Path("a.html").rename("藏.html")
    record = json.loads(inkherd("inspect", "藏.html", "--format", "jsonl", env=plain_c).stdout)
    assert record["text"].startswith(body_of(1)[0])
    assert "ཀ་ཁ" in inkherd("search", "ཀ་ཁ", env=plain_c).stdout


@posix
@pytest.mark.parametrize("words", ["status", "status --format jsonl"])
def test_a_closed_pipe_ends_it_quietly(here, words):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing) as pipe:
        result = subprocess.run([*INKHERD, *words.split()], stdout=pipe, stderr=subprocess.PIPE, check=False)
    assert (result.returncode, result.stderr) == (1, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="It needs /dev/full.")
def test_output_to_a_full_disk_is_an_error(here):
    with Path("/dev/full").open("wb") as full:
        result = subprocess.run(
            [*INKHERD, "status", "--format=jsonl"], stdout=full, stderr=subprocess.PIPE, check=False
        )
    assert (result.returncode, result.stderr) == (1, b"Error: No space left on device.\n")


@posix
def test_ctrl_c_while_it_waits_for_a_server(web):
    asked, finished = threading.Event(), threading.Event()
    web.otherwise = lambda _: asked.set() or (finished.wait(60) and "")
    with subprocess.Popen(
        [*INKHERD, "inspect", "--proxy", web.url, "http://a.test/"], stderr=subprocess.PIPE
    ) as waiting:
        asked.wait(60)
        waiting.send_signal(signal.SIGINT)
        said = waiting.communicate()[1]
    finished.set()
    assert (waiting.returncode, said) == (130, b"")


def test_help_imports_no_library_but_click():
    script = """if True:
        import sys
        before = set(sys.modules)
        from inkherd.cli import inkherd
        inkherd(["--help"], standalone_mode=False)
        packages = {name.partition(".")[0] for name in sys.modules.keys() - before}
        sys.exit(" ".join(sorted(packages - sys.stdlib_module_names - {"colorama"})))
    """
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=False)
    assert "reanalyse" in result.stdout
    assert result.stderr == "click inkherd\n"


@pytest.mark.parametrize("group", ["", "models", "text", "topics"])
def test_no_summary_in_the_help_is_cut(group):
    assert not re.search(r"\.\.\.$", run(*group.split(), "--help").stdout.partition("Commands:")[2], re.MULTILINE)


def test_a_mistyped_filter_does_not_pass_for_an_empty_directory(here):
    assert "Their encodings: unicode." in run("sites", "--encoding", "unicod").stderr
