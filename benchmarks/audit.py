"""Measure `agentready audit` against other tools and against itself, as ratios within one run.

Usage: python benchmarks/audit.py AGENTREADY_BINARY [warc] [threads] [live] [scale]
(needs `pip install fastwarc extruct advertools`, and the saved pages in $AGENTREADY_DATA)
"""

import gzip
import importlib
import logging
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from shop import Shop, serve, write_warc

PAGE_SETS = ("products-zyte", "products-fathom")
COPIES = 4
ROUNDS = 3
LIVE_PRODUCTS = 2000
# By default advertools takes the port for a part of the domain, and then finds every address to be off the site.
ADVERTOOLS = """
import sys, advertools
output, *urls = sys.argv[1:]
settings = {"LOG_LEVEL": "ERROR", "TELNETCONSOLE_ENABLED": False, "REMOTE_CONTROL_ENABLED": False}
advertools.crawl(urls, output, len(urls) > 1, allowed_domains=["127.0.0.1"], custom_settings=settings)
"""


class Cost(NamedTuple):
    cpu: float
    wall: float
    mebibytes: float


def measure(*command: str | Path) -> Cost:
    """What a process and the children that it waited for have used."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{command[0]} failed")
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - start, usage.ru_maxrss / 1024)


def real_pages(scratch: Path) -> Path:
    """Real product pages, a few times over, as one shop's archive."""
    data = Path(os.environ.get("AGENTREADY_DATA", "../shared/data"))
    files = [file for name in PAGE_SETS for file in sorted(data.glob(f"{name}/html/*.gz"))]
    if not files:
        sys.exit(f"no pages in {data}")
    archive = scratch / "real.warc.gz"
    if not archive.exists():
        pages = (("text/html", gzip.decompress(file.read_bytes())) for file in files * COPIES)
        write_warc(archive, ((f"https://shop.example/products/{n}", page) for n, page in enumerate(pages)))
    return archive


def fastwarc_and_extruct(archive: Path) -> float:
    """CPU seconds to take each page out and extract its JSON-LD, Microdata and Open Graph."""
    records = importlib.import_module("fastwarc.warc").ArchiveIterator
    extract = importlib.import_module("extruct").extract
    start = time.process_time()
    with archive.open("rb") as file:
        for record in records(file):
            extract(record.reader.read(), syntaxes=["json-ld", "microdata", "opengraph"], errors="ignore")
    return time.process_time() - start


def warc(binary: str, scratch: Path) -> str:
    archive = real_pages(scratch)
    rounds = [
        (measure(binary, "audit", archive, "--jobs", "1").cpu, fastwarc_and_extruct(archive))
        for _ in range(ROUNDS)
    ]
    ours, theirs = (min(seconds) for seconds in zip(*rounds, strict=True))
    return f"{ours:.2f} s of CPU against {theirs:.2f} s for FastWARC and extruct: {theirs / ours:.1f} times"


def threads(binary: str, scratch: Path) -> str:
    """Only an idle machine gives a fair figure."""
    command = [binary, "audit", str(real_pages(scratch)), "--jobs"]
    one, two = (min(measure(*command, jobs).wall for _ in range(ROUNDS)) for jobs in "12")
    return f"{two:.2f} s on two threads against {one:.2f} s on one: {one / two:.2f} times"


def advertools(urls: list[str], output: Path) -> float:
    """CPU seconds for a crawl. It follows links only when it is given several addresses."""
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return measure(sys.executable, "-c", ADVERTOOLS, output, *urls).cpu


def live(binary: str, scratch: Path) -> str:
    """Both crawl pages of 30 KB. advertools is given every product's address, and its start-up is not counted."""
    server, shop = serve(LIVE_PRODUCTS, paragraphs=300)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    pages, crawled = scratch / "pages.jsonl", scratch / "crawl.jl"
    ours = measure(binary, "audit", shop.origin, "--delay", "0", "--pages", pages).cpu
    urls = [shop.origin + path for path in shop.paths() if "." not in path]
    theirs = advertools(urls, crawled) - advertools(urls[:1], scratch / "start-up.jl")
    server.shutdown()
    own, other = (len(file.read_bytes().splitlines()) for file in (pages, crawled))
    if min(own, other) < LIVE_PRODUCTS:
        sys.exit(f"of {LIVE_PRODUCTS} products, agentready read {own} pages and advertools {other}")
    rates = f"{own / ours:.0f} pages a CPU second against {other / theirs:.0f} for advertools"
    return f"{rates}: {own / ours / (other / theirs):.1f} times"


def scale(binary: str, scratch: Path) -> str:
    results = []
    for products in (10_000, 100_000):
        archive = scratch / "made-up.warc.gz"
        write_warc(archive, Shop("https://shop.example", products).answers())
        cost = measure(binary, "audit", archive, "--format", "json")
        results.append(f"{products:,} products in {cost.cpu:.1f} s of CPU and {cost.mebibytes:.0f} MiB")
    return "; ".join(results)


def main() -> None:
    trials: dict[str, Callable[[str, Path], str]] = {t.__name__: t for t in (scale, warc, threads, live)}
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(trials):
        sys.exit(__doc__)
    logging.disable()
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[2:] or trials:
            print(f"{name}: {trials[name](sys.argv[1], Path(scratch))}", flush=True)


if __name__ == "__main__":
    main()
