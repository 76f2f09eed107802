import base64

import pytest

from inkherd.errors import InkherdError
from inkherd.net import Network
from tests.net.servers import HELLO, deaf_port, get, listening, saying, socks, tunnel
from tests.support.web import inkherd


@pytest.mark.parametrize("scheme", ["socks", "socks5", "socks5h"])
def test_a_socks_proxy_resolves_the_name(scheme):
    names = []
    with listening(saying(HELLO)) as site, listening(socks(site, names)) as port:
        response = get("http://a.test/", proxy=f"{scheme}://127.0.0.1:{port}")
    assert (response.body, response.address, names) == (b"hello", None, ["a.test"])


def test_a_socks_proxy_that_rejects_the_password_is_down():
    with listening(saying(HELLO)) as site, listening(socks(site, [], "me:secret")) as port:
        assert get("http://a.test/", proxy=f"socks5://me:secret@127.0.0.1:{port}").ok
        assert get("http://a.test/", proxy=f"socks5://me:wrong@127.0.0.1:{port}").failure == "proxy-down"


@pytest.mark.parametrize(("scheme", "proxy"), [("socks5", socks(None, [])), ("http", tunnel(None))])
def test_a_host_that_the_proxy_cannot_reach_is_not_the_proxys_fault(scheme, proxy):
    with listening(proxy) as port:
        assert get("https://a.test/", proxy=f"{scheme}://127.0.0.1:{port}").failure == "no-connection"


@pytest.mark.parametrize("scheme", ["http", "https", "socks5"])
@pytest.mark.parametrize("url", ["http://a.test/", "https://a.test/"])
def test_a_proxy_that_is_not_there_is_down(scheme, url):
    with deaf_port() as port:
        assert get(url, proxy=f"{scheme}://127.0.0.1:{port}").failure == "proxy-down"


@pytest.mark.parametrize("scheme", ["https", "socks5"])
def test_a_proxy_of_another_kind_is_not_held_against_the_hosts(scheme):
    with listening(saying(b"HTTP/1.1 400 Bad Request\r\n\r\n")) as port:
        assert get("http://a.test/", proxy=f"{scheme}://127.0.0.1:{port}").failure == "proxy-down"


def test_proxy_variables_in_the_environment_are_ignored(monkeypatch):
    heard = []
    with listening(saying(HELLO, heard)) as proxy, listening(saying(HELLO)) as site:
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        for name in ("http_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{proxy}")
        assert get(f"http://127.0.0.1:{site}/", allow_private=True).ok
        assert not heard
        monkeypatch.setenv("no_proxy", "*")
        assert get(f"http://127.0.0.1:{site}/", allow_private=True, proxy=f"127.0.0.1:{proxy}").ok
        assert heard


@pytest.mark.parametrize("proxy", ["", " ", "ftp://a:1", "http://a:99999", "http://a:1/x", "http://me:secret@"])
def test_a_malformed_proxy_is_refused_without_being_repeated(proxy):
    with pytest.raises(InkherdError, match=r"^The proxy must look like http://host:port or socks5://host:port\.$"):
        Network(proxy=proxy)


@pytest.mark.parametrize(("typed", "meant"), [("密码", "密码"), ("a@b/c#d?", "a@b/c#d?"), ("a%40b", "a@b")])
def test_a_password_may_hold_any_character(web, typed, meant):
    get("http://a.test/", proxy=web.url.replace("//", f"//me:{typed}@"))
    assert web.log[0][2]["Proxy-Authorization"] == "Basic " + base64.b64encode(f"me:{meant}".encode()).decode()


def test_the_password_is_neither_stored_nor_printed(web):
    web.add_site("http://a.test/")
    proxy = web.url.replace("//", "//me:open-sesame@")
    crawl = ["crawl", "-c", web.folder, "--delay", 0, "--proxy"]
    done = inkherd(*crawl, proxy, "a.test")
    with deaf_port() as port:
        failed = inkherd(*crawl, f"http://me:open-sesame@127.0.0.1:{port}", "b.test")
    assert (done.returncode, failed.returncode) == (0, 1)
    assert f"127.0.0.1:{port}" in failed.stderr
    assert "sesame" not in done.stdout + done.stderr + failed.stdout + failed.stderr + repr(Network(proxy=proxy))
    assert not [path for path in web.folder.rglob("*") if path.is_file() and b"sesame" in path.read_bytes()]
