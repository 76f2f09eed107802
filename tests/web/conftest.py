import shutil
from contextlib import ExitStack

import pytest

from inkherd.demo.server import serving
from inkherd.demo.web import SEED, MadeUpWeb
from inkherd.model import Selection
from inkherd.search import Query, search
from inkherd.store import Collection
from inkherd.web import running
from tests.support.web import Web
from tests.web.visitor import Visitor, eventually


@pytest.fixture(scope="session")
def crawled(tmp_path_factory):
    """The made-up web, collected and indexed. Tests that write take `copy`."""
    web = Web(tmp_path_factory.mktemp("web") / "collection")
    with serving(MadeUpWeb().answer) as web.url:
        web.crawl(SEED)
    with Collection.open(web.folder) as collection:
        search(collection, Query(""))
    return web.folder


@pytest.fixture(scope="session")
def documents(crawled):
    with Collection.open(crawled) as collection:
        return {found.url: found for found in collection.corpus.documents(Selection(duplicates=True))}


@pytest.fixture
def copy(crawled, tmp_path):
    return shutil.copytree(crawled, tmp_path / "copy")


@pytest.fixture(scope="module")
def served(crawled, tmp_path_factory):
    with ExitStack() as servers:
        yield start(servers, shutil.copytree(crawled, tmp_path_factory.mktemp("served") / "collection")).address


@pytest.fixture
def visitor(served):
    return Visitor(served)


@pytest.fixture
def visit():
    """Serves a folder until the test ends, and gives a visitor."""
    with ExitStack() as servers:
        yield lambda folder, **options: start(servers, folder, **options)


def start(servers, folder, **options):
    visitor = Visitor(servers.enter_context(running(folder, port=0, **options)))
    eventually(lambda: visitor.get("/api/search").status != 503)
    return visitor
