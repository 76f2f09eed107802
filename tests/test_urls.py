import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from inkherd import urls

PIECES = [
    *"/./?&=#%;:@()[]\\ ",
    *("..", "%2e", "%34", "%3", "%41", "%2F", "a", "1", "0x", "xn--", "。", "藏", "ᠮ", "\ud800", "\0", "8080"),
    *(";jsessionid=1", "PHPSESSID=2", "/(S(abcdefghijklmnopqrstuvwx))", "utm_source=", "www."),
]
SCRAPS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
ADDRESSES = st.one_of(
    st.text(), st.tuples(st.sampled_from(["http://", "HTTPS://a.cn", "http://a.b.cn/", "//", ""]), SCRAPS).map("".join)
)


@pytest.mark.parametrize(
    ("spelling", "url"),
    [
        ("HTTP://Example.ORG:80", "http://example.org/"),
        ("https://me:secret@a.cn:443/b/../c#top", "https://a.cn/c"),
        ("http://a.cn./", "http://a.cn/"),
        ("http://a.cn.:8080/", "http://a.cn:8080/"),
        ("http://a.cn/%7euser/%e0%bd%80%2f?", "http://a.cn/~user/%E0%BD%80%2F"),
        ("http://a.cn/ཀ", "http://a.cn/%E0%BD%80"),
        ("http://西藏。中国/", "http://xn--c41am9e.xn--fiqs8s/"),
        ("http://0x7f.1/", "http://127.0.0.1/"),
        ("http://a.cn/x.jsp;jsessionid=0A1B?id=7", "http://a.cn/x.jsp?id=7"),
        ("http://a.cn/(S(abcdefghijklmnopqrstuvwx))/x.aspx", "http://a.cn/x.aspx"),
        ("http://a.cn/?PHPSESSID=1&id=7&utm_source=x&sid=0123456789abcdef", "http://a.cn/?id=7"),
        ("http://a.cn/?sid=12&b=2&a=1", "http://a.cn/?sid=12&b=2&a=1"),
        *((text, None) for text in ("", "/a", "ftp://a.cn/", "javascript:go()", "http://", "http://./a.cn/")),
    ],
)
def test_each_url_has_one_spelling(spelling, url):
    assert urls.normalise(spelling) == url


@given(ADDRESSES)
@example("http://a.cn/b/..;jsessionid=1/c")
@example("http://a.cn/%%34%31")
@example("http://a.1../")
@example("http://a.cn/" + "%3" * 900 + "%34")
def test_normalising_never_raises_and_is_idempotent(text):
    for url in filter(None, (urls.normalise(text), urls.from_user(text), urls.resolver("http://a.cn/b/", "gbk")(text))):
        assert url.isascii()
        assert urls.normalise(url) == url


@given(
    st.tuples(st.sampled_from(["http://a.b.cn", "https://a.b.cn/"]), SCRAPS)
    .map("".join)
    .map(urls.normalise)
    .filter(bool)
)
def test_the_levels_of_any_url_lead_down_to_it(url):
    levels = urls.directories(url)
    assert levels[0] == urls.origin_of(url) + "/"
    assert levels[-1] == urls.directory_of(url)
    assert all(url.startswith(level) for level in levels)
    name = urls.hostname(url)
    assert name.endswith(urls.domain_of(name))
    assert all(name.endswith("." + urls.hostname(parent)) for parent in urls.parent_roots(url))


def test_the_limit_on_length_counts_what_is_left():
    longest = "http://a.cn/".ljust(urls.MAX_URL_LENGTH, "x")
    assert urls.normalise(longest) == urls.normalise(longest + "#" + "y" * 99) == longest
    assert urls.normalise(longest + "x") is None
    assert urls.resolver("http://a.cn/")("ཀ" * 300) is None


def test_a_query_is_sent_in_the_pages_own_bytes_and_a_path_in_utf_8():
    assert urls.resolver("http://a.cn/b/", "gb18030")("藏?q=藏文") == "http://a.cn/b/%E8%97%8F?q=%B2%D8%CE%C4"
    assert urls.resolver("http://a.cn/b/")("?q=藏") == "http://a.cn/b/?q=%E8%97%8F"


def test_links_are_resolved_against_their_own_page():
    for page in ("one", "two"):
        resolve = urls.resolver(f"https://a.cn/{page}/x?id=1")
        assert list(map(resolve, ("y", "/y", "//b.cn", "", "mailto:a@b.cn"))) == [
            f"https://a.cn/{page}/y",
            "https://a.cn/y",
            "https://b.cn/",
            f"https://a.cn/{page}/x?id=1",
            None,
        ]


def test_a_redirect_keeps_its_session_id_but_no_password():
    assert urls.join("http://a.cn/", "//me:secret@b.cn/x;jsessionid=1#y") == "http://b.cn/x;jsessionid=1"
    assert urls.join("http://a.cn/", "file:///x") is None


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" example.org ", "http://example.org/"),
        ("example.org:8080/a", "http://example.org:8080/a"),
        ("localhost:8000", "http://localhost:8000/"),
        ("www。西藏。cn", "http://www.xn--c41am9e.cn/"),
        ("192.0.2.1/a", "http://192.0.2.1/a"),
        *((text, None) for text in ("", "sites", "12", "3.14", "me@example.org", "https//a.cn", "C:\\seeds.txt")),
    ],
)
def test_urls_as_people_type_them(typed, url):
    assert urls.from_user(typed) == url


def test_a_url_is_split_into_domain_subdomain_directory_and_page():
    url = "http://mgl.news.example.gov.cn:81/a/b/index.html"
    assert urls.domain_of(urls.hostname(url)) == "example.gov.cn"
    assert urls.parent_roots(url) == ["http://example.gov.cn:81/", "http://news.example.gov.cn:81/"]
    assert urls.directories(url) == [urls.origin_of(url) + path for path in ("/", "/a/", "/a/b/")]
    assert urls.front_of(url) == urls.directory_of(url)
    assert urls.front_of(url + "?id=1") is None


@pytest.mark.parametrize("url", ["http://www.example.cn/", "http://192.0.2.1/", "http://[2001:db8::1]:81/"])
def test_no_level_lies_above_a_domain_or_an_address(url):
    assert urls.parent_roots(url) == []
