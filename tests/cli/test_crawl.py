"""What `crawl` tells someone who is not getting what they meant."""

from inkherd.demo.server import Reply
from tests.support.stored import run

A = "http://a.test/"


def crawl(web, *words):
    return run("crawl", "-c", str(web.folder), "--proxy", web.url, "--delay", "0", *words).stderr


def test_a_seed_that_gave_nothing_is_explained_on_every_run(web):
    web.pages[A] = Reply(status=404)
    assert f"{A}: It was not kept, as the server answered 404" in crawl(web, "a.test")
    again = crawl(web, "a.test")
    assert "404" in again
    assert "--refresh" in again


def test_a_finished_crawl_points_to_refresh_and_blames_no_seed(web):
    web.add_site(A)
    assert "--refresh" not in crawl(web, A)
    again = crawl(web, A)
    assert "--refresh" in again
    assert A not in again


def test_options_that_were_left_out_since_the_last_crawl_are_named(web):
    web.add_site(A)
    crawl(web, A, "--lang", "bo", "--topic", "education", "--stay")
    assert "had --topic education --stay, and" in crawl(web, "--refresh", "--lang", "BO")
    assert "The last crawl had" not in crawl(web, "--lang", "bo")


def test_suggested_commands_can_be_pasted(web):
    web.folder = web.folder.with_name("我的 文集")
    web.add_site(A)
    assert f'`inkherd sites -c "{web.folder}"`' in crawl(web, A)
