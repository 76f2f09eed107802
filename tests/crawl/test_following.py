"""Which links a crawl finds, and in what order it takes them."""

import gzip
import re

import pytest

from inkherd.demo.server import Reply
from inkherd.demo.web import SEED, MadeUpWeb
from inkherd.errors import InkherdError
from tests.support.web import article, body_of, headline, index, redirect, robots

A, B, PORTAL = "http://a.test/", "http://b.test/", "http://portal.test/"


def test_the_made_up_web_gives_its_sites_and_whole_articles(web):
    made_up = MadeUpWeb()
    web.otherwise = lambda url: made_up.answer(url, {})
    assert web.crawl(SEED).ending == "queue-empty"
    assert web.sites() == [
        "http://tb.city-portal.test/",
        "http://www.city-portal.test/mgl/",
        "http://www.nutug.test/",
        "http://www.shesrig.test/",
        SEED,
    ]
    documents = web.documents()
    assert documents.keys() == {url for url in made_up.articles if url.startswith(tuple(web.sites()))}
    for url, document in documents.items():
        assert (document.original_text or document.text).split("\n") == made_up.articles[url]
    assert sum(document.duplicate_of is not None for document in documents.values()) == 2
    assert not [url for url in web.fetched if "/private/" in url]


@pytest.mark.parametrize(
    "entrance",
    [
        '<frameset><frame src="inner/start.html"></frameset>',
        '<meta http-equiv="refresh" content="0; url=inner/start.html">',
        '<script>location.href = "inner/start.html";</script>',
        redirect("/inner/start.html"),
    ],
)
def test_a_root_stands_for_the_page_it_leads_to(web, entrance):
    web.pages = {A: entrance, A + "inner/start.html": index(["/story/1.html"]), A + "story/1.html": article(1)}
    web.crawl(A)
    assert web.sites() == [A]
    assert list(web.documents()) == [A + "story/1.html"]


def test_a_splash_page_does_not_split_its_site(web):
    web.pages = {A: '<a href="main.html"><img src="enter.jpg"></a>', A + "main.html": index(["/news/", "/arts/"])}
    wanted = web.add_site(A + "news/") + web.add_site(A + "arts/")
    web.crawl(A)
    assert web.sites() == [A]
    assert web.documents().keys() == set(wanted)


def test_sitemaps_and_feeds_give_pages_that_nothing_links_to(web):
    web.pages = {
        A + "robots.txt": robots(f"Sitemap: {A}maps.xml"),
        A: index([], head='<link rel="alternate" type="application/rss+xml" href="/feed">'),
        A + "maps.xml": f"<sitemapindex><sitemap><loc>{A}map.xml.gz</loc></sitemap></sitemapindex>",
        A + "map.xml.gz": Reply(gzip.compress(f"<urlset><url><loc>{A}mapped</loc></url></urlset>".encode())),
        A + "feed": f'<rss version="2.0"><channel><item><link>{A}fed</link></item></channel></rss>',
        A + "mapped": article(1),
        A + "fed": article(2),
    }
    web.crawl(A)
    assert web.documents().keys() == {A + "mapped", A + "fed"}


def test_session_ids_do_not_make_new_pages(web):
    web.pages = {A: index([f"/1?PHPSESSID={n}" for n in range(5)] + ["/1;jsessionid=AB#top"]), A + "1": article(1)}
    web.crawl(A)
    assert web.fetched == [A, A + "1"]


def test_a_server_that_insists_on_its_session_id_is_humoured(web):
    web.pages = {A: redirect("/?PHPSESSID=77"), A + "?PHPSESSID=77": article(1)}
    web.crawl(A)
    assert list(web.documents()) == [A]


def test_it_tunnels_to_a_language_link_and_through_a_directory(web):
    web.add_site(A, links=[PORTAL, "http://guide.test/"])
    web.pages[PORTAL] = index([("/tb/", "藏文版")], "chinese")
    web.add_site(PORTAL + "tb/")
    web.pages["http://guide.test/"] = index([("/list", "藏文网站大全")], "chinese")
    web.pages["http://guide.test/list"] = index([(B, "某某网")], "chinese", head="<title>藏文网站大全</title>")
    web.add_site(B)
    web.crawl(A)
    assert web.sites() == [A, B, PORTAL + "tb/"]


def test_it_does_not_wander_off_into_other_languages(web):
    web.add_site(A, links=["http://c1.test/"])
    for number in range(1, 9):
        web.pages[f"http://c{number}.test/"] = index([f"http://c{number + 1}.test/", *map(str, range(50))], "chinese")
    web.otherwise = lambda url: index([f"{url}{n}" for n in range(50)], "chinese")
    assert web.crawl(A).ending == "queue-empty"
    assert len(web.fetched) < 30
    assert "http://c3.test/" not in web.fetched


