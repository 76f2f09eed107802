import gzip
import io
import json
import struct
import zipfile
from datetime import date
from ipaddress import ip_network

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from mmdb_writer import MMDBWriter
from netaddr import IPSet

from inkherd.cli import inkherd
from inkherd.demo.server import Reply
from inkherd.directory import SiteFilter, add_reference, downloads, entries, record_of, reference, references
from inkherd.directory.downloads import Download
from inkherd.directory.ranklists import read_ranking
from inkherd.errors import InkherdError
from inkherd.model import Capture
from inkherd.net import Network
from tests.support.web import redirect

PLATFORM, BLOG, SECTION, LONER = (
    "http://www.big.example/",
    "http://me.host.example/",
    "http://portal.example/bo/",
    "http://z.example/",
)
TRANCO = "1,host.example\r\n2,portal.example\r\n1234,big.example\r\n"


def xdb(network, region):
    """An ip2region file that knows one small IPv4 network."""
    addresses, text = ip_network(network), region.encode()
    vectors = bytearray(256 * 256 * 8)
    text_at = 256 + len(vectors)
    segment_at = text_at + len(text)
    struct.pack_into("<II", vectors, 8 * (int(addresses[0]) >> 16), segment_at, segment_at)
    header = struct.pack("<HHIIIHH", 3, 1, 0, segment_at, segment_at, 4, 4).ljust(256, b"\0")
    return header + vectors + text + struct.pack("<IIHI", int(addresses[0]), int(addresses[-1]), len(text), text_at)


def mmdb(path, record, kind="Test-City"):
    writer = MMDBWriter(database_type=kind)
    writer.insert_network(IPSet(["192.0.2.0/24", "198.51.100.0/24"]), record)
    writer.to_db_file(str(path))
    return path


def zipped(name, text):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr(name, text)
    return data.getvalue()


@pytest.fixture
def collection(shelf):
    for root, address in {PLATFORM: "192.0.2.1", BLOG: "198.51.100.1", SECTION: "2001:db8::1", LONER: "junk"}.items():
        shelf.add(root, kind="index", text="", capture=Capture(root, b"", address=address))
    shelf.add("http://portal.example/", language=None, kind="index", text="")
    with shelf.open() as opened:
        yield opened


@pytest.fixture
def give(collection, tmp_path):
    def given_as_file(data, **options):
        (tmp_path / "file").write_bytes(data)
        return add_reference(collection, tmp_path / "file", **options)

    return given_as_file


def column(collection, *names, **choice):
    found = map(record_of, entries(collection, SiteFilter(**choice)))
    return {record["url"]: [record[name] for name in names] for record in found if record[names[0]]}


@pytest.mark.parametrize(
    ("region", "place"),
    [
        ("中国|西藏|拉萨市|电信|CN", ["中国", "CN", "西藏"]),
        ("中国|西藏|拉萨市|电信", ["中国", None, "西藏"]),
        ("中国|0|西藏|拉萨市|电信", ["中国", None, "西藏"]),
        ("Bhutan|0|0|0|BT", ["Bhutan", "BT", None]),
    ],
)
def test_every_edition_of_ip2region(collection, give, region, place):
    give(xdb("192.0.2.0/24", region))
    assert column(collection, "country", "country_code", "province") == {PLATFORM: place}


def test_a_maxmind_file_fills_in_what_ip2region_lacks(collection, give, tmp_path):
    give(gzip.compress(xdb("192.0.2.0/24", "中国|西藏|0|0|CN")))
    record = {"country": {"iso_code": "MN", "names": {"en": "Mongolia"}}, "subdivisions": [{"names": {"en": "Hovd"}}]}
    add_reference(collection, mmdb(tmp_path / "city.mmdb", record))
    assert column(collection, "province", "location_source") == {
        PLATFORM: ["西藏", "ip2region"],
        BLOG: ["Hovd", "Test-City"],
    }
    assert [list(column(collection, "url", place=place)) for place in ("mn", "hov", "西藏")] == [
        [BLOG],
        [BLOG],
        [PLATFORM],
    ]


def test_a_file_of_networks_is_refused(collection, tmp_path):
    with pytest.raises(InkherdError, match="networks, not places"):
        add_reference(collection, mmdb(tmp_path / "asn.mmdb", {"autonomous_system_number": 1}, "Test-ASN"))


@pytest.mark.parametrize(
    "data",
    [
        TRANCO.encode(),
        zipped("top-1m.csv", TRANCO),
        gzip.compress(TRANCO.encode("utf-16")),
        ("My list\n\n" + TRANCO.upper().replace(",", ";")).encode("utf-8-sig"),
        b"GlobalRank,TldRank,Domain,TLD\n1,1,host.example,example\n1234,9,big.example,example\n",
        '域名\t排名\nwww.big.example\t"1,234"\n'.encode("gb18030"),
    ],
    ids=["tranco", "zip", "utf-16", "title", "majestic", "excel"],
)
def test_only_a_whole_host_has_a_rank_and_only_its_own(collection, give, data):
    give(data)
    assert column(collection, "world_rank") == {PLATFORM: [1234]}
    assert [str(entry.world_rank) for entry in entries(collection, SiteFilter(sort="world-rank"))[:2]] == [
        "1,234",
        "not listed",
    ]


