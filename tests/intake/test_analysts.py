import json
import subprocess
import sys
from pathlib import Path

import pytest

from inkherd.analysis import Settings, analyse
from inkherd.errors import InkherdError
from inkherd.intake import analysts, suspects
from inkherd.model import Capture
from tests.intake.hazards import CRASHED, Unloadable, refusals
from tests.support.web import article

ASIDE = "breaks-parser"


def run(folder, *names, workers=1):
    command = [sys.executable, "-m", "tests.intake.hazards", folder, str(workers), *names]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, cwd=Path(__file__).parents[2])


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
    with run(tmp_path, "a", "hang") as process:
        assert process.stderr.readline() == b"hanging\n"
        process.kill()
    refusals(tmp_path, ["a"], 1)  # A run that ends before its turn does not forget it.
    monkeypatch.setattr(analysts, "PATIENCE_SECONDS", 0.3)
    assert refusals(tmp_path, ["a", "hang"], 1) == {"a": None, "hang": ASIDE}


@pytest.mark.skipif(sys.platform == "win32", reason="There, workers leave only when they are idle.")
def test_no_worker_outlives_a_killed_run(tmp_path):
    with run(tmp_path, "hang", workers=2) as process:
        assert process.stderr.readline() == b"hanging\n"
        process.kill()
        process.communicate(timeout=60)  # The pipes end when the last worker does.


def test_a_busy_run_spreads_over_the_cores(tmp_path, monkeypatch):
    monkeypatch.setattr(analysts, "BUSY_SECONDS", 0)
    monkeypatch.setattr(analysts, "BUSY_SHARE", -1)
    monkeypatch.setattr("loky.cpu_count", lambda: 2)
    with pytest.raises(InkherdError, match="cannot be started"):
        refusals(tmp_path, ["a"], None, Unloadable)


def test_a_page_that_was_only_in_hand_at_a_kill_is_kept(tmp_path):
    (marker := tmp_path / suspects.MARKER_NAME).write_bytes(b"http://a.test/a\0")
    assert refusals(tmp_path, ["a", "b"], 1) == {"a": None, "b": None}
    assert b"a.test" not in marker.read_bytes()


def test_a_crash_in_a_pool_costs_only_its_page(tmp_path):
    assert refusals(tmp_path, ["a", "crash", "b"], 2) == {"a": None, "crash": ASIDE, "b": None}


def test_no_page_is_blamed_for_workers_that_cannot_start(tmp_path):
    with pytest.raises(InkherdError, match="cannot be started"):
        refusals(tmp_path, ["a"], 2, Unloadable)
