import pytest

from inkherd import urls
from inkherd.net import addresses
from tests.net.servers import HELLO, get, listening, saying
from tests.support.web import redirect

PRIVATE = """
    127.0.0.1 2130706433 0x7f.1 0.0.0.0 10.0.0.1 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1 240.0.0.1
    [::] [::1] [fe80::1] [fd00::1] [fec0::1] [ff02::1] [::ffff:10.0.0.1] [::10.0.0.1] [64:ff9b::a00:1] [2002:a00:1::]
    [64:ff9b:1::1] localhost LOCALHOST. a.localhost router printer.local wiki.corp.internal a.home.arpa
"""
PUBLIC = "1.2.3.4 172.32.0.1 [2400::1] [::ffff:1.2.3.4] [64:ff9b::102:304] example.org localhost.example.org"


@pytest.mark.parametrize("host", [*PRIVATE.split(), *PUBLIC.split()])
def test_which_hosts_are_private(host):
    assert addresses.is_private_url(urls.normalise(f"http://{host}:81/")) == (host in PRIVATE.split())


@pytest.fixture
def inner():
    """The port of a server on this machine, which nothing may reach."""
    heard = []
    with listening(saying(HELLO, heard)) as port:
        yield port
    assert not heard


def test_a_private_address_is_refused(inner):
    assert get(f"http://127.0.0.1:{inner}/").failure == "private-address"


def test_a_name_that_proves_private_is_refused_at_the_socket(inner):
    url = f"http://127.1:{inner}/"  # Only libcurl reads this as an address.
    assert not addresses.is_private_url(url)
    assert get(url).failure == "private-address"


@pytest.mark.parametrize("host", ["127.0.0.1", "0x7f.1", "localhost", "a.test@127.0.0.1"])
def test_a_redirect_to_a_private_address_is_refused(web, inner, host):
    web.pages["http://a.test/"] = redirect(f"http://{host}:{inner}/")
    assert get("http://a.test/", proxy=web.url).failure == "private-address"
    assert web.fetched == ["http://a.test/"]


def test_a_redirect_to_a_file_is_not_followed(web, tmp_path):
    (tmp_path / "own.txt").write_text("own", encoding="utf-8")
    web.pages["http://a.test/"] = redirect((tmp_path / "own.txt").as_uri())
    response = get("http://a.test/", proxy=web.url)
    assert (response.reason, response.body) == ("http-302", b"")
