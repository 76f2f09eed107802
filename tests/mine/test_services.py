from dataclasses import replace
from itertools import pairwise

import pytest
from click.testing import CliRunner

from inkherd.cli import inkherd
from inkherd.demo.server import Reply, serving
from inkherd.errors import InkherdError
from inkherd.mine import Archives, Services
from inkherd.net import Network
from tests.mine.archives import mined, pages, stored
from tests.mine.services import ARCHIVE, CRAWL, CommonCrawl, Wayback

SITE = {url.replace("mongolian.example", "mongolian.cn"): page for url, page in pages(24).items()}
LABELS = {"tibetan": "zho,bod", "chinese": None, "mongolian": "mon", "menksoft": "mon"}
pytestmark = pytest.mark.usefixtures("short_waits")


def of(*voices):
    return {url for url in SITE if url[7:].startswith(voices)}


def services(service, **pauses):
    still = {"crawl_index_pause": 0, "crawl_data_pause": 1e-6, "wayback_index_pause": 0, "wayback_page_pause": 0}
    return Services(crawl_index=service.url, crawl_data=service.url, wayback=service.url, **still | pauses)


def ask(folder, service, pauses=None, **what):
    archives = Archives(**what, services=services(service, **pauses or {}))
    return mined(folder, archives=archives, network=Network(allow_private=True))


def least_gap(requests):
    return min(later - earlier for (earlier, _), (later, _) in pairwise(requests))


@pytest.fixture
def crawl():
    service = CommonCrawl(SITE, lambda url: LABELS[url[7:].partition(".")[0]])
    with serving(service.answer) as service.url:
        yield service


@pytest.fixture
def wayback():
    service = Wayback(SITE)
    with serving(service.answer) as service.url:
        yield service


def test_pages_are_found_by_language_and_only_their_bytes_are_fetched(crawl, folder):
    report = ask(folder, crawl, {"crawl_data_pause": 0.02}, common_crawl=["latest"])
    assert (report.problems, set(stored(folder))) == ([], of("tibetan", "mongolian"))
    sizes = [row["length"] for row in crawl.rows if row["url"] in stored(folder)]
    assert [len(reply.body) for _, reply in crawl.asked(ARCHIVE)] == sizes
    assert least_gap(crawl.asked(CRAWL)) >= 0.02
    assert ask(folder, crawl, common_crawl=["2026-04"], labels=["MON.example"]).added == len(of("menksoft"))
    assert len(crawl.asked("collinfo")) == 1


def test_a_site_is_found_by_cdx_page_after_page(crawl, folder):
    report = ask(folder, crawl, {"crawl_index_pause": 0.03}, common_crawl=["all"], sites=["menksoft.example"])
    assert (report.problems, set(stored(folder))) == ([], of("menksoft"))
    assert least_gap(crawl.asked("-index?")) >= 0.03


def test_a_403_ends_the_run_and_the_next_fetches_nothing_twice(crawl, folder):
    crawl.interfere = lambda url: Reply(status=403) if len(crawl.asked(ARCHIVE)) >= 3 else None
    what = {"common_crawl": ["latest"], "sites": ["tibetan.example", "menksoft.example"]}
    first = ask(folder, crawl, **what)
    assert (first.added, first.unfinished, [reply.status for *_, reply in crawl.log].count(403)) == (3, True, 1)
    crawl.interfere = lambda url: None
    assert ask(folder, crawl, **what).problems == []
    assert set(stored(folder)) == of("tibetan", "menksoft")
    assert [reply.status for _, reply in crawl.asked(ARCHIVE)].count(206) == 12


def test_slow_down_is_obeyed(crawl, folder):
    crawl.interfere = lambda url: (
        ARCHIVE in url and not crawl.asked(ARCHIVE) and Reply(b"", 503, {"Retry-After": "0.2"})
    )
    assert ask(folder, crawl, common_crawl=[CRAWL], sites=["tibetan.example"]).added == 6
    assert least_gap(crawl.asked(ARCHIVE)[:2]) >= 0.2


