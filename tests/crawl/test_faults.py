"""Servers that misbehave, and trouble on our own side."""

import gzip
import itertools
import signal
import subprocess
import threading
import time

import pytest

from inkherd.demo.server import Reply, serving
from inkherd.errors import InkherdError
from inkherd.model import MAX_BODY_BYTES
from inkherd.net import Network
from inkherd.store import Collection
from tests.support.web import Web, article, index, inkherd, redirect

A, B = "http://a.test/", "http://b.test/"


def drip():
    for _ in range(40):
        yield b" "
        time.sleep(0.1)


FAULTS = {
    "bomb": (
        lambda: Reply(gzip.compress(b" " * 2 * MAX_BODY_BYTES, 1), headers={"Content-Encoding": "gzip"}),
        "too-large",
    ),
    "endless": (lambda: Reply(itertools.repeat(b"<p>a" * 2**16, 200)), "too-large"),
    "drip": (lambda: Reply(drip()), "timeout"),
    "cut": (lambda: Reply([b"<p>"], headers={"Content-Length": "900"}), "cut-short"),
    "not-gzip": (lambda: Reply(b"plain words", headers={"Content-Encoding": "gzip"}), "bad-reply"),
    "picture": (lambda: Reply(b"\x89PNG\r\n" + bytes(5000)), "not-text"),
    "missing": (lambda: Reply(status=404), "http-404"),
    "broken": (lambda: Reply(status=500), "http-500"),
    "loop": (lambda: redirect("/bad"), "too-many-redirects"),
    "elsewhere": (lambda: redirect("file:///etc/hosts"), "bad-redirect"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_bad_page_leaves_a_reason_and_the_crawl_goes_on(web, short_rests, name):
    reply, reason = FAULTS[name]
    wanted = web.add_site(A, links=["/bad"])
    web.pages[A + "bad"] = lambda _: reply()
    web.crawl(A, network=Network(proxy=web.url, timeout=1 if name == "drip" else 30))
    assert web.documents().keys() == set(wanted)
    assert web.fate(A + "bad").reason == reason
    assert web.fetched.count(A + "bad") <= 3


def test_five_redirects_are_followed_and_no_more(web):
    web.otherwise = lambda url: Reply(status=404) if url.endswith("txt") else redirect(url + "x")
    web.crawl(A)
    assert web.fetched == [A + "x" * hops for hops in range(6)]


@pytest.mark.parametrize("content_type", ["application/octet-stream", "text/html; charset=no-such", "image/png", ""])
def test_a_page_with_a_wrong_content_type_is_read(web, content_type):
    web.pages[A] = Reply(article(1).encode(), headers={"Content-Type": content_type})
    web.crawl(A)
    assert list(web.documents()) == [A]


def test_sitemaps_that_nest_for_ever_are_left(web):
    web.pages |= {A: index([]), A + "robots.txt": f"Sitemap: {A}m.xml"}
    web.otherwise = lambda url: f"<sitemapindex><sitemap><loc>{url}?x</loc></sitemap></sitemapindex>"
    assert web.crawl(A).ending == "queue-empty"
    assert len(web.fetched) <= 6


def test_a_host_that_failed_is_due_again_later(web, short_rests, monkeypatch):
    wanted = web.add_site(A)
    web.add_site(B)
    web.pages[A + "robots.txt"] = Reply(status=500)
    web.crawl(A, B)
    del web.pages[A + "robots.txt"]
    assert web.crawl(A, B).fetched == 0
    clock = time.time
    monkeypatch.setattr(time, "time", lambda: clock() + 3600)
    web.crawl(A, B)
    assert web.documents().keys() >= set(wanted)


def test_a_proxy_that_is_down_is_named_and_costs_nothing(web):
    wanted = web.add_site(A)
    with serving(web.answer) as closed:
        pass
    for _ in range(4):
        with pytest.raises(InkherdError, match=r"proxy at 127\.0\.0\.1:\d+ cannot be reached") as raised:
            web.crawl(A, network=Network(proxy=closed.replace("//", "//user:secret@")))
        assert "secret" not in str(raised.value)
    web.crawl(A)
    assert web.documents().keys() == set(wanted)


def test_the_crawl_waits_for_a_proxy_that_goes_away_and_comes_back(tmp_path, short_rests):
    web = Web(tmp_path / "collection")
    wanted = [url for number in range(4) for url in web.add_site(f"http://s{number}.test/", 10)]
    waiting, reports = threading.Event(), []

    def run():
        seeds = [f"http://s{number}.test/" for number in range(4)]
        reports.append(web.crawl(*seeds, delay=0.05, on_progress=lambda p: p.waiting_for_network and waiting.set()))

    crawler = threading.Thread(target=run)
    with serving(web.answer) as web.url:
        crawler.start()
        while len(web.fetched) < 10:
            time.sleep(0.01)
    assert waiting.wait(30)
    with serving(web.answer, port=int(web.url.rpartition(":")[2])):
        crawler.join()
    assert reports[0].ending == "queue-empty"
    assert web.documents().keys() == set(wanted)


@pytest.mark.parametrize("hosts", [1, 5, 40])
def test_a_network_that_is_down_marks_no_host_dead(web, short_rests, monkeypatch, hosts):
    monkeypatch.setattr("inkherd.crawl.crawler.OUTAGE_PATIENCE", 0.3)
    roots = [f"http://s{number}.test/" for number in range(hosts)]
    wanted = [url for root in roots for url in web.add_site(root, 2)]
    web.crawl(*roots, max_pages=hosts)
    pages, web.pages, web.otherwise = web.pages, {}, lambda url: Reply(status=502)
    for _ in range(3):
        with pytest.raises(InkherdError, match="No host answers"):
            web.crawl(*roots)
    with Collection.open(web.folder) as collection:
        assert all(site.reachable for site in collection.corpus.sites())
    web.pages = pages
    web.crawl(*roots)
    assert web.documents().keys() == set(wanted)


def test_many_dead_hosts_are_not_taken_for_an_outage(web, short_rests):
    wanted = web.add_site(A, links=[f"http://dead{number}.test/" for number in range(40)])
    web.otherwise = lambda url: Reply(status=404 if url.startswith(A) else 502)
    report = web.crawl(A)
    assert (report.ending, report.postponed) == ("queue-empty", 40)
    assert web.documents().keys() == set(wanted)


def started(web, requests, *words):
    process = subprocess.Popen(web.command(*words), stderr=subprocess.PIPE, encoding="utf-8")
    while len(web.fetched) < requests and process.poll() is None:
        time.sleep(0.005)
    return process


def test_kills_lose_nothing_and_store_nothing_twice(web):
    roots = [f"http://s{number}.test/" for number in range(5)]
    wanted = [url for root in roots for url in web.add_site(root, 80)]
    for requests in (60, 200):
        with started(web, requests, "--delay", "0.01", *roots) as process:
            process.kill()
        assert process.returncode != 0
    web.crawl(*roots)
    with Collection.open(web.folder) as collection:
        assert collection.pages.count() == len(wanted) + len(roots)
    assert web.documents().keys() == set(wanted)


def test_while_a_crawl_runs_readers_work_a_second_writer_is_refused_and_ctrl_c_is_clean(web):
    web.add_site(A, 2000)
    with started(web, 40, "--delay", "0.03", A) as process:
        url = next(iter(web.documents()))
        with Collection.open(web.folder) as collection:
            collection.labels.set_topics(url, ["arts"])
        assert "at work" in inkherd("status", "-c", web.folder).stdout
        second = inkherd("crawl", "-c", web.folder, "--proxy", web.url, A)
        process.send_signal(signal.SIGINT)
        said = process.communicate()[1]
    assert second.returncode == 1
    assert second.stderr == f"Error: Another inkherd is writing to {web.folder}: wait for it, or stop it.\n"
    assert process.returncode == 130
    assert "Interrupted" in said
    assert "Traceback" not in said
    assert web.documents()[url].topics == ("arts",)


def test_a_full_disk_stops_the_crawl_and_leaves_the_collection_sound(web):
    resource = pytest.importorskip("resource")
    wanted = web.add_site(A, 400)

    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))

    full = subprocess.run(web.command(A), capture_output=True, encoding="utf-8", preexec_fn=limit_files, check=False)
    assert full.returncode == 1
    assert full.stderr.startswith(f"Error: The disk of {web.folder} is full")
    assert inkherd("check", "-c", web.folder).returncode == 0
    web.crawl(A)
    assert web.documents().keys() == set(wanted)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["not a url"], "is not a web address"),
        (["ftp://a.test/"], "is not a web address"),
        (["127.0.0.1:9"], "--allow-private"),
        (["--proxy", "ftp://x", A], "proxy must look like"),
        (["--lang", "klingon", A], "Unknown language"),
        (["--delay", "nan", A], "--delay must be"),
        (["--contact", "a\r\nX: y", A], "contact must be"),
        ([], "There is no collection"),
    ],
)
def test_bad_input_gets_one_sentence(web, words, message):
    result = inkherd("crawl", "-c", web.folder, "--proxy", web.url, *words)
    assert result.returncode == 1
    assert message in result.stderr
    assert result.stderr.count("\n") == 1
    assert not web.log
