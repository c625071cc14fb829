"""Times `agentready scan --sites` on many small shops that this script serves on loopback.

Usage: python3 benchmarks/sites.py target/release/agentready [SITES] [DELAY_MS] [JOBS]

Each shop has a loopback address of its own, which Linux provides and macOS does not.
"""

import asyncio
import json
import resource
import sys
import tempfile
import time
from pathlib import Path

FILLER = "".join(f"<p>Paragraph {n} on how each mug is thrown, glazed and fired.</p>" for n in range(800))
LINKS = "".join(f'<a href="/products/mug-{n}">Mug {n}</a>' for n in range(8))
POLICIES = "".join(f'<a href="/pages/{p}">{p}</a>' for p in ("shipping", "returns", "privacy", "terms"))


def page(path: str) -> str | None:
    if path == "/":
        main = f"<h1>Mug Works</h1>{LINKS}"
    elif path.startswith("/products/"):
        offer = {"@type": "Offer", "price": "14.00", "priceCurrency": "USD"}
        markup = json.dumps({"@type": "Product", "name": "Mug", "offers": offer})
        main = (
            f'<h1>Mug</h1><p class="price">$14.00</p><script type="application/ld+json">{markup}</script>'
            '<form action="/cart/add" method="post"><input type="hidden" name="id" value="1">'
            "<button>Add to cart</button></form>"
        )
    elif path.startswith("/pages/"):
        main = f"<h1>{path[7:]}</h1><p>Shipping costs $4. Return goods within 30 days.</p>"
    else:
        return None
    return f'<html lang="en"><title>Mug Works</title><main>{main}{FILLER}</main><footer>{POLICIES}</footer>'


async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    try:
        while True:
            body = page((await reader.readuntil(b"\r\n\r\n")).split()[1].decode())
            status, body = ("200 OK", body) if body else ("404 Not Found", "")
            head = f"HTTP/1.1 {status}\r\nContent-Type: text/html\r\nContent-Length: {len(body)}\r\n\r\n"
            writer.write((head + body).encode())
    except (asyncio.IncompleteReadError, ConnectionError):
        writer.close()


async def measure(binary: str, count: int, delay: int, jobs: int, folder: Path) -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    hosts = [f"127.1.{n // 250}.{n % 250 + 1}" for n in range(count)]
    servers = [await asyncio.start_server(answer, host, 0) for host in hosts]
    sites, results = folder / "sites.txt", folder / "results.jsonl"
    sites.write_text("".join("http://{}:{}/\n".format(*s.sockets[0].getsockname()) for s in servers))

    started = time.monotonic()
    flags = ["--sites", str(sites), "--output", str(results), "--delay", str(delay), "--jobs", str(jobs)]
    await (await asyncio.create_subprocess_exec(binary, "scan", *flags)).wait()
    seconds = time.monotonic() - started

    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    scored = sum(json.loads(line).get("score") is not None for line in results.read_text().splitlines())
    print(f"{scored} of {count} sites scored, {count / seconds:.1f} sites/s")
    print(f"{usage.ru_utime + usage.ru_stime:.1f} s of CPU, peak memory {usage.ru_maxrss / 1024:.0f} MiB")


if __name__ == "__main__":
    given = [int(number) for number in sys.argv[2:]]
    count, delay, jobs = given + [1000, 0, 32][len(given) :]
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(measure(sys.argv[1], count, delay, jobs, Path(scratch)))