def test_a_whole_archive_in_place_of_a_range_is_refused(crawl, folder):
    crawl.interfere = lambda url: ARCHIVE in url and Reply(crawl.files[ARCHIVE])
    report = ask(folder, crawl, common_crawl=["latest"])
    assert "answered with a whole archive" in report.problems[0]
    assert (len(crawl.asked(ARCHIVE)), stored(folder)) == (1, {})


@pytest.mark.parametrize("spoilt", ["-index?", ".parquet"])
def test_a_reply_that_makes_no_sense_is_named(spoilt, crawl, folder):
    crawl.interfere = lambda url: spoilt in url and Reply(b"<h1>Maintenance</h1>")
    report = ask(folder, crawl, common_crawl=["latest"], sites=["tibetan.example"] * (spoilt == "-index?"))
    assert report.unfinished
    assert report.problems[0].endswith("the server's reply made no sense.")


def test_an_unknown_crawl_is_refused(crawl, folder):
    with pytest.raises(InkherdError, match=f"no crawl .* such as {CRAWL}"):
        ask(folder, crawl, common_crawl=["1999-01"])


def test_a_closed_site_comes_back_with_its_bytes_and_dates(wayback, folder):
    pauses = {"wayback_index_pause": 0.3, "wayback_page_pause": 0.01}
    report = ask(folder, wayback, pauses, wayback=True, sites=["menksoft.example", "never.example"])
    assert (report.read, report.problems) == (6, [])
    kept = {
        url: (capture.body.decode(), capture.fetched_at, capture.address) for url, capture in stored(folder).items()
    }
    assert kept == {url: (SITE[url], 1206677683, None) for url in of("menksoft")}
    assert least_gap(wayback.asked("/cdx/")) >= 0.3
    assert least_gap(wayback.asked("id_/")) >= 0.01


def test_the_archives_429_is_a_limit_and_the_old_sites_is_not(wayback, folder):
    old = Reply(status=429, headers={"Memento-Datetime": "Fri, 28 Mar 2008 04:14:43 GMT"})
    wayback.interfere = lambda url: old if "/0.html" in url else "/4.html" in url and replace(old, headers={})
    first = ask(folder, wayback, wayback=True, sites=["tibetan.example"])
    assert (first.skipped, first.unfinished, len(wayback.asked("/0.html"))) == ({"http-429": 1}, True, 1)
    wayback.interfere = lambda url: None
    second = ask(folder, wayback, wayback=True, sites=["tibetan.example"])
    assert (first.added + second.added, second.stored["known"], second.problems) == (5, 0, [])


def test_a_withheld_site_is_named_and_the_next_is_read(wayback, folder):
    refusal = Reply(b"org.archive.wayback.exception.AdministrativeAccessControlException: Blocked Site Error", 403)
    wayback.interfere = lambda url: "url=tibetan" in url and refusal
    report = ask(folder, wayback, wayback=True, sites=["tibetan.example", "menksoft.example"])
    assert (report.problems, report.added) == (["The Wayback Machine withholds http://tibetan.example/."], 6)


def test_the_command_asks_for_the_directorys_closed_sites(web, wayback, monkeypatch):
    for root in ("http://tibetan.example/", "http://open.example/"):
        web.add_site(root)
    web.crawl("http://tibetan.example/", "http://open.example/")
    web.pages = {url: page for url, page in web.pages.items() if "open" in url}
    checked = ["sites", "-c", str(web.folder), "--check", "--proxy", web.url, "--delay", "0"]
    assert CliRunner().invoke(inkherd, checked).exit_code == 0
    monkeypatch.setattr("inkherd.mine.Archives", lambda **what: Archives(**what, services=services(wayback)))
    done = CliRunner().invoke(inkherd, ["mine", "-c", str(web.folder), "--wayback", "--allow-private"])
    assert done.exit_code == 0, done.output
    assert of("tibetan") < set(stored(web.folder))
    assert not wayback.asked("open.example")
