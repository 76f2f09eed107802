import signal

import pytest
from hypothesis import HealthCheck, settings

from inkherd.demo.server import serving
from tests.support.web import Web

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.register_profile(
    "fuzz", database=None, deadline=None, max_examples=5000, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl-C, and the commands that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def web(tmp_path):
    made = Web(tmp_path / "collection")
    with serving(made.answer) as made.url:
        yield made


@pytest.fixture
def short_rests(monkeypatch):
    monkeypatch.setattr("inkherd.crawl.politeness.FIRST_REST", 0.02)
    monkeypatch.setattr("inkherd.crawl.crawler.OUTAGE_PAUSE", 0.05)
