import gzip
import re

import pytest

from inkherd.demo.server import Reply, serving
from inkherd.errors import InkherdError
from inkherd.net import Network
from tests.mine.archives import members, mined, pages, stored, wanted
from tests.mine.services import ranged
from tests.support.web import article, body_of, inkherd

SITE = pages(24)
PARTS = {f"crawl-data/x/{n}.warc.gz": b"".join(members(SITE)[n::2]) for n in range(2)}
LOOPBACK = Network(allow_private=True)


@pytest.fixture
def mirror(tmp_path):
    (tmp_path / "mirror/crawl-data/x").mkdir(parents=True)
    for path, data in PARTS.items():
        (tmp_path / "mirror" / path).write_bytes(data)
    return tmp_path / "mirror"


def test_a_pile_of_files_is_sorted_and_its_own_collection_left_out(mirror):
    (mirror / "旧 页.htm").write_bytes(article(1, "menksoft").replace("utf-8", "gb2312").encode("gb18030"))
    (mirror / "notes.txt").write_text("\n".join(body_of(2)), "utf-16")
    (mirror / "menu.js").write_text("\n".join(body_of(3)), "utf-8")
    (mirror / "photo").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\0")
    report = mined(mirror / "collection", mirror)
    assert report.skipped == {"other-language": 6, "not-text": 2}
    assert set(stored(mirror / "collection")) == wanted(SITE) | {
        (mirror / name).as_uri() for name in ("旧 页.htm", "notes.txt")
    }


def test_only_a_changed_file_or_goal_is_read_again(mirror, folder):
    assert mined(folder, mirror, languages=["bo"]).added == 6
    assert mined(folder, mirror, languages=["bo"]).read == 0
    assert mined(folder, mirror).added == 12
    (mirror / "crawl-data/x/0.warc.gz").write_bytes(members(pages(25))[-1])
    assert mined(folder, mirror).read == 1
    again = mined(folder, mirror, again=True)
    assert (again.read, again.added) == (13, 0)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("warc.paths.gz", gzip.compress("\n".join(PARTS).encode())),
        (
            "list.txt",
            "# Mine\r\n\r\n".encode("utf-8-sig") + "\r\n".join(f'"{p}"' for p in PARTS).replace("/", "\\").encode(),
        ),
        (
            "list.csv",
            "My archives;\nnote;file\n".encode("utf-16") + "".join(f"旧;{p}\n" for p in PARTS).encode("utf-16-le"),
        ),
    ],
)
def test_lists_as_people_save_them(name, data, mirror, folder):
    (mirror / name).write_bytes(data)
    assert mined(folder, mirror / name).problems == []
    assert set(stored(folder)) == wanted(SITE)


def test_a_list_elsewhere_needs_its_base(mirror, tmp_path, folder):
    (listed := tmp_path / "warc.paths").write_text("\n".join(PARTS), encoding="utf-8")
    with pytest.raises(InkherdError, match=r'line 1: cannot find "crawl-data/x/0\.warc\.gz" \(--base'):
        mined(folder, listed)
    assert mined(folder, listed, base=str(mirror)).added == 18


@pytest.mark.parametrize("knows_ranges", [True, False])
def test_a_list_and_its_archives_by_url(knows_ranges, folder, monkeypatch):
    monkeypatch.setattr("inkherd.mine.remote._WINDOW_BYTES", (1000, 4000))
    monkeypatch.setattr("inkherd.mine.unpacking._FEED_BYTES", 700)
    files = PARTS | {
        "crawl-data/x/warc.paths.gz": gzip.compress("\n".join([*PARTS, "crawl-data/gone.warc.gz"]).encode())
    }

    def answer(url, headers):
        data = files.get(url.split("/", 3)[3])
        return Reply(status=404) if data is None else ranged(data, headers if knows_ranges else {})

    with serving(answer) as url:
        report = mined(folder, f"{url}/crawl-data/x/warc.paths.gz", network=LOOPBACK)
    assert report.problems == [f"Cannot read {url}/crawl-data/gone.warc.gz: the server answered 404 (Not Found)."]
    assert set(stored(folder)) == wanted(SITE)


def test_a_download_that_breaks_off_goes_on_where_it_was(folder, monkeypatch, short_waits):
    monkeypatch.setattr("inkherd.mine.remote._WINDOW_BYTES", (1000, 2000))
    monkeypatch.setattr("inkherd.mine.unpacking._FEED_BYTES", 700)
    data, limit = b"".join(members(SITE)), [12_000]

    def answer(_url, headers):
        reply = ranged(data, headers)
        if int(re.search(r"\d+", headers["Range"])[0]) < limit[0]:
            return reply
        return Reply([reply.body[:99]], 206, {**reply.headers, "Content-Length": str(len(reply.body))})

    with serving(answer) as url:
        first = mined(folder, f"{url}/a.warc.gz", network=LOOPBACK)
        limit[0] = len(data)
        second = mined(folder, f"{url}/a.warc.gz", network=LOOPBACK)
    assert first.unfinished
    assert "broke off" in first.problems[0]
    assert 0 < first.read < 24 == first.read + second.read
    assert (second.problems, set(stored(folder))) == ([], wanted(SITE))


def test_a_private_address_is_not_asked_unless_allowed(folder):
    asked = []
    with serving(lambda url, _: asked.append(url) or Reply()) as url:
        assert "--allow-private" in mined(folder, f"{url}/a.warc.gz").problems[0]
    assert asked == []


def test_the_command_names_damage_and_fails_after_keeping_the_rest(tmp_path, folder):
    parts = members(SITE)
    (path := tmp_path / "a.warc.gz").write_bytes(b"".join(parts)[:-300])
    done = inkherd("mine", "-c", folder, path)
    assert done.returncode == 1
    assert "Pages read: 23. Added: 17." in done.stderr
    assert f"{path} is cut short at byte {sum(map(len, parts[:-1])):,}." in done.stderr


def test_a_named_file_of_another_form_is_not_taken_for_a_page(tmp_path, folder):
    (path := tmp_path / "corpus.csv").write_text("text\n" + "\n".join(body_of(1)), "utf-8")
    assert mined(folder, path).problems[0].startswith(f"{path} is no WARC")
    assert stored(folder) == {}


def test_a_missing_file_stops_the_run_before_it_starts(mirror, folder):
    with pytest.raises(InkherdError, match="There is no file or folder"):
        mined(folder, mirror, mirror / "missing.warc")
    assert stored(folder) == {}
