import threading
from itertools import pairwise

import pytest

from inkherd.demo.server import serving
from inkherd.demo.web import SITES, MadeUpWeb
from inkherd.errors import InkherdError
from inkherd.net import Network
from inkherd.store import Collection
from tests.discover.engines import pages_fetched, roots, run
from tests.support.web import article, headline, index, redirect, robots

HOME = "http://a.test/"


def test_the_made_up_web_is_found_and_then_collected(web):
    made = MadeUpWeb()
    wanted = [site.root for site in SITES if site.voice not in ("chinese", "dzongkha")]
    with serving(made.answer) as web.url:
        found = run(web, searxng=web.url, languages=())
        assert roots(found).keys() == set(wanted)
        assert all(site.filings for site in found.new_sites)
        assert len(web.documents()) <= 5 * len(wanted)
        web.crawl()
    assert web.documents().keys() == {url for url in made.articles if url.startswith(tuple(wanted))}


def test_a_root_is_the_highest_level_in_the_language(web, searxng):
    web.pages["http://www.portal.test/"] = index([], "chinese")
    web.pages["http://www.portal.test/zang/"] = index([])
    web.pages["http://paper.test/"] = index([])
    web.pages["http://blogs.test/"] = index([], "chinese")
    web.add_site("http://dolma.blogs.test/")
    hits = ["http://www.portal.test/zang/news/1.html", "http://news.paper.test/2020/1.html"]
    web.pages |= {hit: article(hit) for hit in hits}
    searxng.engines["google"] = [*hits, "http://dolma.blogs.test/0.html"]
    assert roots(searxng.discover()).keys() == {
        "http://www.portal.test/zang/",
        "http://paper.test/",
        "http://dolma.blogs.test/",
    }


@pytest.mark.parametrize("hit", ["old/gone.html", "files/book.pdf"])
def test_a_hit_that_gives_no_page_still_leads_to_its_site(web, searxng, hit):
    web.add_site(HOME)
    searxng.engines["google"] = [HOME + hit]
    assert roots(searxng.discover()) == {HOME: "searxng:google"}
    assert HOME + "files/book.pdf" not in web.fetched


def test_levels_beneath_a_proven_root_are_not_tested(web, searxng):
    web.add_site(HOME)
    web.pages[HOME + "a/b/1.html"] = article(1)
    searxng.engines["google"] = [HOME + "a/b/1.html"]
    searxng.discover()
    assert not {HOME + "a/", HOME + "a/b/"} & set(web.fetched)


def test_links_are_followed_and_each_site_remembers_how_it_was_found(web, searxng):
    web.add_site(HOME, 20, links=[("http://b.test/", "朋友"), (HOME + "link.html", "")])
    web.pages[HOME + "link.html"] = index(["http://c.test/"])
    web.add_site("http://b.test/", links=[("http://city.test/", "市政府")])
    web.add_site("http://c.test/")
    web.pages["http://city.test/"] = index([("http://city.test/x/", "藏文版")], "chinese")
    web.add_site("http://city.test/x/")
    searxng.engines["360search"] = [f"{HOME}{number}.html" for number in range(20)]
    assert roots(searxng.discover()) == {
        HOME: "searxng:360search",
        "http://b.test/": HOME,
        "http://c.test/": HOME + "link.html",
        "http://city.test/x/": "http://b.test/",
    }


def test_an_edition_in_the_other_language_is_a_site_of_its_own(web, searxng):
    hits = web.add_site(HOME, 20, "mongolian", links=[(HOME + "x/", "藏文版")])
    web.add_site(HOME + "x/")
    searxng.engines["google"] = hits
    found = searxng.discover(languages=())
    assert {(site.url, site.language) for site in found.new_sites} == {(HOME, "mn-Mong"), (HOME + "x/", "bo")}


@pytest.mark.parametrize("share", [2, 5, 12])
def test_a_site_gets_its_share_of_pages_however_many_hits_it_has(web, searxng, share):
    searxng.engines["google"] = web.add_site(HOME, 40)
    searxng.discover(pages_per_site=share)
    assert len(pages_fetched(web)) == share


def test_a_host_with_no_root_is_not_crawled_whole(web, searxng):
    pages = [f"{HOME}{number}/page.html" for number in range(100)]
    web.pages[HOME] = index([], "chinese")
    web.pages |= {url: article(url, links=[(after, headline(after))]) for url, after in pairwise(pages)}
    searxng.engines["google"] = pages[:1]
    searxng.discover()
    assert 1 < len(set(pages) & set(web.fetched)) <= 20


@pytest.mark.parametrize(("shape", "count"), [("http://u{}.blogs.test/", 130), ("http://blogs.test/u{}/", 45)])
@pytest.mark.parametrize("as_seeds", [False, True])
def test_a_platform_of_many_blogs_is_not_taken_for_a_trap(web, tmp_path, shape, count, as_seeds):
    blogs = [shape.format(number) for number in range(count)]
    for blog in blogs:
        web.add_site(blog, 1)
    web.pages["http://blogs.test/"] = index([], "chinese")
    web.pages[HOME] = index(blogs, "chinese")
    (tmp_path / "seeds.txt").write_text("\n".join(blogs if as_seeds else [HOME]), encoding="utf-8")
    assert roots(run(web, seed_files=[tmp_path / "seeds.txt"])).keys() == set(blogs)


