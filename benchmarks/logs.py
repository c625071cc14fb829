"""Times `agentready logs` beside DuckDB and GoAccess on a generated access log.

    pip install duckdb; apt-get install goaccess; cargo build --release
    python benchmarks/logs.py

With --write FILE it only writes the log, and needs nothing but Python.
"""

import argparse
import importlib.util
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import accumulate, islice
from pathlib import Path

PAGES = 50_000
PRODUCTS = 5_000
VISITORS = 200_000
DAYS = 30
GOACCESS_LINES = 300_000

# Each bot's share of bot traffic.
BOTS = {
    "GPTBot": 18, "ClaudeBot": 12, "Meta-ExternalAgent": 9, "Amazonbot": 6, "Bytespider": 5, "CCBot": 2,
    "GoogleOther": 2, "OAI-SearchBot": 5, "PerplexityBot": 3, "Claude-SearchBot": 1, "ChatGPT-User": 6,
    "Claude-User": 1, "Perplexity-User": 1, "Googlebot": 12, "bingbot": 6, "Applebot": 2,
    "AhrefsBot": 5, "SemrushBot": 3, "UptimeRobot": 1,
}  # fmt: skip
ASSISTANTS = ["chatgpt.com"] * 6 + ["www.perplexity.ai", "claude.ai", "gemini.google.com"]
WEBKIT = "AppleWebKit/537.36 (KHTML, like Gecko)"

DUCKDB_JOB = r"""
import duckdb, sys, time
database = duckdb.connect(config={"threads": 1})
start = time.process_time()
database.execute('''
    SELECT regexp_extract(agent, ?, 0, 'i') AS bot, sum(requests) FROM (
        SELECT AGENT AS agent, count(*) AS requests FROM SOURCE GROUP BY 1)
    GROUP BY bot''', sys.argv[1:]).fetchall()
print(time.process_time() - start)
"""
DUCKDB_CSV = DUCKDB_JOB.replace("AGENT", "column9").replace(
    "SOURCE", """read_csv(?, delim = ' ', quote = '"', escape = '\\', header = false, all_varchar = true)"""
)
DUCKDB_JSON = DUCKDB_JOB.replace("AGENT", "http_user_agent").replace(
    "SOURCE", "read_json(?, format = 'newline_delimited', columns = {http_user_agent: 'VARCHAR'})"
)
CLOSED = ["admin", "cart", "orders", "checkout", "account", "search", "sort_by", "filter", "preview", "gifts_"]
# As many rules as a hosted shop has, most of them with wildcards.
ROBOTS = "User-agent: CCBot\nDisallow: /\n\nUser-agent: *\nDisallow: /products/gifts/item-1\n" + "".join(
    f"Disallow: /{word}\nDisallow: /*/{word}\nDisallow: /products/*{word}=\n"
    for word in CLOSED
)


def browser(rng: random.Random) -> str:
    major = rng.randint(120, 143)
    build = f"{major}.0.{6000 + major * 9}.{rng.randint(40, 200)}"
    android = f"Linux; Android {rng.randint(10, 16)}; SM-A{rng.randint(100, 560)}F"
    ios = f"{rng.randint(15, 18)}_{rng.randint(0, 7)}"
    iphone = f"(iPhone; CPU iPhone OS {ios} like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko)"
    forms = {
        f"(Windows NT 10.0; Win64; x64) {WEBKIT} Chrome/{major}.0.0.0 Safari/537.36": 30,
        f"(Macintosh; Intel Mac OS X 10.15; rv:{major}.0) Gecko/20100101 Firefox/{major}.0": 8,
        f"(Linux; Android 10; K) {WEBKIT} Chrome/{major}.0.0.0 Mobile Safari/537.36": 25,
        f"{iphone} Version/{ios.replace('_', '.')} Mobile/15E148 Safari/604.1": 27,
        f"({android}; wv) {WEBKIT} Version/4.0 Chrome/{build} Mobile Safari/537.36 [FB_IAB/FB4A;]": 7,
        f"{iphone} Mobile/15E148 Instagram {rng.randint(300, 400)}.0.0.{rng.randint(1, 40)}": 3,
    }
    return "Mozilla/5.0 " + rng.choices(list(forms), list(forms.values()))[0]


