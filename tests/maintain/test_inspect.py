import json

import pytest

from inkherd.errors import InkherdError
from inkherd.maintain.inspection import inspect
from inkherd.model import MAX_BODY_BYTES
from inkherd.net import Network
from tests.support.stored import run
from tests.support.web import article, body_of, index, robots

A = "http://a.test/"


def files(folder, *pages):
    paths = [folder / f"{number} 页.html" for number in range(len(pages))]
    for path, page in zip(paths, pages, strict=True):
        path.write_text(page, "utf-8")
    return paths


def test_one_line_a_file_in_order_wanted_or_not(tmp_path):
    paths = files(tmp_path, article(1), article(2, "chinese"), "", article(3, "menksoft"))
    records = list(map(json.loads, run("inspect", "--format", "jsonl", *paths).stdout.splitlines()))
    assert [(record["language"], record["reason"]) for record in records] == [
        ("bo", None),
        (None, "other-language"),
        (None, "other-language"),
        ("mn-Mong", None),
    ]
    assert records[0]["text"].split("\n") == body_of(1)
    assert records[3]["original_text"].split("\n") == body_of(3, "menksoft")


def test_a_person_is_told_why_a_page_gives_no_document(tmp_path):
    said = run("inspect", "--lang", "bo", *files(tmp_path, article(1, "mongolian"), index([]))).stdout
    assert "other-language: it is in another language" in said
    assert "no-main-text: it is a home or list page" in said


def test_a_url_is_fetched_if_robots_txt_allows_it(web):
    web.pages |= {A: article(1), A + "robots.txt": robots("User-agent: *\nDisallow: /x")}
    found = inspect([A, A + "x"], network=Network(proxy=web.url))
    assert next(found).page.text.split("\n") == body_of(1)
    with pytest.raises(InkherdError, match=r"robots\.txt forbids it"):
        next(found)
    assert web.fetched == [A]


def test_a_mistyped_file_name_is_not_sent_to_the_network(web):
    with pytest.raises(InkherdError, match="There is no file"):
        list(inspect(["notes.test"], network=Network(proxy=web.url)))
    assert not web.log


def test_a_folder_and_a_huge_file_are_refused(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(MAX_BODY_BYTES + 1)
    for path, message in ((tmp_path, "Cannot read"), (tmp_path / "huge", "larger than a page may be")):
        with pytest.raises(InkherdError, match=message):
            list(inspect([path]))
