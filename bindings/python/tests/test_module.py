import json
import pickle
import subprocess
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import agentready_kit as kit
import pytest
from conftest import COMMAND

LOG = b'192.0.2.1 - - [01/May/2026:10:00:00 +0000] "GET /a HTTP/1.1" 200 5 "-" "Mozilla/5.0 (GPTBot/1.2)"\n'


def product(name, marked, shown):
    markup = {"@type": "Product", "name": name, "offers": {"price": marked, "priceCurrency": "EUR"}}
    return (
        f'<meta charset="windows-1252"><script type="application/ld+json">{json.dumps(markup)}</script>'
        f'<h1>{name}</h1><p class="price">€{shown}</p><button>Add to cart</button>'
    )


def test_a_page_gives_a_decimal_price_from_bytes_or_text():
    html = product("Théière", "19.50", "19.50")
    for given in (html, html.encode("windows-1252")):
        page = kit.read_page(given, url="https://shop.example/pot")
        assert (page.product.price, page.visible.name) == (Decimal("19.50"), "Théière")
        assert page.check("store.price_match").status == "passed"
    assert kit.read_page(b"<h1>About us</h1>").product is None


def test_our_client_and_the_callers_give_the_same_scan(shop):
    class NoRedirects(urllib.request.HTTPRedirectHandler):
        def redirect_request(self, *_):
            return None

    client = urllib.request.build_opener(NoRedirects, urllib.request.ProxyHandler({}))
    scan = kit.Scan(shop)
    for request in scan:
        try:
            response = client.open(urllib.request.Request(request.url, headers=request.headers))
        except urllib.error.HTTPError as error:
            response = error
        scan.respond(request, response.status, response.read(), response.headers)
    report = scan.finish()
    assert report == kit.scan(shop, delay=0)
    assert (report.score, report.blockers) == (59, ["store.price_match"])
    assert kit.score(report.checks).score == 59


def test_audits_merge_across_threads_and_pickles():
    def audit_of(number):
        audit = kit.Audit()
        html = product(f"Mug {number}", "12.00", "14.00" if number == 3 else "12.00")
        audit.add(f"https://shop.example/mug-{number}", html)
        return pickle.loads(pickle.dumps(audit))

    total = kit.Audit()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: total.merge(audit_of(number)), range(8)))
    [site] = total.report().sites
    assert site.pages.products == 8
    assert [(one.check, one.urls) for one in site.findings if one.blocker] == [
        ("store.price_match", ["https://shop.example/mug-3"])
    ]
    assert {page.product.price for page in total.pages()} == {Decimal(12), Decimal(14)}


def test_results_are_scored():
    results = {"access.robots_agents": "passed", "store.offer": 0.5, "store.price_match": 0}
    card = kit.score(results)
    assert (card.blockers, card.check("store.offer").credit) == (["store.price_match"], 0.5)


def test_a_bot_is_identified_and_a_log_is_counted_once(tmp_path):
    assert kit.identify_bot("Mozilla/5.0 (compatible; GPTBot/1.2)").company == "OpenAI"
    (tmp_path / "access.log").write_bytes(LOG)
    tally = pickle.loads(pickle.dumps(kit.tally_log(tmp_path / "access.log")))
    tally.merge(kit.tally_log(LOG.replace(b"May", b"Jun")))
    tally.add(LOG)
    traffic = tally.report()
    assert (traffic.bots[0].name, traffic.ai_requests, traffic.daily[0].date.month) == ("GPTBot", 2, 5)
    tally.add(LOG + LOG.replace(b"May", b"Jul"))
    assert tally.report().ai_requests == 3


def test_bad_input_raises(shop, tmp_path):
    for call, cause in [
        (lambda: kit.read_page(b"", url="ftp://x"), "not a web address"),
        (lambda: kit.score({"store.price_mach": "passed"}), "store.price_mach"),
        (lambda: kit.scan(shop, public_only=True), "127.0.0.1"),
        (lambda: kit.tally_log(b"no log\n"), "log"),
        (lambda: kit.Audit("{}"), "audit"),
        (lambda: kit.score({"store.offer": float("nan")}), "from 0 to 1"),
        (lambda: kit.Audit().add(shop, b"\x1f\x8b\x08", headers={"Content-Type": "text/html"}), "gzip"),
    ]:
        with pytest.raises(kit.Error, match=cause):
            call()
    with pytest.raises(FileNotFoundError, match="missing"):
        kit.tally_log(tmp_path / "missing.log")


def test_the_command_keeps_its_exit_status(shop):
    gate = subprocess.run(
        [*COMMAND, "scan", shop, "--delay", "0", "--min-score", "90"], capture_output=True, check=False
    )
    assert gate.returncode == 1 and b"Score 59" in gate.stdout
    assert subprocess.run([*COMMAND, "scan"], capture_output=True, check=False).returncode == 2
