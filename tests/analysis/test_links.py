import gzip

import pytest

from inkherd.analysis import analyse
from inkherd.analysis.links import MAX_LINKS
from inkherd.analysis.listings import MAX_LISTED
from inkherd.model import Capture, Link
from tests.analysis.pages import HEADLINE, MENU, page_of, page_of_bytes, paragraphs

HOST = "http://example.org"


def test_anchors_are_resolved_and_listed_once_with_their_text():
    page = page_of(
        '<a href="a.html#top"><img src=a.gif></a> <a href="a.html">\n one <b>two</b></a> <a href="a.html">three</a>'
        '<a href="/b"><img alt="蒙古文版"></a> <map><area href="../c" alt="map"></map>'
        '<div style="display:none"><a href="/d">menu</a></div>'
        '<a href="/no" rel="external NoFollow">x</a> <a href="javascript:go()">x</a> <a href="mailto:a@b.c">x</a>'
        '<a href="#top">x</a> <select><option value="1">x<option value="http://other.org">friend</select>',
        '<link rel=alternate type="application/rss+xml" href="/feed"><link rel=stylesheet href="/a.css">',
    )
    assert page.links == (
        Link(f"{HOST}/news/a.html", "one two"),
        Link(f"{HOST}/b", "蒙古文版"),
        Link(f"{HOST}/c", "map"),
        Link(f"{HOST}/d", "menu"),
        Link(f"{HOST}/feed", "", "listing"),
        Link("http://other.org/", "friend"),
    )


@pytest.mark.parametrize(("base", "url"), [("/x/", "/x/a"), ("javascript:", "/news/a"), ("", "/news/a")])
def test_base_is_obeyed_if_it_is_usable(base, url):
    assert page_of("<a href=a>a</a>", f'<base target=_blank><base href="{base}">').links[0].url == HOST + url


def test_a_query_on_a_gb_page_is_sent_in_gb_bytes():
    page = page_of_bytes('<meta charset=gb2312><a href="/s?q=藏">a</a>'.encode("gb18030"))
    assert page.links[0].url == f"{HOST}/s?q=%B2%D8"


@pytest.mark.parametrize(
    "markup",
    [
        '<frameset><frame name=top src="/t"><frame name=left src="/l"><frame name=main src="/in"></frameset>',
        '<body><iframe src="/in"></iframe>',
        "<meta http-equiv=Refresh content=\"0; URL='/in'\"><body>Moved: <a href=/in>go on</a>",
        '<meta http-equiv=refresh content="3;/in">',
        '<script>window.location.href = "\\/in";</script>',
        "<script>setTimeout(\"top.location.replace('/in')\", 500)</script>",
        "<body onload=\"location='/in'\">",
    ],
)
def test_a_page_that_only_frames_or_redirects_is_an_entrance(markup):
    page = page_of_bytes(f"<html>{markup}".encode())
    assert (page.kind, page.links[0].url, page.links[0].kind) == ("entrance", f"{HOST}/in", "entrance")


def test_a_page_with_content_is_no_entrance_but_gives_its_frames():
    for body, kind in ((paragraphs(), "article"), (MENU, "index")):
        page = page_of(f'{body}<iframe src="/weather"></iframe>')
        assert (page.kind, page.links[0]) == (kind, Link(f"{HOST}/weather", "", "entrance"))


@pytest.mark.parametrize("code", ['location.href = "/s?q=" + word', 'if (location.href == "/a") go()', "location = to"])
def test_an_address_that_a_script_builds_or_compares_is_no_link(code):
    assert page_of(f"<script>{code}</script>").links == ()


def test_the_same_markup_leads_elsewhere_from_another_folder_or_site():
    markup = b'<a href="a.html">near</a><a href="/b.html">root</a>'
    for folder in ("http://one.example/x/", "http://one.example/y/", "http://one.example/z/", "http://two.example/z/"):
        links = analyse(Capture(folder, markup)).links
        assert [link.url for link in links] == [f"{folder}a.html", f"{folder[:-2]}b.html"]


def test_links_stop_at_the_limit():
    assert len(page_of("".join(f"<a href=/{n}>a</a>" for n in range(MAX_LINKS + 5))).links) == MAX_LINKS


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_sitemap_is_read_even_if_cut_short(pack):
    sitemap = (
        f'<?xml version="1.0"?>\n<!-- made by hand --><urlset xmlns="x"><url><loc>\n{HOST}/a?b=1&amp;c=2&copy=3 </loc>'
        f"<image:loc>{HOST}/a.jpg</image:loc></url><url><loc><![CDATA[{HOST}/d]]></loc></url><url><loc>{HOST}/cut"
    )
    page = page_of_bytes(pack(sitemap.encode()), "application/octet-stream")
    assert (page.kind, page.links) == ("listing", (Link(f"{HOST}/a?b=1&c=2&copy=3"), Link(f"{HOST}/d")))


def test_a_sitemap_index_leads_to_listings():
    page = page_of_bytes(f"<sitemapindex><sitemap><loc>{HOST}/1.xml.gz</loc></sitemap></sitemapindex>".encode())
    assert page.links == (Link(f"{HOST}/1.xml.gz", "", "listing"),)


def test_a_sitemap_may_be_plain_text():
    page = page_of_bytes(f"{HOST}/a\r\n{HOST}/b\r\n".encode(), "text/plain")
    assert (page.kind, page.links) == ("listing", (Link(f"{HOST}/a"), Link(f"{HOST}/b")))


def test_a_huge_sitemap_stops_at_the_limit():
    sitemap = "<urlset>" + "".join(f"<loc>/{n}</loc>" for n in range(MAX_LISTED + 5))
    assert len(page_of_bytes(sitemap.encode()).links) == MAX_LISTED


@pytest.mark.parametrize("charset", ["utf-8", "gb18030", "utf-16"])
@pytest.mark.parametrize(
    "feed",
    [
        "<rss><channel><title>a</title><link>/</link><item><title><![CDATA[{0}]]></title><link>{1}</link></item>",
        "<rss><channel><item><title>{0}</title><guid>{1}</guid></item></channel></rss>",
        '<rdf:RDF><item rdf:about="x"><title>{0}</title><link>{1}</link></item></rdf:RDF>',
        '<feed><entry><title type="text">{0}</title><link href="/edit" rel="edit"/><link href="{1}"/></entry></feed>',
    ],
)
def test_a_feed_gives_its_entries_with_their_titles(feed, charset):
    body = f'<?xml version="1.0" encoding="{charset}"?>' + feed.format(HEADLINE, f"{HOST}/a")
    page = page_of_bytes(body.encode(charset), "text/xml")
    assert (page.kind, page.links) == ("listing", (Link(f"{HOST}/a", HEADLINE),))
