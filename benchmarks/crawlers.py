"""One job for each crawler, for crawl.py to time: python benchmarks/crawlers.py NAME PROXY OUTPUT SEED...

Each obeys robots.txt, fetches the seeds' sites with no delay, and writes their main texts as JSON Lines.
"""

import asyncio
import json
import os
import sys
from pathlib import Path


def with_library(proxy: str, output: Path, seeds: list[str]) -> None:
    from inkherd.crawl import Limits, crawl
    from inkherd.export import export
    from inkherd.net import Network
    from inkherd.store import Collection

    with Collection.open("collection", write=True) as collection:
        crawl(collection, seeds, network=Network(proxy=proxy), limits=Limits(delay=0))
        export(collection, output)


def with_scrapy(proxy: str, output: Path, seeds: list[str]) -> None:
    import scrapy
    import trafilatura
    from scrapy.crawler import CrawlerProcess

    class Spider(scrapy.Spider):
        name, start_urls = "texts", seeds

        def parse(self, response):
            if text := trafilatura.extract(response.text, fast=True):
                yield {"url": response.url, "text": text}
            yield from response.follow_all(css="a[href]")

    os.environ.update(http_proxy=proxy, no_proxy="")
    settings = {
        "FEEDS": {output: {"format": "jsonlines", "encoding": "utf-8"}},
        "ROBOTSTXT_OBEY": True,
        "DOWNLOAD_DELAY": 0,
        "COOKIES_ENABLED": False,
        "LOG_LEVEL": "ERROR",
        "TELNETCONSOLE_ENABLED": False,
        "REMOTE_CONTROL_ENABLED": False,
    }
    process = CrawlerProcess(settings)
    process.crawl(Spider)
    process.start()


def with_crawlee(proxy: str, output: Path, seeds: list[str]) -> None:
    """At its quickest: everything in memory, and paragraphs by a selector instead of finding the main text."""
    from crawlee.crawlers import ParselCrawler
    from crawlee.http_clients import ImpitHttpClient
    from crawlee.storage_clients import MemoryStorageClient

    async def handle(context) -> None:
        if text := "\n".join(context.selector.css("article p::text").getall()):
            lines.write(json.dumps({"url": context.request.url, "text": text}, ensure_ascii=False) + "\n")
        await context.enqueue_links()

    crawler = ParselCrawler(
        request_handler=handle,
        http_client=ImpitHttpClient(proxy=proxy),  # With a ProxyConfiguration, robots.txt would bypass the proxy.
        storage_client=MemoryStorageClient(),
        respect_robots_txt_file=True,
        configure_logging=False,
    )
    with output.open("w", encoding="utf-8") as lines:
        asyncio.run(crawler.run(seeds))


if __name__ == "__main__":
    name, proxy, output, *seeds = sys.argv[1:]
    {"library": with_library, "scrapy": with_scrapy, "crawlee": with_crawlee}[name](proxy, Path(output), seeds)
