"""Input at and past each stated limit, through the real command, with its memory and CPU time capped."""

import gzip
import sys
from itertools import repeat

import pytest

from inkherd.demo.server import Reply
from inkherd.model import MAX_BODY_BYTES
from tests.support.web import article, body_of, inkherd

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces a cap on memory.")
MEMORY_BYTES, CPU_SECONDS = 500 << 20, 30
A = "http://a.test/"


def cap():
    import resource

    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))


def hostile_pages():
    """By name: the reply, and the reason that it must leave."""
    line = body_of(1)[0]
    return {
        "past-body": (Reply(b"x" * (MAX_BODY_BYTES + 1)), "too-large"),
        "bomb": (Reply(gzip.compress(bytes(2 * MAX_BODY_BYTES), 1), headers={"Content-Encoding": "gzip"}), "too-large"),
        "nesting": (article(2, head="<div>" * 5000), "document"),
        "past-nesting": (article(2, head="<div>" * 100_000), "too-large"),
        "tags": (article(3, extra="<br>" * 300_000), "too-large"),
        "lines": (Reply(b"x\n" * 1_100_000, headers={"Content-Type": "text/plain"}), "too-large"),
        "links": (article(4, links=[f"http://b.test/{number}" for number in range(40_000)]), "document"),
        "long-link": (article(5, links=["/" + "%41" * 1_000_000]), "document"),
        "long-line": (article(6, extra=f"<p>{line * (4_000_000 // len(line.encode()))}</p>"), "document"),
    }


def test_pages_at_and_past_the_limits(web):
    pages = hostile_pages()
    web.pages |= {A + name: reply for name, (reply, _) in pages.items()}
    seeds = [A + name for name in pages]
    result = inkherd(
        "crawl", "-c", web.folder, "--proxy", web.url, "--delay", 0, "--stay", "--workers", 1, *seeds, preexec_fn=cap
    )
    assert result.returncode == 0
    assert inkherd("status", "-c", web.folder, preexec_fn=cap).returncode == 0
    assert {name: web.fate(A + name).reason for name in pages} == {name: why for name, (_, why) in pages.items()}


def test_many_endless_bodies_at_once(web):
    seeds = [f"http://s{number}.test/" for number in range(48)]
    web.pages |= dict.fromkeys(seeds, Reply(repeat(b"x" * (1 << 18))))
    assert inkherd("crawl", "-c", web.folder, "--proxy", web.url, "--delay", 0, *seeds, preexec_fn=cap).returncode == 0
    assert {web.fate(url).reason for url in seeds} == {"too-large"}


@pytest.mark.parametrize(("size", "message"), [(20 << 20, "too long to be a seed"), (1 << 30, "is larger than")])
def test_a_seed_list_past_the_limits(web, tmp_path, size, message):
    with (seeds := tmp_path / "seeds.txt").open("wb") as file:
        file.truncate(size)
    result = inkherd("crawl", "-c", web.folder, "--proxy", web.url, "--seeds", seeds, preexec_fn=cap)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert message in result.stderr
