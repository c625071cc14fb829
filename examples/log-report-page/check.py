"""Opens the built page in Chromium, gives it logs, and compares its report with the command's.

Usage: check.py AGENTREADY LOG [SCREENSHOT_FOLDER]. Needs `pip install playwright`, and chromium on the PATH.
"""

import gzip
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import FrameLocator, Page, expect, sync_playwright

# Holds back every read of a file named slow.log until release() is called.
HOLD_SLOW_FILE = """() => {
    const held = new Promise((done) => (window.release = done));
    const slice = File.prototype.slice;
    File.prototype.slice = function (...range) {
        const part = slice.apply(this, range);
        const read = part.arrayBuffer.bind(part);
        if (this.name === "slow.log") part.arrayBuffer = () => held.then(read);
        return part;
    };
}"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


def line(path: str = "/", day: str = "01/May/2026", end: str = ' "-" "GPTBot"') -> bytes:
    return f'192.0.2.1 - - [{day}:10:00:00 +0000] "GET {path} HTTP/1.1" 200 5{end}\n'.encode()


def write(folder: Path, files: dict[str, bytes]) -> list[Path]:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return [folder / name for name in files]


def choose(page: Page, folder: Path, files: dict[str, bytes], status: str) -> FrameLocator:
    page.set_input_files("#files", write(folder, files))
    expect(page.get_by_role("status")).to_have_text(status, timeout=120_000)
    return page.frame_locator("iframe")


def check_report(page: Page, command: str, log: bytes, folder: Path) -> None:
    files = {"access.log": line(day="01/Jan/2038") + b"not a log line\n" + log, "old.gz": gzip.compress(log)}
    report = choose(page, folder, files, "Read 2 of 2 files: access.log, old.gz.")
    # With the folder as its home, the command finds no address lists, like the page.
    environment = {"HOME": str(folder), "PATH": os.environ["PATH"]}
    for form in ("csv", "json", "html"):
        arguments = [command, "logs", *files, "--format", form]
        printed = subprocess.run(arguments, cwd=folder, env=environment, check=True, capture_output=True)
        with page.expect_download() as download:
            page.get_by_role("link", name=f"Save as {form.upper()}").click()
        assert Path(download.value.path()).read_bytes() == printed.stdout, f"the page's {form} differs"
    chart = report.get_by_role("img", name="AI requests a day")
    assert chart.locator(".tick").count() > 1 and chart.locator(".label").count() > 1, "the chart lacks axes"
    box = chart.locator("rect").first.bounding_box()
    assert box and box["width"] > 5, "one line dated 2038 squeezed the chart"
    expect(report.get_by_role("row", name="Amazon").filter(has_text="no visits")).to_have_count(1)


def check_widths(page: Page, screenshots: str | None) -> None:
    ratio = page.frame_locator("iframe").locator('[data-label="Requests a visit"]').first
    for width in (1280, 390):
        page.set_viewport_size({"width": width, "height": 800})
        page.wait_for_timeout(200)
        for frame in page.frames:
            assert frame.evaluate("document.documentElement.scrollWidth") <= width, f"wider than {width} pixels"
        assert page.frames[1].evaluate("document.documentElement.scrollHeight <= innerHeight"), "the frame scrolls"
        box = ratio.bounding_box()
        assert box and box["x"] + box["width"] <= width, f"crawl-to-refer is off screen at {width} pixels"
        if screenshots:
            page.screenshot(path=Path(screenshots) / f"{width}.png", full_page=True)


def check_a_new_choice_replaces_the_old(page: Page, folder: Path) -> None:
    page.evaluate(HOLD_SLOW_FILE)
    page.set_input_files("#files", write(folder, {"slow.log": line("/old")}))
    expect(page.get_by_role("progressbar")).to_be_visible()
    report = choose(page, folder, {"new.log": line("/new")}, "Read 1 of 1 file: new.log.")
    page.evaluate("release()")
    page.wait_for_timeout(200)
    expect(page.get_by_role("status")).to_have_text("Read 1 of 1 file: new.log.")
    expect(report.locator("#pages")).to_contain_text("/new")


def check_a_dropped_folder(page: Page, folder: Path) -> None:
    write(folder, {"d/a.log": line("/a"), "d/old/b.log": line("/b"), "d/old/b.gz": gzip.compress(line("/b"))})
    browser = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(folder / "d")], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": kind, "x": 50, "y": 50, "data": data})
    expect(page.get_by_role("status")).to_have_text("Read 3 of 3 files: d/a.log, d/old/b.gz, d/old/b.log.")
    expect(page.frame_locator("iframe").get_by_text("From 2 requests")).to_be_visible()


def check_bad_input(page: Page, folder: Path) -> None:
    choose(page, folder, {"notes.txt": b"hello"}, "Read 0 of 1 file.")
    expect(page.get_by_role("alert")).to_contain_text("notes.txt was left out: no readable line")
    report = choose(page, folder, {"markup.log": line("/<i>x</i>")}, "Read 1 of 1 file: markup.log.")
    expect(report.locator("#pages")).to_contain_text("/<i>x</i>")
    report = choose(page, folder, {"common.log": line(end="")}, "Read 1 of 1 file: common.log.")
    expect(report.locator("#summary > :nth-child(2)")).to_contain_text("Switch on the combined format")


def main(command: str, log: str, screenshots: str | None = None) -> None:
    handler = partial(QuietHandler, directory=str(Path(__file__).parent / "www"))
    server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as name:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(120_000)
        expect.set_options(timeout=30_000)
        with page.expect_response("**/*.wasm"):
            page.goto(f"http://127.0.0.1:{server.server_port}/")
        requests: list[str] = []
        page.on("request", lambda request: requests.append(request.url))

        folder = Path(name)
        check_report(page, str(Path(command).resolve()), Path(log).read_bytes(), folder)
        check_widths(page, screenshots)
        check_a_new_choice_replaces_the_old(page, folder)
        check_a_dropped_folder(page, folder)
        check_bad_input(page, folder)
        assert all(url.startswith("blob:") for url in requests), f"the page sent requests: {requests}"
    print("The page's report equals the command's, and the page sent nothing.")


if __name__ == "__main__":
    main(*sys.argv[1:])
