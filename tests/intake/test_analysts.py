import json
import subprocess
import sys
import time
from pathlib import Path

import pytest

from inkherd.analysis import Settings, analyse
from inkherd.errors import InkherdError
from inkherd.intake import analysts
from inkherd.model import Capture
from tests.intake.hazards import CRASHED, Unloadable, refusals
from tests.support.web import article

ASIDE = "breaks-parser"


def run(folder, *names):
    command = [sys.executable, "-m", "tests.intake.hazards", folder, *names]
    return subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2])


def outcome(folder, *names):
    with run(folder, *names) as process:
        printed = process.communicate()[0]
    return process.returncode or json.loads(printed)


def test_a_pool_gives_the_pages_of_one_process_in_their_order(tmp_path):
    voices = ["tibetan", "mongolian", "menksoft", "chinese"] * 10
    captures = [
        Capture(f"http://a.test/{n}", article(n, voice, links=["x"]).encode()) for n, voice in enumerate(voices)
    ]
    found = []
    with analysts.Analysts(tmp_path, Settings(), workers=2) as pool:
        for number, capture in enumerate(captures):
            pool.submit(number, capture)
        while len(pool):
            found += pool.finished(wait=True)
    assert found == list(enumerate(map(analyse, captures)))


def test_an_error_sets_one_page_aside(tmp_path):
    assert refusals(tmp_path, ["a", "raise", "b"], 1) == {"a": None, "raise": ASIDE, "b": None}


def test_pages_that_crash_the_parser_end_one_run_and_no_more(tmp_path):
    names = ["a", "crash-1", "b", "crash-2", "c"]
    assert outcome(tmp_path, *names) == CRASHED
    assert outcome(tmp_path, *names) == {name: ASIDE if "crash" in name else None for name in names}


def test_a_page_that_hung_the_last_run_is_set_aside(tmp_path, monkeypatch):
    marker = tmp_path / analysts.MARKER_NAME
    with run(tmp_path, "a", "hang") as process:
        while process.poll() is None and not (marker.exists() and b"hang" in marker.read_bytes()):
            time.sleep(0.01)
        process.kill()
    refusals(tmp_path, ["a"], 1)  # A run that ends before its turn does not forget it.
    monkeypatch.setattr(analysts, "PATIENCE_SECONDS", 0.3)
    assert refusals(tmp_path, ["a", "hang"], 1) == {"a": None, "hang": ASIDE}


def test_a_page_that_was_only_in_hand_at_a_kill_is_kept(tmp_path):
    (marker := tmp_path / analysts.MARKER_NAME).write_bytes(b"http://a.test/a\0")
    assert refusals(tmp_path, ["a", "b"], 1) == {"a": None, "b": None}
    assert b"a.test" not in marker.read_bytes()


def test_a_crash_in_a_pool_costs_only_its_page(tmp_path):
    assert refusals(tmp_path, ["a", "crash", "b"], 2) == {"a": None, "crash": ASIDE, "b": None}


def test_no_page_is_blamed_for_workers_that_cannot_start(tmp_path):
    with pytest.raises(InkherdError, match="cannot be started"):
        refusals(tmp_path, ["a"], 2, Unloadable)
