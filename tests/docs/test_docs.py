"""The manual cannot drift: its examples run, its links lead somewhere, and its reference is the commands' own."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import command_reference
from tests.support.web import inkherd

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")])
INKHERD_LINE = re.compile(r"(?:^\$? ?|\| )inkherd ((?:[^|>#\n\\]|\\\n)*)", re.MULTILINE)


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page, *kinds):
    fence = rf"^```({'|'.join(kinds)})\n(.*?)^```$"
    return re.findall(fence, page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


@pytest.fixture(scope="module")
def demo_collection(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo") / "collection"
    assert inkherd("demo", "-c", folder, "--no-serve").returncode == 0
    return folder


@pytest.mark.skipif(not shutil.which("bash"), reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh", "python")], ids=name_of)
def test_examples_run(page, demo_collection, tmp_path):
    shutil.copytree(demo_collection, tmp_path / "collection")
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for kind, code in blocks(page, "sh", "python"):
        command = ["bash", "-ec", code] if kind == "sh" else [sys.executable, "-c", code]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, stdin=subprocess.DEVNULL, capture_output=True, check=False
        )
        assert done.returncode == 0, f"{code}\n{done.stderr.decode()}"


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")], ids=name_of)
def test_examples_that_need_the_internet_name_real_commands_and_options(page):
    helps = dict(re.findall(r"## inkherd ([a-z ]+)\n(.*?)```\n", command_reference.reference(), re.DOTALL))
    for line in INKHERD_LINE.findall("\n".join(code for _, code in blocks(page, "console"))):
        words = line.split()
        text = helps.get(" ".join(words[:2])) or helps[words[0]]
        assert not [word for word in words if word.startswith("--") and not re.search(rf"{word}\b", text)], line


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    for path, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if heading:
            titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]


def test_the_readme_lists_every_page():
    for readme in ROOT.glob("README*.md"):
        text = readme.read_text("utf-8")
        assert not [page.name for page in (ROOT / "docs").glob("*.md") if f"(docs/{page.name}" not in text]


def test_the_command_reference_is_current():
    assert command_reference.PATH.read_text("utf-8") == command_reference.reference(), "run `make docs`"
