import bz2
import gzip
import io
import lzma
import tracemalloc
import weakref
import zlib
from itertools import accumulate

import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from inkherd.mine import warc
from inkherd.mine.job import Draft, Problem
from inkherd.mine.unpacking import PACKINGS, Stream, packing_of
from tests.mine.archives import chunked, documents, members, mined, pages, record, response, stored, wanted
from tests.support.web import article, body_of

SITE = pages(40)
RECORDS = [response(url, page) for url, page in SITE.items()]
WHOLE = b"".join(RECORDS)
LAYOUTS = {
    "plain": lambda: WHOLE,
    "gzip": lambda: b"".join(members(SITE)),
    "one-gzip": lambda: gzip.compress(WHOLE),
    "blocks": lambda: b"".join(gzip.compress(WHOLE[at : at + 999]) for at in range(0, len(WHOLE), 999)),
    "zstd": lambda: b"".join(map(zstandard.compress, RECORDS)),
    "one-zstd": lambda: zstandard.compress(WHOLE),
    "xz": lambda: lzma.compress(WHOLE, preset=0),
    "bz2": lambda: bz2.compress(WHOLE),
}


def read(data, packing=None):
    file = io.BytesIO(data)
    items = list(warc.items(Stream(file, packing or packing_of(file)), "a.warc"))
    found = [item.capture() for item in items if isinstance(item, Draft)]
    return {one.url: one.body for one in found if one}, [item.message for item in items if isinstance(item, Problem)]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_every_page_once_in_pieces_and_reopened_at_each_step(
    layout, tmp_path, folder, small_pieces, short_steps, monkeypatch
):
    monkeypatch.setattr("inkherd.mine.unpacking.CHUNK_BYTES", 5000)
    monkeypatch.setattr("inkherd.mine.step._paused", type("Forgetful", (dict,), {"__setitem__": lambda *_: None})())
    (tmp_path / "archive").write_bytes(LAYOUTS[layout]())
    report = mined(folder, tmp_path / "archive")
    assert (report.read, report.added, report.problems, report.share) == (40, 30, [], 1.0)
    assert {url: found.body.decode() for url, found in stored(folder).items()} == {
        url: SITE[url] for url in wanted(SITE)
    }


def test_an_archive_from_warcio_keeps_its_provenance(tmp_path, folder):
    with (tmp_path / "a.warc.gz").open("wb") as file:
        writer = WARCWriter(file)
        writer.write_record(writer.create_warcinfo_record("a.warc.gz", {"software": "test"}))
        head = StatusAndHeaders("200 OK", [("Content-Type", "text/html; charset=gbk")], protocol="HTTP/1.0")
        fields = {"WARC-Date": "2009-02-13T23:31:30Z", "WARC-IP-Address": "192.0.2.9"}
        body = article(1, "menksoft").encode("gb18030")
        made = writer.create_warc_record(
            "http://A.example:80/a#b",
            "response",
            io.BytesIO(body),
            len(body),
            http_headers=head,
            warc_headers_dict=fields,
        )
        writer.write_record(made)
    mined(folder, tmp_path / "a.warc.gz")
    capture = stored(folder)["http://a.example/a"]
    assert (capture.fetched_at, capture.address, capture.body) == (1234567890, "192.0.2.9", body)
    assert documents(folder)["http://a.example/a"].encoding == "menksoft"


def test_wet_text_is_kept_and_what_is_no_page_is_counted(tmp_path, folder):
    text = "\n".join(body_of(1))
    records = [
        record("<http://a.example/wet>", text.encode(), "conversion", "text/plain"),
        record("http://a.example/asked", text.encode(), "request"),
        record("dns:a.example", b"192.0.2.7"),
        response("http://a.example/gone", article(2), status=404),
        response("http://a.example/shy", article(3), "X-Robots-Tag: noindex"),
        response("http://a.example/bomb", gzip.compress(b" " * (17 << 20), 1), "Content-Encoding: gzip"),
        response("http://[", article(4)),
    ]
    (tmp_path / "a.wet").write_bytes(b"".join(records))
    report = mined(folder, tmp_path / "a.wet")
    assert report.skipped == {"http-404": 1, "noindex": 1, "too-large": 1, "bad-url": 1}
    assert {url: found.text for url, found in documents(folder).items()} == {"http://a.example/wet": text}


