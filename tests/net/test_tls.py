import ssl
from datetime import UTC, datetime

import pytest
import trustme

from inkherd.errors import InkherdError
from tests.net.servers import HELLO, get, listening, over_tls, saying, tunnel

AUTHORITY = trustme.CA()
LAST_CENTURY = {"not_before": datetime(1998, 1, 1, tzinfo=UTC), "not_after": datetime(1999, 1, 1, tzinfo=UTC)}


@pytest.fixture(autouse=True)
def trusted(tmp_path, monkeypatch):
    AUTHORITY.cert_pem.write_to_path(path := tmp_path / "证书.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(path))


def context_for(certificate, *, old=False):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    certificate.configure_cert(context)
    if old:
        context.set_ciphers("ALL:@SECLEVEL=0")
        context.minimum_version = context.maximum_version = ssl.TLSVersion.TLSv1
    return context


def secure_site(name, reply=HELLO):
    return listening(over_tls(context_for(AUTHORITY.issue_cert(name)), saying(reply)))


def test_a_good_certificate_is_accepted():
    with secure_site("127.0.0.1") as port:
        response = get(f"https://127.0.0.1:{port}/", allow_private=True)
    assert (response.ok, response.body, response.address) == (True, b"hello", "127.0.0.1")


@pytest.mark.filterwarnings("ignore:ssl.TLSVersion")
@pytest.mark.parametrize(
    ("certificate", "old", "reason"),
    [
        pytest.param(AUTHORITY.issue_cert("127.0.0.1", **LAST_CENTURY), False, "certificate", id="expired"),
        pytest.param(AUTHORITY.issue_cert("other.test"), False, "certificate", id="another name"),
        pytest.param(trustme.CA().issue_cert("127.0.0.1"), False, "certificate", id="unknown authority"),
        pytest.param(AUTHORITY.issue_cert("127.0.0.1"), True, "tls", id="TLS 1.0"),
    ],
)
def test_bad_tls_leaves_a_reason_unless_the_user_accepts_it(certificate, old, reason):
    heard = []
    with listening(over_tls(context_for(certificate, old=old), saying(HELLO, heard))) as port:
        assert get(f"https://127.0.0.1:{port}/", allow_private=True).failure == reason
        assert not any(heard)
        assert get(f"https://127.0.0.1:{port}/", allow_private=True, insecure=True).body == b"hello"


def test_only_the_usual_authorities_are_trusted_by_default(monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    with secure_site("127.0.0.1") as port:
        assert get(f"https://127.0.0.1:{port}/", allow_private=True).failure == "certificate"


def test_a_missing_file_of_authorities_is_not_blamed_on_the_host(monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", "absent.pem")
    with secure_site("127.0.0.1") as port, pytest.raises(InkherdError, match="SSL_CERT_FILE"):
        get(f"https://127.0.0.1:{port}/", allow_private=True)


def test_https_is_verified_through_a_tunnel():
    with secure_site("a.test") as site, listening(tunnel(site, "me:secret")) as port:
        response = get("https://a.test/", proxy=f"me:secret@127.0.0.1:{port}")
        assert (response.body, response.address) == (b"hello", None)
        assert get("https://b.test/", proxy=f"me:secret@127.0.0.1:{port}").failure == "certificate"
        assert get("https://a.test/", proxy=f"me:wrong@127.0.0.1:{port}").failure == "proxy-down"


def test_a_site_cannot_pass_for_a_proxy_that_wants_a_password():
    refusal = b"HTTP/1.1 407 X\r\nContent-Length: 0\r\n\r\n"
    with secure_site("a.test", refusal) as site, listening(tunnel(site)) as port:
        assert get("https://a.test/", proxy=f"127.0.0.1:{port}").reason == "http-407"


@pytest.mark.parametrize(("name", "reason"), [("127.0.0.1", "http-200"), ("other.test", "proxy-down")])
def test_a_proxys_own_certificate_is_verified(name, reason):
    with secure_site(name) as port:
        assert get("http://a.test/", proxy=f"HTTPS://127.0.0.1:{port}").reason == reason