def test_a_deep_seed_finds_its_sites_root(web):
    web.pages[PORTAL] = index([], "chinese")
    web.add_site(PORTAL + "users/dolma/")
    web.pages[PORTAL + "users/dolma/2020/1.html"] = article("deep")
    web.crawl(PORTAL + "users/dolma/2020/1.html")
    assert web.sites() == [PORTAL + "users/dolma/"]
    assert len(web.documents()) == 4


def test_a_small_budget_goes_to_the_language(web):
    foreign = [f"http://other{n}.test/" for n in range(20)]
    wanted = web.add_site(A, 10, links=foreign)
    assert web.crawl(A, max_pages=11).ending == "max-pages"
    assert sorted(web.fetched) == sorted([A, *wanted])


def test_breadth_first_takes_pages_in_order_of_depth(web):
    web.pages = {A: index(["/x", "/y"]), A + "x": index([("/deep", headline(1))]), A + "y": index([])}
    web.crawl(A, strategy="breadth")
    assert web.fetched == [A, A + "x", A + "y", A + "deep"]


def test_a_calendar_is_starved(web):
    wanted = web.add_site(A, 5, links=["/events?month=500"])

    def calendar(url):
        month = int(re.search(r"=(-?\d+)", url)[1]) if "=" in url else 0
        return index([f"/events?month={month + step}" for step in (-1, 1)] + [f"/day?n={month}{n}" for n in range(5)])

    web.otherwise = calendar
    assert web.crawl(A).ending == "queue-empty"
    assert web.documents().keys() == set(wanted)
    assert len(web.fetched) < 200


def test_endless_subdomains_are_starved(web):
    web.otherwise = lambda url: article(
        "same", links=[(f"http://s{hash(url) % 10**9}{n}.a.test/", "བོད") for n in (1, 2)]
    )
    assert web.crawl(A).ending == "queue-empty"
    assert len(web.fetched) < 400


def test_a_long_archive_of_lists_is_not_taken_for_a_trap(web):
    for number in range(120):
        web.pages[f"{A}list?page={number}"] = index([f"/story/{number}", f"/list?page={number + 1}"])
        web.pages[f"{A}story/{number}"] = article(number)
    web.crawl(A + "list?page=0")
    assert len(web.documents()) == 120


def test_lists_of_lists_are_not_taken_for_a_trap(web):
    for n in range(100):
        web.pages[f"{A}authors?page={n}"] = index([f"/author/{n}", f"/authors?page={n + 1}"])
        web.pages |= {f"{A}author/{n}": index([f"/book/{n}"]), f"{A}book/{n}": index([f"/chapter/{n}"])}
        web.pages[f"{A}chapter/{n}"] = article(n)
    web.crawl(A + "authors?page=0")
    assert len(web.documents()) == 100


@pytest.mark.parametrize("strategy", ["best", "breadth"])
def test_links_that_all_redirect_are_not_taken_for_a_trap(web, strategy):
    web.pages[A] = index([(f"/show?id={n}", headline(n)) for n in range(40)])
    for n in range(40):
        web.pages |= {f"{A}show?id={n}": redirect(f"/show?id={n + 100}"), f"{A}show?id={n + 100}": article(n)}
    web.crawl(A, strategy=strategy)
    assert len(web.documents()) == 40


def test_articles_behind_many_menus_of_their_own_pattern_are_reached(web):
    web.pages[A] = index([f"/?id={n}" for n in range(45)])
    for n in range(45):
        web.pages |= {f"{A}?id={n}": index([f"/?id={n + 100}"]), f"{A}?id={n + 100}": article(n)}
    web.crawl(A)
    assert len(web.documents()) == 45


def test_a_sitemap_that_opens_with_empty_pages_is_not_given_up(web):
    empty, wanted = ([f"{A}{name}-{n}-x/" for n in range(40)] for name in ("picture", "post"))
    entries = "".join(f"<url><loc>{url}</loc></url>" for url in empty + wanted)
    web.pages = {A + "robots.txt": robots(f"Sitemap: {A}map.xml"), A + "map.xml": f"<urlset>{entries}</urlset>"}
    web.pages |= {url: index([]) for url in (A, *empty)} | {url: article(url) for url in wanted}
    web.crawl(A)
    assert web.documents().keys() == set(wanted)


def test_every_seed_is_fetched_however_many_of_its_host_are_gone(web):
    web.pages[A + "50.html"] = article(1)
    web.crawl(*(f"{A}{n}.html" for n in range(100)))
    assert list(web.documents()) == [A + "50.html"]


def test_a_list_with_chinese_headlines_is_paged_to_its_end(web):
    web.pages[A] = index(["/list0.html"])
    for n in range(6):
        links = [(f"/story/{n}.html", "新闻标题"), (f"/list{n + 1}.html", "下一页 >")]
        web.pages |= {f"{A}list{n}.html": index(links, "chinese"), f"{A}story/{n}.html": article(n)}
    web.crawl(A)
    assert len(web.documents()) == 6