def page_paths(rng: random.Random) -> list[str]:
    return [f"/products/{rng.choice(['tea', 'pots', 'gifts'])}/item-{n}-loose-leaf" for n in range(PAGES)]


def requests(rng: random.Random) -> Iterator[tuple[str, str, str, str]]:
    """Client, target, referer and agent, without end. A fifth come from bots."""
    pages = page_paths(rng)
    popularity = list(accumulate(1 / (rank + 10) for rank in range(PAGES)))
    addresses = (".".join(str(rng.randint(11, 99)) for _ in range(4)) for _ in range(VISITORS))
    visitors = [(address, browser(rng)) for address in addresses]
    names = [name for name, share in BOTS.items() for _ in range(share)]
    while True:
        page, roll = rng.choices(pages, cum_weights=popularity)[0], rng.random()
        if rng.random() < 0.2:
            name = rng.choice(names)
            agent = f"Mozilla/5.0 {WEBKIT}; compatible; {name}/1.2; +https://bots.example/{name.lower()}"
            yield f"192.0.2.{rng.randint(1, 254)}", rng.choice(pages) if roll < 0.7 else page, "-", agent
            continue
        client, agent = rng.choice(visitors)
        if roll < 0.45:
            asset = f"/static/{rng.randint(1, 9000)}.{rng.choice(['jpg', 'webp', 'js', 'css'])}"
            yield client, asset, f"https://shop.example{page}", agent
        elif roll < 0.5:
            yield client, f"/api/cart?t={rng.getrandbits(40)}", f"https://shop.example{page}", agent
        elif roll < 0.504:
            yield client, page, f"https://{rng.choice(ASSISTANTS)}/", agent
        elif roll < 0.505:
            yield client, f"{page}?utm_source=chatgpt.com", "-", agent
        else:
            yield client, page, rng.choice(["-", "https://www.google.com/", "https://shop.example/"]), agent


