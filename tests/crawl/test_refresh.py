from inkherd.demo.server import Reply
from tests.support.web import article, index

A = "http://a.test/"


def test_only_what_is_new_is_fetched(web):
    old = web.add_site(A)
    web.crawl(A)
    web.add_site(A, 5)
    web.log.clear()
    assert web.crawl(A).fetched == 0
    assert web.crawl(refresh=True).kept == 2
    assert web.fetched == [A, A + "3.html", A + "4.html"]
    assert len(web.documents()) == len(old) + 2


def test_requests_are_conditional(web):
    validators = {"ETag": '"v1"', "Last-Modified": "Mon, 04 Jan 2027 10:00:00 GMT"}
    web.pages[A] = lambda sent: (
        Reply(status=304) if "If-None-Match" in sent else Reply(index([]).encode(), 200, validators)
    )
    web.crawl(A)
    for _ in range(2):
        web.crawl(A, refresh=True)
        assert web.log[-1][2]["If-None-Match"] == '"v1"'
        assert web.log[-1][2]["If-Modified-Since"] == validators["Last-Modified"]
    assert len(web.fetched) == 3
    assert web.sites() == [A]


def test_lists_that_change_are_revisited_more_often(web):
    web.pages = {A: index(["/busy/", "/quiet/"]), A + "quiet/": index([])}
    for number in range(7):
        web.pages |= {A + "busy/": index([f"/{number}"]), f"{A}{number}": article(number)}
        web.crawl(A, refresh=True)
    assert (web.fetched.count(A + "busy/"), web.fetched.count(A + "quiet/")) == (7, 4)


def test_a_page_that_vanished_or_became_an_error_page_keeps_its_text(web, short_rests):
    web.pages[A] = article(1)
    web.crawl(A)
    before = web.documents()
    for later in (Reply(status=404), Reply(status=500), article("sorry"), index([], "chinese")):
        web.pages[A] = later
        assert web.crawl(A, refresh=True, network=None).kept == 0
        assert web.documents() == before
        assert web.sites() == [A]


def test_a_quiet_site_in_a_folder_is_asked_every_time(web):
    web.pages[A] = index([("/tb/", "藏文版")], "chinese")
    web.add_site(A + "tb/")
    for _ in range(5):
        web.crawl(A, refresh=True)
    wanted = web.add_site(A + "tb/", 5)
    web.crawl(refresh=True)
    assert web.documents().keys() == set(wanted)
