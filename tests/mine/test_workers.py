import json
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, suppress
from dataclasses import replace

import psutil
import pytest

from inkherd.demo.server import Reply, serving
from inkherd.errors import InkherdError
from inkherd.mine.crews import Processes
from inkherd.net import Network
from tests.mine.archives import documents, members, mined, pages, stored, wanted
from tests.mine.services import ranged
from tests.support.web import INKHERD

SITE = pages(48)
LOOPBACK = Network(allow_private=True)


def contents(folder):
    """All but what tells when and in which order pages came."""
    return {url: replace(found, id=0, fetched_at=0, duplicate_of=None) for url, found in documents(folder).items()}


class Gate:
    """Serves the site as four archives, and holds the first request for the third until it is opened."""

    def __init__(self):
        self.reached, self.opened = threading.Event(), threading.Event()
        self.files = [b"".join(members(SITE)[n::4]) for n in range(4)]

    def answer(self, url, headers):
        if (number := int(url[-9])) == 2 and not self.reached.is_set():
            self.reached.set()
            self.opened.wait(120)
            return Reply(status=503)
        return ranged(self.files[number], headers)

    def kill_reader(self, processes):
        """Of these, the one that waits at the gate."""
        assert self.reached.wait(120)
        while len(waiting := [one for one in processes() if self.is_connected(one)]) != 1:
            time.sleep(0.05)
        waiting[0].kill()
        self.opened.set()
        return waiting[0]

    def is_connected(self, process):
        return any(one.raddr and one.raddr.port == self.port for one in process.net_connections())


@pytest.fixture
def gate():
    made = Gate()
    with serving(made.answer) as url:
        made.urls, made.port = [f"{url}/{n}.warc.gz" for n in range(4)], int(url.rpartition(":")[2])
        yield made
        made.opened.set()


@pytest.fixture
def cluster(tmp_path):
    """A scheduler and two workers, started as docs/archives.md says."""

    def start(*words):
        command = [sys.executable, "-m", "dask", *words, "--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0"]
        command += ["--no-dashboard", "--scheduler-file", str(file)]
        process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, cwd=tmp_path))
        stack.callback(process.kill)
        return psutil.Process(process.pid)

    from distributed import Client

    file = tmp_path / "scheduler.json"
    with ExitStack() as stack:
        scheduler = start("scheduler", "--port", "0")
        workers = [start("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
        with Client(scheduler_file=str(file), timeout=120, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        listening = [one for node in (scheduler, *workers) for one in node.net_connections() if one.status == "LISTEN"]
        assert {one.laddr.ip for one in listening} == {"127.0.0.1"}
        yield json.loads(file.read_text(encoding="utf-8"))["address"], workers


def killing(gate, processes, run):
    killed = []
    killer = threading.Thread(target=lambda: killed.append(gate.kill_reader(processes)), daemon=True)
    killer.start()
    report = run()
    killer.join()
    assert killed
    return report


def test_crawl_warc_pool_and_cluster_give_identical_pages(web, cluster, gate, tmp_path, small_pieces):
    web.pages |= SITE
    web.crawl(*SITE)
    expected = contents(web.folder)
    assert set(expected) == wanted(SITE)
    (path := tmp_path / "a.warc.gz").write_bytes(b"".join(members(SITE)))
    address, workers = cluster
    for name, options in {"warc": {}, "pool": {"workers": 2}, "cluster": {"cluster": address}}.items():
        assert mined(tmp_path / name, path, **options).read == len(SITE)
        assert contents(tmp_path / name) == expected

    folder = tmp_path / "killed"
    report = killing(gate, lambda: workers, lambda: mined(folder, *gate.urls, cluster=address, network=LOOPBACK))
    assert (report.read, report.added, report.problems) == (len(SITE), len(expected), [])
    assert contents(folder) == expected


def test_a_killed_process_is_replaced(gate, folder):
    report = killing(gate, psutil.Process().children, lambda: mined(folder, *gate.urls, workers=2, network=LOOPBACK))
    assert (report.read, report.problems, set(stored(folder))) == (len(SITE), [], wanted(SITE))


def test_a_killed_run_resumes_and_adds_nothing_twice(gate, folder):
    with subprocess.Popen(
        [*INKHERD, "mine", "-c", str(folder), "--allow-private", "--workers", "1", *gate.urls]
    ) as run:
        assert gate.reached.wait(120)
        run.kill()
    assert len(stored(folder)) == 12
    report = mined(folder, *gate.urls, network=LOOPBACK)
    assert (report.read, report.stored["known"], report.resumed) == (24, 0, True)
    assert set(stored(folder)) == wanted(SITE)


@pytest.mark.skipif(sys.platform == "win32", reason="there, a worker leaves only when it is idle")
def test_no_worker_outlives_a_killed_run(gate, folder):
    with psutil.Popen([*INKHERD, "mine", "-c", str(folder), "--allow-private", "--workers", "2", gate.urls[2]]) as run:
        assert gate.reached.wait(120)
        workers = [one for one in run.children() if gate.is_connected(one)]
        run.kill()
    assert len(workers) == 1
    with suppress(psutil.NoSuchProcess):
        for _ in range(400):
            if workers[0].status() == psutil.STATUS_ZOMBIE:
                return
            time.sleep(0.05)
        workers[0].kill()
        pytest.fail("The worker is still there.")


def test_a_stop_within_a_file_goes_on_at_the_next_record(tmp_path, folder, short_steps):
    (path := tmp_path / "a.warc.gz").write_bytes(b"".join(members(SITE)))
    stop, shares = threading.Event(), []

    def watch(report):
        shares.append(report.share)
        if report.added == 10:
            stop.set()

    first, second = mined(folder, path, stop=stop, on_progress=watch), mined(folder, path)
    assert (first.added, first.unfinished, second.unfinished) == (10, True, False)
    assert (first.read + second.read, set(stored(folder))) == (len(SITE), wanted(SITE))
    assert 0 < shares[0] < shares[-1] < 1


def test_all_cores_are_used_once_the_work_is_worth_it(monkeypatch):
    monkeypatch.setattr("loky.cpu_count", lambda: 16)
    crew = Processes(None, threading.Event())
    assert [len(crew.lanes(seconds)) for seconds in (0, 10, 40, 3600, 1)] == [1, 1, 5, 16, 16]


def test_a_missing_scheduler_is_named(tmp_path, folder, monkeypatch):
    monkeypatch.setattr("inkherd.mine.crews.CLUSTER_SECONDS", 0.6)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(InkherdError, match="Cannot reach a Dask scheduler"):
            mined(folder, tmp_path, cluster=f"tcp://127.0.0.1:{unused.getsockname()[1]}")
