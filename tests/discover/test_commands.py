import json
import re
from pathlib import Path

from inkherd import languages
from inkherd.crawl.seeds import seeds_in
from inkherd.languages.discovery import starter_sites
from tests.support.web import inkherd


def test_discover_reports_yields_and_problems(web, searxng):
    searxng.engines = {"google": web.add_site("http://a.test/"), "baidu": lambda _: "access denied \x1b[2J"}
    options = ("-c", web.folder, "--searxng", web.url, "--proxy", web.url, "--delay", 0, "--lang", "bo")
    done = inkherd("discover", *options, "--format", "jsonl")
    (row,) = map(json.loads, done.stdout.splitlines())
    assert row.items() >= {"source": "searxng:google", "encoding": "unicode", "new_hosts": 1}.items()
    assert "searxng:baidu: rested" in done.stderr
    assert "New sites: 1." in done.stderr
    assert "\x1b" not in done.stderr
    assert re.search(r"searxng:google +bo +unicode", inkherd("discover", *options).stdout)


def test_with_no_source_it_names_the_settings_file_and_makes_no_collection(web):
    done = inkherd("discover", "-c", web.folder, "--proxy", web.url)
    assert done.returncode == 1
    settings = Path(re.search(r'-v "(.+):/etc/searxng', done.stderr)[1])
    assert "formats: [html, json]" in settings.read_text("utf-8")
    assert not web.folder.exists()


def test_the_starter_list_can_be_given_back_as_seeds():
    listed = inkherd("seeds", "--lang", "mn").stdout
    assert "risky" in listed
    assert list(seeds_in(listed, "seeds.txt")) == starter_sites(languages.find("mn"))


def test_queries_are_printed_in_each_encoding():
    lines = inkherd("seeds", "--queries").stdout.splitlines()
    assert {"# Mongolian, menksoft", "\ue291\ue2b5", "ᠮᠣᠩᠭᠣᠯ", "བོད"} <= set(lines)
