"""Opens the scan and comparison reports in Chromium, at a desktop's width and a phone's.

Usage: browser.py AGENTREADY [SCREENSHOT_FOLDER]. Needs `pip install playwright`, and chromium on the PATH.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

LOGO = """<svg xmlns="http://www.w3.org/2000/svg" width="150" height="40">
<circle cx="20" cy="20" r="16" fill="teal"/><text x="44" y="27" font-size="20">Northlight</text></svg>"""


def write_reports(command: str, folder: Path) -> None:
    def run(*arguments: str) -> str:
        return subprocess.run(
            [command, *arguments], cwd=folder, check=True, capture_output=True, text=True
        ).stdout

    (folder / "logo.svg").write_text(LOGO)
    branded = ["--format", "html", "--title", "Audit for Fernwood Tea", "--logo", "logo.svg"]
    run("demo", *branded, "-o", "scan.html")
    report = json.loads(run("demo", "--format", "json"))
    # The same shop at a time when another blocker capped its score.
    worse = json.loads(json.dumps(report))
    next(check for check in worse["checks"] if check["id"] == "access.robots_agents").update(
        status="failed", credit=0
    )
    worse["score"] = 39
    for number, saved in enumerate([worse, worse, report, report, worse, report], 1):
        dated = saved | {"url": "https://fernwood.example/", "scanned_at": f"2026-0{number}-01T09:00:00Z"}
        (folder / f"month{number}.json").write_text(json.dumps(dated))
        (folder / f"rival{number}.json").write_text(
            json.dumps(saved | {"url": f"https://tea-merchant-{number}.example/"})
        )
    for kind in ("month", "rival"):
        run("compare", *(f"{kind}{number}.json" for number in range(1, 7)), *branded, "-o", f"{kind}.html")


def check_copying(page: Page) -> None:
    task = page.locator(".task").first
    expect(task).to_contain_text("Goes in")
    task.get_by_role("button", name="Copy").click()
    expect(task.get_by_role("button")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == task.locator("pre").first.text_content()


def main(command: str, pictures: str | None = None) -> None:
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        write_reports(str(Path(command).resolve()), folder)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_context(permissions=["clipboard-read", "clipboard-write"]).new_page()
        faults: list[str] = []
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.message))
        for width in (1280, 390):
            page.set_viewport_size({"width": width, "height": 900})
            for report in ("scan", "month", "rival"):
                page.goto((folder / f"{report}.html").as_uri())
                expect(page.locator("h1")).to_have_text("Audit for Fernwood Tea")
                assert page.evaluate("document.querySelector('.logo').naturalWidth") == 150
                assert page.evaluate("document.documentElement.scrollWidth") <= width, (report, width)
                expect(page.locator(".plot circle")).to_have_count(6 if report == "month" else 0)
                if report == "scan":
                    check_copying(page)
                if pictures:
                    area = {"x": 0, "y": 0, "width": width, "height": 2200}
                    page.screenshot(path=f"{pictures}/{report}-{width}.png", full_page=True, clip=area)
        assert not faults, faults


if __name__ == "__main__":
    main(*sys.argv[1:3])
