"""Compare the CPU time of `agentready page --jobs 1` with extruct's on the same saved pages.

Usage: python benchmarks/pages.py AGENTREADY_BINARY [DATA_FOLDER]    (needs `pip install extruct`)

Both read uncompressed pages. agentready is timed as a whole process, with reading the files, all
facts, all page checks and writing JSON. extruct is timed only while it extracts JSON-LD, Microdata
and Open Graph from bytes already in memory.
"""

import gzip
import importlib
import logging
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PAGE_SETS = ("products-zyte", "products-fathom", "pages-wcxb")
SYNTAXES = ["json-ld", "microdata", "opengraph"]
ROUNDS = 5


def time_extruct(pages: list[bytes]) -> float:
    """CPU seconds that extruct takes for the pages."""
    extract = importlib.import_module("extruct").extract
    start = time.process_time()
    for page in pages:
        extract(page, syntaxes=SYNTAXES, errors="ignore")
    return time.process_time() - start


def children_cpu() -> float:
    """CPU seconds of all finished child processes."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_agentready(binary: str, files: list[Path]) -> float:
    """CPU seconds that the command takes for the files, with every product check switched on."""
    start = children_cpu()
    command = [binary, "page", "--jobs", "1", "--role", "product", "--format", "json"]
    subprocess.run([*command, *map(str, files)], stdout=subprocess.DEVNULL, check=True)
    return children_cpu() - start


def compare(binary: str, folder: Path) -> str:
    """One table row: the best of several alternating rounds."""
    pages = [gzip.decompress(file.read_bytes()) for file in sorted(folder.glob("html/*.gz"))]
    if not pages:
        sys.exit(f"no pages in {folder}/html")
    with tempfile.TemporaryDirectory() as scratch:
        files = [Path(scratch, f"{number}.html") for number in range(len(pages))]
        for file, page in zip(files, pages, strict=True):
            file.write_bytes(page)
        rounds = [(time_agentready(binary, files), time_extruct(pages)) for _ in range(ROUNDS)]
    ours, theirs = (min(seconds) for seconds in zip(*rounds, strict=True))
    megabytes = sum(map(len, pages)) / 1e6
    cells = [f"{seconds:.2f} s, {megabytes / seconds:.0f} MB/s" for seconds in (ours, theirs)]
    size = f"{len(pages)}, {megabytes:.0f} MB"
    return f"| {folder.name} | {size} | {' | '.join(cells)} | {ours / theirs:.2f} |"


def main() -> None:
    """Print the comparison as a Markdown table."""
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    data = sys.argv[2] if len(sys.argv) > 2 else os.environ.get("AGENTREADY_DATA", "../shared/data")
    logging.disable()
    print("| Set | Pages | agentready | extruct | CPU ratio |\n|---|---|---|---|---|")
    for name in PAGE_SETS:
        print(compare(sys.argv[1], Path(data, name)), flush=True)


if __name__ == "__main__":
    main()
