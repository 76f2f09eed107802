import pytest

from inkherd.store import Collection
from tests.web.visitor import TIBETAN_PAGE, TIBETAN_SITE


@pytest.fixture
def writes(documents):
    return {
        f"/texts/{documents[TIBETAN_PAGE].id}/topics": {"topic": "medicine"},
        "/site/language": {"url": TIBETAN_SITE, "language": "mn-Mong"},
    }


def corrections(folder):
    with Collection.open(folder) as collection:
        return len(collection.labels.sites()) + len(list(collection.corpus.labelled("bo")))


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:81", "localhost.", "127.0.0.1:8080", "[::1]:8080"])
def test_it_answers_to_loopbacks_names(visitor, host):
    assert visitor.get("/", {"Host": host}).status == 200


@pytest.mark.parametrize("host", ["other.test", "localhost.other.test", "127.0.0.1.other.test", "192.0.2.1", ""])
@pytest.mark.parametrize("path", ["/", "/api/sites", "/styles.css", "/nothing"])
def test_it_refuses_other_names(visitor, host, path):
    answer = visitor.get(path, {"Host": host})
    assert answer.status == 400
    assert "--allow-host" in answer.text


def test_the_owner_can_write(visit, copy, writes):
    owner = visit(copy)
    token = owner.unlock()
    ours = {"Origin": owner.address.url.rstrip("/"), "Sec-Fetch-Site": "same-origin"}
    assert [owner.post(path, ours, token=token, **fields).status for path, fields in writes.items()] == [303, 303]
    with Collection.open(copy) as collection:
        assert [label.language for label in collection.labels.sites()] == ["mn-Mong"]


def test_nobody_else_can_write(visit, copy, writes):
    owner = visit(copy, allowed_hosts=["texts.example.org"])
    token = owner.unlock()
    attempts = [
        ({"Origin": "http://other.test"}, token),
        ({"Sec-Fetch-Site": "cross-site"}, token),
        ({"Sec-Fetch-Site": "same-site"}, token),
        ({"X-Forwarded-For": "192.0.2.1"}, token),
        ({"Host": "texts.example.org"}, token),
        ({"Cookie": "no=key"}, token),
        ({}, ""),
        ({}, "ᠮ" + token),
    ]
    for path, fields in writes.items():
        assert {owner.post(path, headers, token=given, **fields).status for headers, given in attempts} == {403}
        assert owner.get(path, token=token, **fields).status == 405
    assert corrections(copy) == 0


def test_a_wrong_key_unlocks_nothing(visitor):
    assert visitor.get("/unlock", key="ᠮ").status == visitor.get("/unlock").status == 403
    assert not visitor.get("/site", url=TIBETAN_SITE).select("form[method=post]")


@pytest.mark.parametrize("options", [{"host": "0.0.0.0"}, {"read_only": True}], ids=str)
def test_on_other_addresses_or_when_told_it_is_read_only(visit, copy, writes, options):
    visitor = visit(copy, **options)
    page = visitor.get("/site", url=TIBETAN_SITE)
    assert (visitor.address.unlock_url, page.status) == (None, 200)
    assert "Correct the language" not in page.text
    assert visitor.get("/unlock", key="None").status == 403
    assert {visitor.post(path, token="None", **fields).status for path, fields in writes.items()} == {403}
    assert corrections(copy) == 0


def test_a_public_server_answers_to_addresses_and_its_own_names(visit, copy):
    visitor = visit(copy, host="0.0.0.0", allowed_hosts=["https://Texts.Example.org/"])
    hosts = ("192.0.2.1:8000", "[2001:db8::1]", "texts.example.org", "other.test")
    assert [visitor.get("/", {"Host": host}).status for host in hosts] == [200, 200, 200, 400]


@pytest.mark.parametrize("path", ["/", "/api/sites", "/nothing", "/static/icon.svg"])
def test_browsers_are_told_to_load_and_tell_nothing(visitor, path):
    headers = visitor.get(path).headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert (headers["Referrer-Policy"], headers["X-Content-Type-Options"]) == ("no-referrer", "nosniff")
