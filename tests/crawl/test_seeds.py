import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkherd.crawl.patterns import pattern_of
from inkherd.crawl.seeds import seeds_in
from inkherd.errors import InkherdError
from inkherd.urls import normalise

WANTED = ["http://a.test/", "https://b.test/x?q=1,2"]


@pytest.mark.parametrize(
    "text",
    [
        "a.test\nhttps://b.test/x?q=1,2",
        "# mine\r\n\r\n  A.TEST  \r\nhttps://b.test/x?q=1,2   # the second\r\n",
        'My seeds\n\nname,url\n"St.John, the first",http://a.test\n第二,"https://b.test/x?q=1,2"\n,\n',
        "URL;Name\na.test;one\nhttps://b.test/x?q=1,2;two\n;\n",
        "1\ta.test\tone\n2\thttps://b.test/x?q=1,2\ttwo",
        '```csv\nname,url\none,a.test\ntwo,"https://b.test/x?q=1,2"\n```\n',
        "- [The first, a.test](http://a.test)\n- [第二](https://b.test/x?q=1,2)",
        "http://a.test/，https://b.test/x?q=1,2",
    ],
)
def test_lists_as_people_save_them(text):
    assert list(seeds_in(text, "seeds")) == WANTED


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16", "gb18030"])
def test_files_as_notepad_saves_them(web, tmp_path, codec):
    wanted = web.add_site("http://a.test/")
    (path := tmp_path / "seeds.txt").write_bytes("网站名单\r\na.test 第一个网站\r\n".encode(codec))
    web.crawl(seed_files=[path])
    assert web.documents().keys() == set(wanted)


@pytest.mark.parametrize(
    ("text", "message"),
    [("a.test\nb,test\n", "line 2"), ("htp://a.test\nb.test", "line 1"), ("just words\n", "holds no web address")],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(InkherdError, match=message):
        list(seeds_in(text, "seeds"))


def test_a_list_given_as_a_seed_is_not_taken_for_a_host(web, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "seeds.txt").write_text("a.test", encoding="utf-8")
    with pytest.raises(InkherdError, match="--seeds"):
        web.crawl("seeds.txt")


@given(st.text('ab.:/,;"\t\n #?@ht1p网\0\r'))
def test_any_text_gives_normal_urls_or_a_message(text):
    try:
        found = list(seeds_in(text, "seeds"))
    except InkherdError:
        return
    assert found
    assert all(normalise(url) == url for url in found)


@pytest.mark.parametrize(
    ("first", "second", "alike"),
    [
        ("news/2020/01/5.html", "news/2021/12/977.html", True),
        ("view?id=1&p=2", "view?p=9&id=44", True),
        ("blog/a-long-story-title", "blog/another-story-altogether", True),
        ("news/1.html", "arts/1.html", False),
        ("news/1.html", "news/list_1.html", False),
    ],
)
def test_url_patterns(first, second, alike):
    assert (pattern_of("http://a.test/" + first) == pattern_of("http://a.test/" + second)) == alike