def test_a_host_has_no_rank_until_its_front_page_shows_that_it_is_no_platform(shelf, collection, give):
    give(b"7,blogs.example")
    for url, ranks in (("http://blogs.example/me/1.html", []), ("https://www.blogs.example/index.php", [[7]])):
        shelf.add(url)
        collection.corpus.catch_up()
        assert list(column(collection, "world_rank").values()) == ranks


@pytest.mark.parametrize("written", ["12000", "12000.0", "1.2e+04", "1,2E4", "12\N{NO-BREAK SPACE}000", "１２０００"])
def test_a_rank_is_read_as_programs_write_it(written):
    assert read_ranking(f"{written};a.example", "list").ranks == {"a.example": 12000}


def test_crux_ranks_are_buckets_and_an_origin_has_its_best(collection, give):
    give(b"origin,rank\nhttp://z.example,50000\nhttps://www.z.example,5000\nhttps://host.example,1000\n", scope="china")
    assert column(collection, "china_rank", "world_rank") == {LONER: [5000, None]}
    assert str(entries(collection)[-1].china_rank) == "top 5,000"


@given(
    st.dictionaries(st.from_regex(r"[a-v]{1,9}\.example", fullmatch=True), st.integers(1, 10**6), min_size=1),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_a_list_reads_back_as_it_was_written(ranks, separator, line_end):
    text = line_end.join(f"{rank}{separator}{host}" for host, rank in ranks.items())
    assert read_ranking(text, "list").ranks == ranks


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "no list of ranks"),
        (b"<html>Not found</html>", "no list of ranks"),
        (b"n/a,a.example\n2,b.example\n", 'line 1: "n/a" is not a rank'),
        (b"origin,rank\n", "no ranked site"),
        (b"1,a.example\n1.234,b.example\n", 'line 2: "1.234" is not a rank'),
        (gzip.compress(TRANCO.encode())[:-9], "cut short"),
        (zipped("[Content_Types].xml", ""), "workbook"),
        (xdb("192.0.2.0/24", "a|b|c|d|CN")[:4000], "not a whole"),
        (gzip.compress(bytes(2 << 20)), "larger than"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_and_changes_nothing(collection, give, monkeypatch, data, message):
    monkeypatch.setattr(reference, "MAX_BYTES", 1 << 20)
    kept = give(TRANCO.encode(), name="Tranco")
    with pytest.raises(InkherdError, match=message):
        give(data)
    assert references(collection) == [kept]
    assert [path.name for path in (collection.folder / "reference").iterdir()] == ["world-ranks.sqlite"]


def test_a_second_world_list_does_not_push_out_the_first(collection, tmp_path):
    for name in "ab":
        (tmp_path / name).write_text(TRANCO, "utf-8")
    result = CliRunner().invoke(inkherd, ["reference", "-c", str(collection.folder), f"{tmp_path}/a", f"{tmp_path}/b"])
    assert "--china" in result.stderr
    assert [kept.name for kept in references(collection)] == ["a"]


def test_crux_is_sought_from_last_month_back():
    editions = downloads.free_downloads(date(2027, 2, 1))[-1].editions
    assert [address.rpartition("country/")[2] for _, address in editions[:2]] == [
        "cn/202701.csv.gz",
        "cn/202612.csv.gz",
    ]


def test_downloads_go_on_after_one_fails(collection, web, monkeypatch):
    web.pages = {
        f"{web.url}/broken": Reply(status=503),
        f"{web.url}/tranco": redirect("/tranco.zip"),
        f"{web.url}/tranco.zip": Reply(zipped("top-1m.csv", TRANCO)),
        f"{web.url}/older": Reply(gzip.compress(b"origin,rank\nhttps://z.example,1000\n")),
    }
    wanted = [Download([(name, f"{web.url}/{name}")]) for name in ("broken", "tranco")]
    wanted.append(Download([(name, f"{web.url}/{name}") for name in ("newer", "older")], "china"))
    monkeypatch.setattr(downloads, "free_downloads", lambda: wanted)
    words = ["reference", "-c", str(collection.folder), "--download", "--allow-private", "--format", "jsonl"]
    result = CliRunner().invoke(inkherd, words)
    assert (result.exit_code, "Cannot download broken: the server answered 503" in result.stderr) == (1, True)
    assert [json.loads(line)["name"] for line in result.stdout.splitlines()] == ["tranco", "older"]
    assert column(collection, "world_rank") | column(collection, "china_rank") == {PLATFORM: [1234], LONER: [1000]}


def test_a_download_that_breaks_off_is_not_kept(collection, web):
    web.pages[f"{web.url}/list"] = Reply(iter([TRANCO.encode()]), headers={"Content-Length": "9999"})
    with pytest.raises(InkherdError, match="broke off"):
        downloads.download(collection, Download([("list", f"{web.url}/list")]), network=Network(allow_private=True))
    assert references(collection) == []
