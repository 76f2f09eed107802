from email.mime.multipart import MIMEMultipart
from email.mime.text import MIMEText

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkherd.discover.sources import Answer, Blocked, Trouble, saved
from inkherd.errors import InkherdError
from tests.discover.engines import roots, run

BAIDU = """<meta charset=utf-8><title>དང_百度搜索</title><div id=content_left>
<div class="result-op c-container" mu="http://box.test/"><h3><a href="http://www.baidu.com/link?url=0">框</a></h3></div>
<div class="result c-container" mu="http://a.test/0.html"><h3><a href="http://www.baidu.com/link?url=1">一</a></h3></div>
<div class="result c-container"><h3><a href="http://www.baidu.com/link?url=2">二</a></h3>百度安全验证</div>
</div><div id=content_right><div class=result mu="http://advert.test/"></div></div>"""
SO = """<title>དང_360搜索</title><ul>
<li class=res-list><h3 class=res-title><a href="https://www.so.com/link?m=1" data-mdurl="http://b.test/0.html">一</a></h3>
<li class=res-list><h3 class=res-title><a href="https://www.so.com/link?m=2" data-url="http://c.test/">二</a></h3>
<li class=res-list><h3 class=res-title><a href="http://d.test/">三</a></h3></ul>"""
SOGOU = '<title>a - 搜狗搜索</title><div class=vrwrap><h3><a href="/link?url=1">一</a></h3></div>'


def single_file(page):
    archive = MIMEMultipart("related")
    archive.attach(MIMEText(page, "html", "utf-8"))
    return b"From: <Saved by a browser>\r\nSubject: =?utf-8?Q?a?=\r\n =?utf-8?Q?b?=\r\n" + archive.as_bytes()


@pytest.mark.parametrize("save", [str.encode, lambda page: page.encode("utf-16"), single_file])
def test_targets_are_read_however_the_page_was_saved(save):
    assert saved.read(save(BAIDU)) == ("baidu", Answer(("http://a.test/0.html",), hidden=1))
    assert saved.read(save(SO)) == ("360search", Answer(("http://b.test/0.html", "http://c.test/", "http://d.test/")))
    assert saved.read(save(SOGOU)) == ("sogou", Answer(hidden=1))


def test_no_hits_a_block_and_an_unknown_layout_are_kept_apart():
    assert saved.read("<title>a_百度搜索</title><div class=nors>".encode()) == ("baidu", Answer())
    assert saved.read("<title>a_360搜索</title><i class=nums>找到相关结果约0个".encode()) == ("360search", Answer())
    with pytest.raises(Blocked, match="CAPTCHA"):
        saved.read("<title>百度安全验证</title>".encode())
    with pytest.raises(Trouble, match="save it again"):
        saved.read("<title>a_360搜索</title><i class=nums>找到相关结果约10个".encode())


@given(st.binary(max_size=200), st.sampled_from([b"", b"Content-Type: multipart/related; boundary=a\n\n--a\n"]))
def test_any_other_file_is_refused(body, head):
    with pytest.raises(Trouble, match="not a result page"):
        saved.read(head + body)


def test_a_folder_of_pages_gives_leads_and_a_bad_one_does_not_stop_the_rest(web, tmp_path):
    (folder := tmp_path / "saved").mkdir()
    for name, page in {"1.html": BAIDU, "2.HTM": SO, "3.html": SOGOU, "4.html": "", "logo.png": ""}.items():
        (folder / name).write_text(page, "utf-8")
    web.add_site("http://a.test/")
    web.add_site("http://b.test/")
    found = run(web, result_pages=[folder])
    assert roots(found) == {"http://a.test/": "saved:baidu", "http://b.test/": "saved:360search"}
    assert [problem.removeprefix(str(folder))[1:20] for problem in found.problems] == [
        "3.html: it hides ev",
        "4.html: it is not a",
    ]
    assert all(url.split("/")[2].endswith(".test") for _, url, _ in web.log)


def test_a_lone_bad_file_is_an_error(web, tmp_path):
    with pytest.raises(InkherdError, match=r"Cannot read .*none\.html"):
        run(web, result_pages=[tmp_path / "none.html"])
    (tmp_path / "a.html").write_text("<p>hello", encoding="utf-8")
    with pytest.raises(InkherdError, match=r"a\.html: it is not a result page"):
        run(web, result_pages=[tmp_path / "a.html"])
