import json
import subprocess
import sys
from pathlib import Path

from conftest import COMMAND

SPIDER = Path(__file__).parents[3] / "examples/scrapy-audit/shop_spider.py"


def test_the_spider_finds_what_the_command_finds(shop, tmp_path):
    settings = ["-s", "DOWNLOAD_DELAY=0", "-s", "LOG_LEVEL=ERROR"]
    crawl = [sys.executable, "-m", "scrapy", "runspider", SPIDER, "-a", f"url={shop}", *settings]
    printed = subprocess.run(crawl, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert "store.price_match" in printed

    def blockers(*source):
        audit = subprocess.run(
            [*COMMAND, "audit", *source, "--format", "json"], capture_output=True, check=True
        )
        [site] = json.loads(audit.stdout)["sites"]
        return site["pages"]["products"], [one["urls"] for one in site["findings"] if one["blocker"]]

    assert blockers(tmp_path / "audit-tally.json") == blockers(shop, "--delay", "0")
