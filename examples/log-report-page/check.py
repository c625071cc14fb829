"""Opens the built page in Chromium, gives it a log, and compares its report with the command's.

Usage: check.py AGENTREADY LOG [SCREENSHOT_FOLDER]. Needs `pip install playwright`, and chromium on the PATH.
"""

import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

MARKUP_LINE = b'192.0.2.1 - - [01/May/2026:10:00:00 +0000] "GET /<b>x</b> HTTP/1.1" 200 5 "-" "GPTBot"\n'
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    window.dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
}"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


def saved(page: Page, form: str) -> str:
    with page.expect_download() as download:
        page.get_by_role("link", name=f"Save as {form.upper()}").click()
    return Path(download.value.path()).read_text()


def check_report(page: Page, command: str, log: bytes, folder: Path) -> None:
    files = {"access.log": log + b"not a log line\n", "access.log.1.gz": gzip.compress(log)}
    for name, content in files.items():
        (folder / name).write_bytes(content)
    page.set_input_files("#files", [folder / name for name in files])
    page.get_by_text("Read 2 of 2 files.").wait_for()

    # With the folder as its home, the command finds no address lists, like the page.
    environment = {"HOME": str(folder), "PATH": os.environ["PATH"]}
    for form in ("csv", "json"):
        arguments = [command, "logs", *files, "--format", form]
        printed = subprocess.run(arguments, cwd=folder, env=environment, check=True, capture_output=True)
        assert saved(page, form) == printed.stdout.decode(), f"the page's {form} differs from the command's"
    report = json.loads(printed.stdout)
    assert page.locator("dd").first.inner_text() == f"{report['ai_requests']:,}"
    company = report["companies"][0]
    cells = page.get_by_role("group", name="Crawl-to-refer").locator("td").all_inner_texts()
    assert cells[:3] == [company["name"], f"{company['ai_requests']:,}", f"{company['referred_visits']:,}"]


def check_bad_input(page: Page) -> None:
    page.evaluate(DROP, ["notes.txt", "hello"])
    page.get_by_text("notes.txt was left out: no readable line").wait_for()
    page.get_by_text("Read 0 of 1 file.").wait_for()
    page.evaluate(DROP, ["markup.log", MARKUP_LINE.decode()])
    page.get_by_text("/<b>x</b>").first.wait_for()
    assert page.locator("#report b").count() == 0, "text from a log became markup"


def main(command: str, log: str, screenshots: str | None = None) -> None:
    handler = partial(QuietHandler, directory=str(Path(__file__).parent / "www"))
    server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(120_000)
        with page.expect_response("**/*.wasm"):
            page.goto(f"http://127.0.0.1:{server.server_port}/")
        requests: list[str] = []
        page.on("request", lambda request: requests.append(request.url))

        check_report(page, str(Path(command).resolve()), Path(log).read_bytes(), Path(folder))
        for width in (1200, 375):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth") <= width, f"wider than {width} pixels"
            if screenshots:
                page.screenshot(path=Path(screenshots) / f"{width}.png", full_page=True)
        check_bad_input(page)
        assert all(url.startswith("blob:") for url in requests), f"the page sent requests: {requests}"
    print("The page's report equals the command's, and the page sent nothing.")


if __name__ == "__main__":
    main(*sys.argv[1:])