def test_crawl_reaches_what_only_a_sampled_article_links_to(web, searxng):
    chain = [f"{HOME}{number}.html" for number in range(12)]
    web.pages[HOME] = index([(chain[0], headline(0))])
    web.pages |= {url: article(url, links=chain[at + 1 : at + 2]) for at, url in enumerate(chain)}
    searxng.engines["google"] = chain[:1]
    searxng.discover()
    assert len(web.documents()) < len(chain)
    web.crawl()
    assert web.documents().keys() == set(chain)


def test_a_second_run_finds_what_is_new_and_fetches_no_article_again(web, searxng):
    searxng.engines["google"] = web.add_site(HOME, 20)
    searxng.discover()
    web.log.clear()
    web.add_site(HOME, 20, links=["http://linked.test/"])
    web.add_site("http://linked.test/")
    searxng.engines["google"] += web.add_site("http://indexed.test/")
    found = searxng.discover()
    assert roots(found) == {"http://linked.test/": HOME, "http://indexed.test/": "searxng:google"}
    assert found.known_sites == 1
    assert pages_fetched(web, HOME) == [HOME]


def test_hits_that_were_passed_over_stay_so_in_the_next_run(web, searxng):
    hits = web.add_site(HOME, 20)
    searxng.engines["google"] = lambda _: [hits[len(searxng.asked["google"]) % len(hits)]]
    searxng.discover(pages_per_site=3)
    web.log.clear()
    searxng.discover(pages_per_site=3)
    assert pages_fetched(web) == [HOME]


def test_a_second_language_finds_the_sites_that_the_first_passed_over(web, searxng):
    searxng.engines["google"] = web.add_site(HOME, 20, "mongolian")
    assert not searxng.discover().new_sites
    assert roots(searxng.discover(languages=["mn"])).keys() == {HOME}


def test_a_home_page_behind_a_redirect_is_looked_at_again(web, searxng):
    web.pages |= {HOME: redirect("/main.php?id=1"), HOME + "main.php?id=1": index([]), HOME + "1.html": article(1)}
    searxng.engines["google"] = [HOME + "1.html"]
    searxng.discover()
    web.pages[HOME + "main.php?id=1"] = index(["http://b.test/"])
    web.add_site("http://b.test/")
    assert roots(run(web)).keys() == {"http://b.test/"}


def test_after_a_crawl_it_looks_only_at_home_pages(web):
    sections = [f"{HOME}s{number}/" for number in range(10)]
    for section in sections:
        web.add_site(section, 2)
    web.add_site(HOME, links=sections)
    web.crawl(HOME)
    web.log.clear()
    web.add_site(HOME, links=[*sections, "http://b.test/"])
    web.add_site("http://b.test/")
    assert roots(run(web)).keys() == {"http://b.test/"}
    assert pages_fetched(web, HOME) == [HOME]


def test_runs_that_end_at_a_limit_add_up_to_one_whole_run(web, searxng):
    sites = [f"http://s{number}.test/" for number in range(8)]
    for at, site in enumerate(sites):
        web.add_site(site, links=sites[at + 1 : at + 2])
    searxng.engines["google"] = [sites[0] + "0.html"]
    runs = [searxng.discover(max_pages=7).progress for _ in range(5)]
    assert [(one.fetched, one.ending) for one in runs] == [*[(7, "max-pages")] * 4, (4, "queue-empty")]
    assert len(pages_fetched(web)) == len(set(pages_fetched(web))) == 32


def test_hits_outlast_an_interruption(web, searxng):
    hits, stop = web.add_site(HOME), threading.Event()
    searxng.engines["google"] = lambda _: stop.set() or hits if len(searxng.asked["google"]) > 1 else hits
    assert searxng.discover(stop=stop).progress.ending == "interrupted"
    assert not pages_fetched(web)
    assert roots(run(web)) == {HOME: "searxng:google"}


def test_no_time_means_no_query(web, searxng):
    searxng.engines["google"] = web.add_site(HOME)
    assert searxng.discover(max_time=0).progress.ending == "max-time"
    assert not searxng.asked


def test_robots_txt_and_removed_sites_are_respected(web, searxng):
    searxng.engines["google"] = web.add_site(HOME) + web.add_site("http://b.test/")
    web.pages["http://b.test/robots.txt"] = robots("User-agent: *\nDisallow: /")
    assert roots(searxng.discover()).keys() == {HOME}
    assert not pages_fetched(web, "http://b.test/")
    with Collection.open(web.folder, write=True) as collection:
        collection.labels.set_site(HOME, "removed")
    web.log.clear()
    assert not searxng.discover().new_sites
    assert not pages_fetched(web)


def test_trusting_the_instance_does_not_open_its_host_to_hits(web, searxng):
    searxng.engines["google"] = [f"{web.url}/private.html"]
    searxng.discover(network=Network())
    assert searxng.asked["google"]
    assert all(url.startswith((f"{web.url}/search?", f"{web.url}/config")) for _, url, _ in web.log)


def test_with_no_source_it_says_how_to_get_one_and_fetches_nothing(web):
    with pytest.raises(InkherdError, match=r"(?s)--wikipedia.*--searxng.*docker run"):
        run(web)
    assert not web.log


def test_status_does_not_take_what_is_left_for_a_crawl_for_a_trap(web, searxng):
    articles = web.add_site(HOME, 20)
    searxng.engines["google"] = [HOME]
    searxng.discover()
    left = next(url for url in articles if url not in web.fetched)
    assert "`inkherd crawl` collects the rest" in web.fate(left).explanation
