import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkherd import urls
from inkherd.demo.server import Reply
from inkherd.net import Network, Response, robots
from inkherd.net.visitor import Visitor
from tests.support import web as made

A = "http://a.test/"
ALL = "User-agent: *\n"


@pytest.mark.parametrize(
    ("rules", "allowed", "forbidden"),
    [
        (ALL + "Disallow: /a\nAllow: /a/b", "a/b", "a/c"),
        (ALL + "Disallow: /a\nAllow: /a\nDisallow: /b", "a", "b"),
        (ALL + "Disallow: /*.asp$", "x.aspx", "y/x.asp"),
        (ALL + "Disallow: /*?", "x", "x?id=1"),
        (ALL + "Disallow: /A", "a", "A"),
        (ALL + "Disallow: /ཀ\nDisallow:", "ཁ", "ཀ"),
        (ALL + "Disallow: /%7ea", "b", "~a"),
        (ALL + "Disallow: /a%2Fb", "a/b", "a%2fb"),
        (ALL + "Disallow: /", "robots.txt", ""),
        ("Disallow: /a\n" + ALL + "Disallow: /b", "a", "b"),
        ("USER-AGENT : * # all\r\rdisallow:/b # not /a", "a", "b"),
        (ALL + "Disallow: /\nUser-agent: InkHerd/0.1\nDisallow: /b", "a", "b"),
        ("User-agent: ink\nDisallow: /a\nUser-agent: inkherd-news\nDisallow: /a\n" + ALL + "Disallow: /b", "a", "b"),
        ("User-agent ink\nDisallow: /a\nUser-agent inkherd\nDisallow: /b", "a", "b"),
        ("User-agent: inkherd\nUser-agent: 360Spider\nDisallow: /b\n" + ALL + "Disallow: /a", "a", "b"),
        ("User-agent: inkherd\nAllow: /a\n" + ALL + "Allow: /b\nUser-agent: inkherd\nDisallow: /", "a", "b"),
        (ALL + "Sitemap: http://a.test/s.xml\nDisallow: /b", "a", "b"),
    ],
)
def test_rules_as_rfc_9309_reads_them(rules, allowed, forbidden):
    assert robots.parse(rules).allows(urls.normalise(A + allowed))
    assert not robots.parse(rules).allows(urls.normalise(A + forbidden))


@pytest.mark.parametrize(
    ("status", "failure", "rules"),
    [
        (200, None, ALL),
        *((status, None, "") for status in (401, 403, 404)),
        (302, "too-many-redirects", ""),
        *((status, None, None) for status in (429, 500, 503)),
        (200, "cut-short", None),
        (407, "proxy-down", None),
        (0, "timeout", None),
    ],
)
def test_what_a_reply_means(status, failure, rules):
    assert robots.rules_in(Response(A, status, body=ALL.encode("utf-8-sig"), failure=failure)) == rules


@pytest.mark.parametrize("end", ["\n", "\r"])
def test_of_a_file_that_is_too_large_the_whole_lines_count(end):
    start = f"User-agent: *{end}Disallow: /{end}#".ljust(robots.MAX_BYTES - len("\nAllow: /"), "#")
    body = f"{start}{end}Allow: /public{end}".encode()
    assert not robots.parse(robots.rules_in(Response(A, 200, body=body, failure="too-large"))).allows(A + "x")


def test_thousands_of_robots_that_share_thousands_of_rules():
    rules = "".join(f"User-agent: {number}\n" for number in range(9000)) + ALL + "Disallow: /x\n" * 9000
    assert not robots.parse(rules).allows(A + "x")


@pytest.mark.parametrize(("value", "seconds"), [("2.5", 2.5), ("-1", 0), ("nan", 0), ("soon", 0)])
def test_crawl_delay(value, seconds):
    assert robots.parse(f"{ALL}Crawl-delay: {value}").delay == seconds


FIELDS = ["User-agent:", "Allow:", "Disallow:", "Crawl-delay:", "Request-rate:", "Visit-time:", "Sitemap:", ""]


@given(st.lists(st.tuples(st.sampled_from(FIELDS), st.text() | st.text("/*$%[]:?01-s")).map("".join)))
def test_a_group_for_us_counts_whatever_comes_before_it(lines):
    parsed = robots.parse("\n".join([ALL, *lines, "Disallow:", "User-agent: inkherd", "Disallow: /x"]))
    assert (parsed.allows(A + "x"), parsed.allows(A + "y")) == (False, True)


def visit(web, *addresses, delay=0):
    with Visitor(Network(proxy=web.url), delay=delay) as visitor:
        return [visitor.get(url).reason for url in addresses]


def test_a_visitor_obeys_robots_txt_on_every_hop(web):
    web.pages |= {A: made.redirect("http://b.test/x"), "http://b.test/robots.txt": made.robots(ALL + "Disallow: /x")}
    assert visit(web, A, "http://b.test/y") == ["robots", "http-404"]
    assert [url for _, url, _ in web.log] == [A + "robots.txt", A, "http://b.test/robots.txt", "http://b.test/y"]


def test_a_visitor_fetches_nothing_while_robots_txt_cannot_be_read(web):
    web.pages[A + "robots.txt"] = Reply(status=503)
    assert visit(web, A) == ["robots-unavailable"]
    assert not web.fetched


def test_a_visitor_keeps_the_crawl_delay(web):
    web.pages[A + "robots.txt"] = made.robots(ALL + "Crawl-delay: 0.1")
    visit(web, A)
    first, second = web.times(A)
    assert second - first >= 0.09
