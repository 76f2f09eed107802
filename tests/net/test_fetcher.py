import gzip
import random
import time
from itertools import chain, repeat

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkherd import __version__
from inkherd.demo.server import Reply
from inkherd.errors import InkherdError
from inkherd.net import Fetcher, Network, Request, Response
from tests.net.servers import HELLO, deaf_port, get, listening, saying
from tests.support.web import redirect

A = "http://a.test/"
OK = b"HTTP/1.1 200 OK\r\n"
CHUNKED = OK + b"Transfer-Encoding: chunked\r\n\r\n"
LIMIT = 1 << 20
BROKEN = "bad-reply or cut-short"  # Which of them depends on libcurl's version.


def endless(start, piece):
    return lambda: chain([start], repeat(piece * 100))


def dripping():
    yield OK + b"\r\n"
    while True:
        yield b"x"
        time.sleep(0.02)


FAULTS = {
    "endless body": (endless(OK + b"\r\n", b"x" * 99), "too-large"),
    "bomb": (OK + b"Content-Encoding: gzip\r\n\r\n" + gzip.compress(bytes(20 * LIMIT)), "too-large"),
    "endless headers": (endless(OK, b"A: b\r\n"), BROKEN),
    "endless header": (endless(OK + b"A: ", b"b" * 99), BROKEN),
    "endless continues": (endless(b"", b"HTTP/1.1 100 Continue\r\n\r\n"), BROKEN),
    "endless trailers": (endless(CHUNKED + b"0\r\n", b"A: " + b"b" * 999 + b"\r\n"), BROKEN),
    "cut": (OK + b"Content-Length: 9\r\n\r\nx", "cut-short"),
    "nothing": (b"", "cut-short"),
    "not HTTP": (b"SSH-2.0\r\n", "bad-reply"),
    "bad gzip": (OK + b"Content-Encoding: gzip\r\n\r\n\x1f\x8bnot gzip at all", "bad-reply"),
    "picture": (endless(OK + b"\r\n\x89PNG", b"x"), "not-text"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_bad_reply_costs_little_and_leaves_a_reason(name):
    reply, reason = FAULTS[name]
    with listening(saying(reply)) as port:
        request = Request(f"http://127.0.0.1:{port}/", max_bytes=LIMIT, text_only=True)
        response = get(request, allow_private=True, timeout=5)
    assert response.failure in reason.split(" or ")
    assert len(response.body) <= LIMIT


def test_a_body_of_the_largest_size_comes_whole(web):
    web.pages[A] = Reply(body := random.Random(1).randbytes(3 * LIMIT))
    response = get(Request(A, max_bytes=len(body)), proxy=web.url)
    assert (response.ok, response.body == body) == (True, True)


def test_the_timeout_bounds_the_whole_request():
    with listening(saying(dripping)) as port:
        assert get(f"http://127.0.0.1:{port}/", allow_private=True, timeout=0.2).failure == "timeout"


def test_a_server_that_is_not_there():
    with deaf_port() as port:
        assert get(f"http://127.0.0.1:{port}/", allow_private=True).failure == "no-connection"


def test_it_names_itself_and_its_contact(web):
    get(A, proxy=web.url, contact="me@example.org")
    agent = web.log[0][2]["User-Agent"]
    assert agent == f"inkherd/{__version__} (collects Mongolian and Tibetan text; +me@example.org)"


@pytest.mark.parametrize("contact", ["a\r\nCookie: b", "a\n", ") Googlebot (", "联系", "a" * 201])
def test_a_contact_cannot_change_the_request(contact):
    with pytest.raises(InkherdError, match="The contact must be"):
        Network(contact=contact)


def test_a_value_from_a_server_cannot_become_a_header(web):
    get(Request(A, {"If-None-Match": "a\r\nCookie: b"}), proxy=web.url)
    assert "Cookie" not in web.log[0][2]


def test_nothing_of_one_request_passes_to_the_next():
    heard = []
    reply = HELLO.replace(OK, OK + b"Connection: close\r\nSet-Cookie: a=b\r\n")
    with listening(saying(reply, heard)) as port, Fetcher(Network(allow_private=True)) as fetcher:
        assert fetcher.get(Request(f"http://127.0.0.1:{port}/", {"Key": "k"}, max_bytes=1)).failure == "too-large"
        assert fetcher.get(Request(f"http://127.0.0.1:{port}/")).ok
    assert b"Key" not in heard[1]
    assert b"Cookie" not in heard[1]


def test_a_key_does_not_follow_a_redirect_to_another_host(web):
    web.pages |= {A: redirect("/x"), A + "x": redirect("http://b.test/")}
    get(Request(A, {"Key": "k"}), proxy=web.url)
    assert ["Key" in headers for _, _, headers in web.log] == [True, True, False]


def test_a_loop_of_redirects_is_left(web):
    web.pages[A] = redirect(A)
    assert get(A, proxy=web.url).failure == "too-many-redirects"
    assert len(web.log) == 6


def test_a_redirect_in_gb_bytes_is_followed_as_it_came(web):
    web.pages[A] = redirect("/" + "藏文".encode("gbk").decode("latin-1"))
    assert get(A, proxy=web.url).url == A + "%B2%D8%CE%C4"


def test_a_download_goes_to_its_sink_without_the_redirects_body(web):
    web.pages |= {A: Reply(b"moved", 302, {"Location": "/x"}), A + "x": Reply(b"x" * 99)}
    pieces = []
    assert get(Request(A, max_bytes=9, sink=pieces.append), proxy=web.url).ok
    assert b"".join(pieces) == b"x" * 99


def test_an_error_in_the_sink_reaches_the_caller(web):
    def fill_disk(_):
        raise OSError("full")

    web.pages[A] = "text"
    with pytest.raises(OSError, match="full"):
        get(Request(A, sink=fill_disk), proxy=web.url)


@pytest.mark.parametrize(
    ("value", "seconds"),
    [("120", 120), ("Thu, 01 Jan 1970 00:02:00 GMT", 20), ("Thu, 01 Jan 1970 00:00:00 GMT", 0), ("-1", None)],
)
def test_retry_after(value, seconds):
    assert Response(A, 503, {"retry-after": value}).retry_after(100) == seconds


@given(st.text() | st.lists(st.sampled_from(["Thu,", "1", "Jan", "9" * 30, "0:0", "1.2", "-", "+", ","])).map(" ".join))
def test_any_retry_after_is_a_wait_or_nothing(value):
    assert (Response(A, 503, {"retry-after": value}).retry_after(0) or 0) >= 0
