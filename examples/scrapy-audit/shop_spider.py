"""Audits whatever a Scrapy spider fetches, with no request of its own.

    pip install scrapy path/to/agentready/bindings/python
    scrapy runspider shop_spider.py -a url=https://shop.example/
    agentready audit audit-tally.json --format html -o audit.html

To audit your own spider, copy `AuditExtension` and add it to the `EXTENSIONS` setting.
"""

from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from urllib.parse import urlsplit

from agentready_kit import Audit
from scrapy import Request, Spider, signals
from scrapy.crawler import Crawler
from scrapy.http import HtmlResponse, Response
from scrapy.linkextractors import LinkExtractor


class AuditExtension:
    """Hands each response to an audit, and reports when the spider closes."""

    def __init__(self, crawler: Crawler) -> None:
        self.audit = Audit()
        self.tally = Path(crawler.settings.get("AUDIT_TALLY", "audit-tally.json"))
        # This signal comes after decompression, and for robots.txt too.
        crawler.signals.connect(self.add, signals.response_received)
        crawler.signals.connect(self.report, signals.spider_closed)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> "AuditExtension":
        return cls(crawler)

    def add(self, response: Response, request: Request) -> None:
        headers = [(name, value) for name in response.headers for value in response.headers.getlist(name)]
        self.audit.add(response.url, response.body, status=response.status, headers=headers)
        for moved in request.meta.get("redirect_urls", []):
            if moved != response.url:
                self.audit.add(moved, b"", status=302, headers={"Location": response.url})

    def report(self) -> None:
        self.tally.write_text(self.audit.to_json(), encoding="utf-8")
        for site in self.audit.report().sites:
            print(f"{site.origin}: score {site.report.score}, {site.pages.products} products")
            for finding in site.findings:
                print(f"  {finding.check} ({finding.reason}) on {finding.count}: {finding.examples[:3]}")


class ShopSpider(Spider):
    """Follows a site's plain links."""

    name = "shop"
    url: str
    custom_settings = {"EXTENSIONS": {AuditExtension: 0}, "ROBOTSTXT_OBEY": True, "DOWNLOAD_DELAY": 0.25}  # noqa: RUF012

    async def start(self) -> AsyncIterator[Request]:
        yield Request(self.url)

    def parse(self, response: Response, **_: object) -> Iterator[Request]:
        # A link with a query can be a filter without end, and some links change a cart.
        links = LinkExtractor(
            allow_domains=urlsplit(self.url).netloc, deny=r"\?|cart|basket|checkout|log-?out"
        )
        if isinstance(response, HtmlResponse):
            yield from response.follow_all(links.extract_links(response))
