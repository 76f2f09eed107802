import os

from inkherd.demo.web import SITES
from inkherd.store import Collection
from tests.support.web import inkherd


def test_the_demo_finds_every_site_in_our_languages_and_no_decoy(tmp_path):
    done = inkherd("demo", "-c", tmp_path / "demo", "--no-serve")
    assert done.returncode == 0, done.stderr
    with Collection.open(tmp_path / "demo") as collection:
        found = {site.url for site in collection.corpus.sites()}
    assert found == {site.root for site in SITES if site.voice not in ("chinese", "dzongkha")}
    assert all(root in done.stdout for root in found)
    assert done.stderr.count("Showing 1 to 2") == 2


def test_the_demo_leaves_nothing_behind(tmp_path):
    assert inkherd("demo", cwd=tmp_path, env=os.environ | {"TMPDIR": str(tmp_path)}, input="").returncode == 0
    assert not list(tmp_path.iterdir())


def test_the_demo_keeps_out_of_a_real_collection(web):
    wanted = web.add_site("http://a.test/")
    web.crawl("a.test")
    done = inkherd("demo", "-c", web.folder)
    assert (done.returncode, "name a new folder" in done.stderr) == (1, True)
    assert list(web.documents()) == wanted