def test_a_site_that_also_answers_under_www_is_not_fetched_twice(web):
    www = "http://www.a.test/"
    wanted = web.add_site(A, 60)
    web.crawl(A)
    web.pages |= {url.replace(A, www): web.pages[url] for url in wanted}
    web.pages |= {www: index([f"/{n}.html" for n in range(61)]), www + "60.html": article("only here")}
    web.log.clear()
    web.crawl(www)
    assert web.fetched == [www, www + "0.html", www + "60.html"]
    assert web.fate(www + "1.html").reason == "mirrored"


def test_twin_hosts_that_are_crawled_together_share_the_work(web):
    roots = (A, "http://www.a.test/")
    for root in roots:
        web.pages[root] = index([f"/{n}.html" for n in range(60)])
        web.pages |= {f"{root}{n}.html": article(n) for n in range(60)}
    web.crawl(*roots)
    assert len({document.text for document in web.documents().values()}) == 60
    assert len(web.fetched) <= 2 + 60 + 2


def test_a_new_seed_revives_a_starved_site(web):
    web.pages[A] = index([f"/story/{n}" for n in range(99)])
    web.crawl(A)
    assert A + "story/50" not in web.fetched
    assert "gave nothing new" in web.fate(A + "story/50").explanation
    web.pages |= {A + "story/500": index([("/story/501", headline(1))]), A + "story/501": article(1)}
    web.crawl(A + "story/500")
    assert list(web.documents()) == [A + "story/501"]


def test_soft_404s_stay_out_of_the_corpus(web):
    wanted = web.add_site(A, 5, links=[f"/gone/{n}" for n in range(200)])
    web.otherwise = lambda url: f"<meta charset=utf-8><article><p>{body_of('sorry')[0]}</p></article>"
    web.crawl(A)
    assert web.documents().keys() == set(wanted)
    assert len(web.fetched) < 100


def test_stay_keeps_to_the_seeds_site_and_a_later_run_may_leave_it(web):
    inside = web.add_site(PORTAL + "tb/", links=[B, PORTAL + "news/1.html"])
    web.pages[PORTAL] = index(["/news/2.html"], "chinese")
    outside = web.add_site(B)
    web.crawl(PORTAL + "tb/", stay=True)
    assert sorted(web.fetched) == sorted([PORTAL, PORTAL + "tb/", *inside])
    assert web.fate(PORTAL + "news/1.html").reason == "outside-sites"
    web.crawl(PORTAL + "tb/")
    assert web.documents().keys() == {*inside, *outside}


def test_stay_keeps_to_a_folder_that_was_typed_without_its_slash(web):
    web.pages = {PORTAL: index([], "chinese"), PORTAL + "dolma": redirect("/dolma/", 301)}
    wanted = web.add_site(PORTAL + "dolma/", links=["/tashi/"])
    web.add_site(PORTAL + "tashi/")
    for _ in range(2):
        web.crawl(PORTAL + "dolma", stay=True)
        assert web.documents().keys() == set(wanted)


def test_stay_follows_a_seed_that_has_moved_and_widens_to_its_site(web):
    web.pages[A] = redirect(B + "news/1.html")
    web.pages[B + "news/1.html"] = article("moved")
    wanted = web.add_site(B)
    web.crawl(A, stay=True, max_pages=3)
    web.crawl(A, stay=True)
    assert web.documents().keys() == {*wanted, B + "news/1.html"}


def test_a_later_crawl_for_another_language_gets_its_pages(web):
    tibetan = web.add_site(A, links=[B])
    mongolian = web.add_site(B, voice="menksoft")
    web.crawl(A, languages=["bo"])
    assert web.documents().keys() == set(tibetan)
    web.crawl(A, languages=["mn"])
    assert web.documents().keys() == {*tibetan, *mongolian}


def subject_site(web):
    by_subject = {}
    web.pages[A] = index([(f"/s{n}/", "") for n in range(3)])
    for number, subject in enumerate(("politics", "religion", "education")):
        by_subject[subject] = [f"{A}show?id={number}{n}" for n in range(10)]
        web.pages[f"{A}s{number}/"] = index([(url, headline(url, subject=subject)) for url in by_subject[subject]])
        web.pages |= {url: article(url, subject=subject) for url in by_subject[subject]}
    return by_subject


def test_a_topic_crawl_goes_for_its_subject(web):
    by_subject = subject_site(web)
    web.crawl(A, topics=["Education"], max_pages=16)
    assert len(web.documents()) >= 9
    assert web.documents().keys() <= set(by_subject["education"])


def test_a_later_crawl_for_another_subject_still_gets_its_pages(web):
    by_subject = subject_site(web)
    web.crawl(A, topics=["education"])
    assert web.fate(by_subject["religion"][0]).reason == "other-subject"
    web.crawl(A, topics=["religion"])
    assert web.documents(topics=("religion",)).keys() == set(by_subject["religion"])
    assert web.documents().keys().isdisjoint(by_subject["politics"])


def test_an_unknown_subject_is_named(web):
    with pytest.raises(InkherdError, match=r'Unknown subject "sport".*education'):
        web.crawl(A, topics=["sport"])
