"""What a crawl owes to the sites that it visits. Waits are checked as lower bounds, which hold on any machine."""

import threading
import time
from itertools import pairwise

import pytest

from inkherd.crawl import politeness
from inkherd.demo.server import Reply
from inkherd.net import Network, Response
from tests.support.web import article, index, redirect, robots

A, B = "http://a.test/", "http://b.test/"


def least_gap(times):
    return min(later - earlier for earlier, later in pairwise(times))


def test_rules_for_us_outrank_rules_for_everyone(web):
    allowed, forbidden, _ = web.add_site(A)
    web.pages[A + "robots.txt"] = robots("\ufeffUser-agent: inkherd\nDisallow: /1\n\nUser-agent: *\nDisallow: /")
    web.crawl(A)
    assert allowed in web.fetched
    assert forbidden not in web.fetched
    assert web.fate(forbidden).reason == "robots"


def test_robots_txt_is_followed_through_redirects(web):
    web.add_site(A)
    web.pages |= {A + "robots.txt": redirect(B + "robots.txt"), B + "robots.txt": robots("User-agent: *\nDisallow: /")}
    web.crawl(A)
    assert not web.fetched


def test_a_redirect_does_not_get_round_robots_txt(web):
    web.pages = {A: redirect(B + "secret"), B + "robots.txt": robots("User-agent: *\nDisallow: /secret")}
    web.crawl(A)
    assert web.fetched == [A]


@pytest.mark.parametrize("status", [500, 503, 429])
def test_robots_txt_that_cannot_be_read_forbids_everything(web, short_rests, status):
    web.add_site(A)
    wanted = web.add_site(B)
    web.pages[A + "robots.txt"] = Reply(status=status)
    report = web.crawl(A, B)
    assert sorted(web.fetched) == [B, *wanted]
    assert (report.ending, report.postponed) == ("queue-empty", 1)
    assert len(web.times(A)) == 3


def test_the_delay_and_crawl_delay_are_kept(web):
    web.add_site(A, 2)
    web.add_site(B, 2)
    web.pages[B + "robots.txt"] = robots("User-agent: *\nCrawl-delay: 0.3")
    web.crawl(A, B, delay=0.1)
    assert least_gap(web.times(A)) >= 0.1
    assert least_gap(web.times(B)) >= 0.3


def test_crawl_delay_outlasts_a_run_that_ends_before_its_reply(web):
    stop, ended = threading.Event(), threading.Event()
    web.pages[A + "robots.txt"] = robots("User-agent: *\nCrawl-delay: 1")
    web.pages[A] = lambda _: stop.set() or (ended.wait(30) and article(1))
    web.crawl(A, stop=stop)
    ended.set()
    web.crawl(A)
    assert web.fetched == [A, A]
    assert least_gap(web.times(A)) > 0.7  # It counts from the sending, and the server logs the arrival.


def test_retry_after_is_obeyed_and_the_page_is_not_lost(web, short_rests):
    replies = [article(1), Reply(status=429, headers={"Retry-After": "1"})]
    web.pages[A] = lambda _: replies.pop()
    web.crawl(A)
    assert least_gap(web.times(A)[1:]) >= 1
    assert list(web.documents()) == [A]


def most_at_once(web, addresses):
    active, peaks = set(), []

    def slowly(url):
        active.add(url)
        peaks.append(len(active))
        time.sleep(0.03)
        active.remove(url)
        return article(url)

    web.otherwise = slowly
    web.crawl(*addresses)
    assert web.documents().keys() >= set(addresses)
    return max(peaks)


def test_one_request_at_a_time_to_a_host(web):
    assert most_at_once(web, [f"{A}{n}" for n in range(8)]) == 1


def test_hosts_of_one_domain_share_a_limit(web):
    assert 1 < most_at_once(web, [f"http://u{n}.blogs.test/" for n in range(16)]) <= politeness.HOSTS_AT_ONCE


def test_noindex_and_nofollow(web):
    web.pages = {
        A: index(["/hidden", "/dead-end", "/header"]) + '<a rel="nofollow" href="/advert">x</a>',
        A + "hidden": article(1, head='<meta name="robots" content="noindex">', links=["/beyond-hidden"]),
        A + "dead-end": article(2, head='<meta name="robots" content="nofollow">', links=["/beyond-dead-end"]),
        A + "header": Reply(article(3).encode(), headers={"X-Robots-Tag": "noindex"}),
        A + "beyond-hidden": article(4),
    }
    web.crawl(A)
    assert web.documents().keys() == {A + "dead-end", A + "beyond-hidden"}
    assert {A + "advert", A + "beyond-dead-end"}.isdisjoint(web.fetched)


def test_logins_and_files_are_left_alone(web):
    web.pages[A] = index(["/user/login.php?next=1", "/wp-login.php", "/photo.JPG", "/book.pdf"])
    web.crawl(A)
    assert web.fetched == [A]


def test_it_names_itself_and_its_user(web):
    web.crawl(A, network=Network(proxy=web.url, contact="https://example.org/about"))
    (agent,) = {headers["User-Agent"] for _, _, headers in web.log}
    assert agent.startswith("inkherd/")
    assert "+https://example.org/about" in agent


def test_a_redirect_to_a_private_address_is_refused(web):
    web.pages[A] = redirect(web.url + "/inside")
    web.crawl(A)
    assert not web.times(web.url)
    assert "private or loopback" in web.fate(web.url + "/inside").explanation


def test_a_slow_host_rests_longer():
    assert politeness.rest_after_answer(Response(A, 200, seconds=0.2), 1, 100).due == 101
    assert politeness.rest_after_answer(Response(A, 200, seconds=5), 1, 100).due == 110


def test_rests_grow_from_seconds_to_a_day():
    rests = [politeness.rest_after_failure(Response(A, 503), failures, 1, 0).due for failures in (0, 1, 2, 3, 500)]
    assert rests == [2, 4, 600, 1200, 86400]
