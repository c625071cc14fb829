"""Compare `agentready feed --no-pages` with lxml's `iterparse` on the same Google RSS feed.

Usage: python benchmarks/feeds.py AGENTREADY_BINARY [ITEMS]    (needs `pip install lxml`)

agentready reads and validates every item, and writes its JSON report. lxml only walks the `item`
elements and frees them. Each runs as a process of its own. Half of the items are variants, and
one in ten has a fault, so that the report lists as many findings as it ever does.
"""

import importlib
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROUNDS = 3
DESCRIPTION = "Thrown by hand from stoneware &amp; glazed twice. Safe in the dishwasher. " * 3


def gtin(number: int) -> str:
    """Thirteen digits with the right check digit."""
    digits = f"400{number:09}"
    total = sum(map(int, digits[::2])) + 3 * sum(map(int, digits[1::2]))
    return f"{digits}{-total % 10}"


def item(number: int) -> str:
    """One item, as a shop system would export it."""
    fields = {
        "id": f"sku-{number}",
        "title": f"Stoneware mug {number}",
        "description": DESCRIPTION,
        "link": f"https://shop.example/products/mug-{number // 4}?variant={number}",
        "image_link": f"https://cdn.shop.example/images/mug-{number}.jpg",
        "price": f"{20 + number % 80}.90 EUR",
        "availability": "in_stock",
        "brand": "Fernwood",
        "gtin": gtin(number) if number % 10 else "12345",
        "shipping": "<g:country>DE</g:country><g:price>4.95 EUR</g:price>",
    }
    if number % 8 < 4:
        fields |= {"item_group_id": f"mug-{number // 4}", "size": str(number % 4)}
    if number % 5 == 0:
        dates = "2027-02-01T00:00+0100/2027-02-28T23:59+0100"
        fields |= {"sale_price": "14.90 EUR", "sale_price_effective_date": dates}
    elements = "".join(f"<g:{name}>{value}</g:{name}>" for name, value in fields.items())
    return f"<item>{elements}</item>\n"


def write_feed(path: Path, items: int) -> None:
    """Write the feed."""
    with path.open("w", encoding="utf-8") as file:
        file.write('<rss version="2.0" xmlns:g="http://base.google.com/ns/1.0"><channel>\n')
        file.writelines(map(item, range(items)))
        file.write("</channel></rss>\n")


def walk(path: str) -> None:
    """Visit each item with lxml, in constant memory."""
    for _, element in importlib.import_module("lxml.etree").iterparse(path, tag="item"):
        element.clear()
        while element.getprevious() is not None:
            del element.getparent()[0]


def measure(command: list[str]) -> tuple[float, float]:
    """CPU seconds and peak MiB of one process."""
    _, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
    if status != 0:
        sys.exit(f"{command[0]} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    """Print the best of several alternating rounds as a Markdown table."""
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    if sys.argv[1] == "--walk":
        walk(sys.argv[2])
        return
    items = int(sys.argv[2]) if len(sys.argv) > 2 else 1_000_000
    with tempfile.TemporaryDirectory() as scratch:
        feed, report = Path(scratch, "feed.xml"), Path(scratch, "report.json")
        write_feed(feed, items)
        ours = [sys.argv[1], "feed", str(feed), "--no-pages", "--format", "json", "-o", str(report)]
        theirs = [sys.executable, __file__, "--walk", str(feed)]
        rounds = [(measure(ours), measure(theirs)) for _ in range(ROUNDS)]
        read = json.loads(report.read_bytes())["items"]["total"]
        print(f"{read} items, {feed.stat().st_size / 1e6:.0f} MB\n")
    print("| Program | CPU time | Peak memory |\n|---|---|---|")
    for name, runs in zip(("agentready", "lxml"), zip(*rounds, strict=True), strict=True):
        seconds, mebibytes = min(runs)
        print(f"| {name} | {seconds:.1f} s | {mebibytes:.0f} MiB |")


if __name__ == "__main__":
    main()