def write_log(path: Path, lines: int, as_json: bool) -> None:
    rng = random.Random(4)
    start = datetime(2026, 5, 1, tzinfo=UTC).timestamp()
    statuses = [200] * 44 + [304, 304, 301, 403, 404, 500]
    with path.open("w") as log:
        for number, (client, target, referer, agent) in enumerate(islice(requests(rng), lines)):
            moment = time.gmtime(start + number * DAYS * 86_400 // lines)
            status, size = rng.choice(statuses), rng.getrandbits(16)
            if as_json:
                record = {"time": time.strftime("%Y-%m-%dT%H:%M:%S+00:00", moment), "remote_addr": client}
                record |= {"method": "GET", "request_uri": target, "http_referer": referer}
                print(json.dumps({**record, "http_user_agent": agent, "status": status, "bytes": size}), file=log)
            else:
                when, end = time.strftime("%d/%b/%Y:%H:%M:%S", moment), f'{status} {size} "{referer}" "{agent}"'
                log.write(f'{client} - - [{when} +0000] "GET {target} HTTP/1.1" {end}\n')


def write_site(folder: Path) -> list[str]:
    """Writes a robots.txt and an audit's lines, and returns the flags that name them."""
    checks = [{"id": f"store.check_{n}", "status": "passed", "message": "All is well. " * 8} for n in range(12)]
    with (folder / "pages.jsonl").open("w") as pages:
        for number, path in enumerate(page_paths(random.Random(4))[:PRODUCTS]):
            fault = [{"id": "store.price_match", "status": "failed"}] if number % 10 == 0 else []
            page = {"url": f"https://shop.example{path}", "status": 200, "role": "product"}
            print(json.dumps({**page, "product": {"name": "Tea"}, "checks": checks + fault}), file=pages)
    (folder / "robots.txt").write_text(ROBOTS)
    return ["--robots", str(folder / "robots.txt"), "--pages", str(folder / "pages.jsonl")]


@dataclass
class Run:
    cpu: float
    wall: float
    mebibytes: float
    output: bytes


def run(arguments: list[str]) -> Run:
    start = time.perf_counter()
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{arguments[0]} failed")
    return Run(usage.ru_utime + usage.ru_stime, time.perf_counter() - start, usage.ru_maxrss / 1024, output)


def show(name: str, lines: int, runs: list[Run]) -> float:
    cpu, wall = min(each.cpu for each in runs), min(each.wall for each in runs)
    memory = max(each.mebibytes for each in runs)
    print(f"| {name} | {lines:,} | {cpu:.2f} | {wall:.2f} | {lines / cpu:,.0f} | {memory:.0f} |")
    return cpu


def compare(command: str, log: Path, lines: int, rounds: int, folder: Path, as_json: bool) -> None:
    for name in ("gptbot", "anthropic", "oai-searchbot", "chatgpt-user", "googlebot", "bingbot"):
        (folder / f"{name}.json").write_text(json.dumps({"prefixes": [{"ipv4Prefix": "192.0.2.0/25"}]}))
    ours = [command, "logs", str(log), "--ranges", str(folder), "--format", "json"]
    jobs = {"agentready, one thread": [*ours, "--jobs", "1"], "agentready, two threads": [*ours, "--jobs", "2"]}
    jobs["agentready, one thread, joined"] = [*ours, "--jobs", "1", *write_site(folder)]
    if importlib.util.find_spec("duckdb"):
        query = DUCKDB_JSON if as_json else DUCKDB_CSV
        jobs["DuckDB, one thread"] = [sys.executable, "-c", query, "|".join(BOTS), str(log)]
    # The programs take turns, so that a busy moment costs them alike.
    turns = [{name: run(arguments) for name, arguments in jobs.items()} for _ in range(rounds)]
    assert json.loads(turns[0]["agentready, one thread"].output)["lines"]["parsed"] == lines

    print("| Program | Lines | CPU s | Wall s | Lines a CPU second | Peak MiB |\n|---|---|---|---|---|---|")
    cpu = {}
    for name in jobs:
        runs = [turn[name] for turn in turns]
        if name.startswith("DuckDB"):
            # Only the query counts, not starting Python.
            runs = [Run(float(each.output.split()[-1]), each.wall, each.mebibytes, b"") for each in runs]
        cpu[name] = show(name, lines, runs)
    if shutil.which("goaccess") and not as_json:
        part = folder / "part.log"
        with log.open() as whole, part.open("w") as start:
            start.writelines(islice(whole, GOACCESS_LINES))
        job = ["goaccess", str(part), "--log-format=COMBINED", "--no-progress", "-o", "json"]
        show("GoAccess", min(lines, GOACCESS_LINES), [run(job)])
    alone = cpu["agentready, one thread"]
    one, two = (min(turn[name].wall for turn in turns) for name in list(jobs)[:2])
    print(f"\nTwo threads are {one / two:.2f} times as fast as one, on an idle machine.")
    print(f"The join adds {cpu['agentready, one thread, joined'] / alone - 1:.0%} of CPU.")
    if "DuckDB, one thread" in cpu:
        print(f"One thread is {cpu['DuckDB, one thread'] / alone:.2f} times as fast as DuckDB.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--agentready", default="target/release/agentready")
    parser.add_argument("--lines", type=int, default=3_000_000)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--log", type=Path, help="time this log, written earlier with the same --lines")
    parser.add_argument("--json", action="store_true", help="JSON lines in place of the combined format")
    parser.add_argument("--write", type=Path, metavar="FILE")
    options = parser.parse_args()
    if options.write:
        write_log(options.write, options.lines, options.json)
        return
    with tempfile.TemporaryDirectory() as folder:
        log = options.log or Path(folder) / "access.log"
        if not options.log:
            # In a process of its own, because a child's peak memory starts from its parent's.
            run([sys.executable, __file__, *sys.argv[1:], "--write", str(log)])
        compare(options.agentready, log, options.lines, options.rounds, Path(folder), options.json)


if __name__ == "__main__":
    main()
