import os
import re
import signal
import socket
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from inkherd.errors import InkherdError
from inkherd.search import Index
from inkherd.web import Address, running
from tests.support import stored
from tests.support.web import INKHERD, article, inkherd
from tests.web.visitor import MONGOL, TIBETAN_SITE, Visitor, eventually, store

PAGES = ("/", f"/?q={MONGOL}", "/?q=mong", "/sites", "/overview", "/convert", "/api/sites", f"/api/search?q={MONGOL}")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process.")
def test_the_command_serves_on_loopback_until_ctrl_c_and_records_no_query(copy):
    command = [*INKHERD, "serve", "-c", str(copy), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8") as server:
        try:
            links = [re.search(r"http://127\.0\.0\.1:\S+", server.stdout.readline())[0] for _ in range(2)]
            visitor = Visitor(Address(*links))
            eventually(lambda: visitor.get("/", q="privateword").status == 200)
            assert visitor.unlock()
            assert visitor.get("/api/search", q="privateword", limit="x").status == 400
            assert visitor.post("/convert", text="privateword").status == 200
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.stdout.read(), server.wait()) == ("", 0)
    assert not any(b"privateword" in path.read_bytes() for path in copy.rglob("*") if path.is_file())


def test_a_busy_port_gets_one_sentence(copy):
    with socket.create_server(("127.0.0.1", 0)) as other:
        run = inkherd("serve", "-c", copy, "--port", other.getsockname()[1])
    assert run.returncode != 0
    assert re.fullmatch(r".*Cannot listen on 127\.0\.0\.1, port \d+ .*--port.*\n", run.stderr)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"port": 70000}, "65535"),
        ({"host": "a..b"}, "a..b"),
        ({"prefix": "/a b"}, "prefix"),
        ({"allowed_hosts": ["*"]}, "host name"),
    ],
)
def test_bad_options_are_named(crawled, options, cause):
    with pytest.raises(InkherdError, match=cause), running(crawled, **{"port": 0} | options):
        pass


def test_a_missing_collection_is_not_made(tmp_path):
    with pytest.raises(InkherdError, match="no collection"), running(tmp_path / "none", port=0):
        pass
    assert not (tmp_path / "none").exists()


@pytest.mark.parametrize("change", ["none", "new-page", "no-derived"])
def test_a_read_only_folder_is_served_and_left_as_it_was(visit, copy, monkeypatch, change):
    if change == "new-page":
        stored.store(copy, {TIBETAN_SITE + "late.html": article("late")})
    elif change == "no-derived":
        (copy / "derived.sqlite").unlink()

    def contents():
        return {path: path.read_bytes() for path in copy.rglob("*") if path.is_file()}

    before, access = contents(), os.access
    monkeypatch.setattr(os, "access", lambda path, mode: Path(path) != copy and access(path, mode))
    visitor = visit(copy)
    assert visitor.address.unlock_url is None
    assert {visitor.get(path).status for path in PAGES} == {200}
    assert ("late.html" in visitor.get("/api/search", site=TIBETAN_SITE, limit=100).text) == (change == "new-page")
    assert contents() == before


def test_an_empty_collection_says_how_to_fill_it(visit, tmp_path):
    visitor = visit(store(tmp_path / "collection"))
    assert {visitor.get(path).status for path in PAGES} == {200}
    assert "inkherd crawl" in visitor.get("/").text
    assert "inkherd discover" in visitor.get("/sites").text


def test_under_a_prefix_every_link_keeps_it(visit, copy):
    visitor = visit(copy, prefix="corpus/")
    for path in (*PAGES[:6], "/texts/3", f"/site?url={TIBETAN_SITE}"):
        page = visitor.get(f"/corpus{path}")
        links = [
            link for name in ("href", "src", "action", "data-source") for link in page.attributes(f"[{name}]", name)
        ]
        assert page.status == 200
        assert all(link.startswith(("/corpus/", "#", "http://")) for link in links)


def test_pages_appear_while_a_crawl_runs(visit, web):
    addresses = web.add_site("http://a.test/", size=4)
    release = threading.Event()
    web.pages[addresses[-1]] = lambda _: release.wait(60) and article("last")
    visitor = visit(store(web.folder))
    with subprocess.Popen(web.command("http://a.test/"), stderr=subprocess.DEVNULL) as crawl:
        try:
            eventually(lambda: visitor.get("/api/search", lang="bo").json["total"])
            assert {visitor.get(path).status for path in PAGES} == {200}
            assert crawl.poll() is None
        finally:
            release.set()
    eventually(lambda: visitor.get("/api/search", lang="bo").json["total"] == len(addresses))


def test_until_the_index_is_ready_the_browser_is_told_to_come_back(copy, monkeypatch):
    release, catch_up = threading.Event(), Index.catch_up
    monkeypatch.setattr("inkherd.web.shelf._START_SECONDS", 0)
    monkeypatch.setattr(Index, "catch_up", lambda *given, **named: release.wait(60) and catch_up(*given, **named))
    with running(copy, port=0) as address:
        visitor = Visitor(address)
        eventually(lambda: visitor.get("/sites").status == 200)
        waiting = visitor.get("/", q=MONGOL)
        release.set()
        assert (waiting.status, waiting.headers["Refresh"]) == (503, "2")
        eventually(lambda: visitor.get("/", q=MONGOL).select(".card"))