@pytest.mark.parametrize(
    ("pack", "headers"),
    [
        (lambda body: body, ["Transfer-Encoding: chunked", "Content-Encoding: gzip"]),
        (lambda body: body, ["Content-Encoding: br"]),
        (lambda body: body, ["Content-Encoding: utf-8"]),
        (zlib.compress, ["content-encoding: Deflate"]),
        (lambda body: chunked(gzip.compress(body)), ["Transfer-Encoding: Chunked", "Content-Encoding: x-gzip"]),
        (lambda body: chunked(body)[:-5], ["Transfer-Encoding: chunked"]),
    ],
)
def test_bodies_are_decoded_whatever_their_headers_claim(pack, headers):
    body = article(1).encode()
    assert read(response("http://a.example/", pack(body), *headers)) == ({"http://a.example/": body}, [])


@given(st.sampled_from(["plain", "gzip"]), st.data())
def test_a_cut_is_reported_at_its_record_and_the_rest_is_kept(layout, data):
    parts = (RECORDS if layout == "plain" else members(SITE))[:5]
    starts, victim = [0, *accumulate(map(len, parts))], data.draw(st.integers(1, 4))
    cut = starts[victim] + data.draw(st.integers(1, len(parts[victim]) - 20))
    found, problems = read(b"".join(parts)[:cut])
    assert list(found) == list(SITE)[:victim]
    assert problems == [f"a.warc is cut short at byte {starts[victim]:,}."]


@given(st.data())
def test_damage_in_a_member_costs_only_that_record(data):
    parts, victim = members(SITE)[:5], data.draw(st.integers(0, 4))
    at = data.draw(st.integers(10, len(parts[victim]) - 30))
    junk = data.draw(st.one_of(st.just(b""), st.binary(min_size=1, max_size=40)))
    parts[victim] = parts[victim][:at] + junk + parts[victim][at + 15 :].translate(bytes(reversed(range(256))))
    found, problems = read(b"".join(parts))
    assert found == {url: SITE[url].encode() for number, url in enumerate(list(SITE)[:5]) if number != victim}
    assert len(problems) == 1
    assert problems[0].endswith(f"at byte {sum(map(len, parts[:victim])):,}.")


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(
    "spoil", [lambda one: one[:-700], lambda one: one.replace(b"Length: ", b"Length: 9"), lambda _: b"junk"]
)
def test_a_wrong_length_swallows_no_other_record(spoil, pack):
    parts = [pack(one) for one in (RECORDS[0], spoil(RECORDS[1]), *RECORDS[2:5])]
    found, problems = read(b"".join(parts))
    assert list(found) == [url for number, url in enumerate(list(SITE)[:5]) if number != 1]
    assert len(problems) == 1
    assert problems[0].endswith(f"at byte {len(parts[0]):,}.")


@given(st.lists(st.one_of(st.binary(max_size=30), st.sampled_from([RECORDS[0][:90], b"\r\n", members(SITE)[1][:40]]))))
def test_any_bytes_before_a_record_are_passed_over(junk):
    url = list(SITE)[3]
    assert url in read(b"?" + b"".join(junk) + RECORDS[3] * 2)[0]
    assert url in read(b"".join(junk) + members(SITE)[3], PACKINGS[0])[0]


def test_damage_is_found_once_whichever_piece_holds_it_and_is_told_again_later(tmp_path, folder, small_pieces):
    parts = members(SITE)
    for number in range(0, 40, 3):
        parts[number] = b"\0" * 20 + parts[number][20:]
    (path := tmp_path / "a.warc.gz").write_bytes(b"".join(parts))
    report = mined(folder, path)
    assert report.problems == [f"{path} is damaged at byte {sum(map(len, parts[:n])):,}." for n in range(0, 40, 3)]
    assert set(stored(folder)) == wanted(url for number, url in enumerate(SITE) if number % 3)
    again = mined(folder, path)
    assert (again.read, again.problems, again.resumed) == (0, report.problems, True)


def test_a_stream_that_is_left_half_read_is_freed_at_once():
    stream = Stream(io.BytesIO(b"".join(members(SITE))), PACKINGS[0])
    stream.read(10)
    left = weakref.ref(stream)
    del stream
    assert left() is None


def test_memory_does_not_grow_with_the_archive(tmp_path, monkeypatch):
    monkeypatch.setattr("inkherd.mine.step.STEP_BYTES", 50_000)
    peaks = []
    for number, count in enumerate((40, 40, 400)):
        site = (response(f"http://a.example/{n}", article(n % 40, head=f"<!--{'x' * 20000}-->")) for n in range(count))
        (path := tmp_path / f"{number}.warc").write_bytes(b"".join(site))
        tracemalloc.start()
        assert mined(tmp_path / str(number), path).added == count
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.5 * peaks[1]
