import pytest

from tests.discover.engines import Searxng


@pytest.fixture
def searxng(web):
    return Searxng(web)
