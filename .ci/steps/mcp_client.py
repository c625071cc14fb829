"""Calls every tool of `agentready mcp` through the official client, which checks results against their schemas."""

import asyncio
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from mcp import Client, StdioServerParameters

LOG = '192.0.2.1 - - [01/May/2026:10:00:00 +0000] "GET /a HTTP/1.1" 200 5 "-" "Mozilla/5.0 (GPTBot/1.2)"\n'
MAX_RESULT_CHARS = 12_000


async def call(client: Client, tool: str, **arguments: object) -> Any:
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result
    assert len(json.dumps(result.structured_content)) < MAX_RESULT_CHARS, tool
    return result.structured_content


async def refuse(client: Client, cause: str, tool: str, **arguments: object) -> None:
    result = await client.call_tool(tool, arguments)
    assert result.is_error and cause in str(result.content), result


async def with_flags(binary: str, shop: str, folder: Path) -> None:
    flags = ["mcp", "--allow-local", "--allow-files", str(folder / "open"), "--delay", "0"]
    async with Client(StdioServerParameters(command=binary, args=flags)) as client:
        tools = (await client.list_tools()).tools
        assert {tool.name for tool in tools} == {"scan", "page", "robots", "explain", "feed", "logs", "audit"}
        assert all(tool.description and tool.output_schema for tool in tools)

        scan = await call(client, "scan", url=shop)
        assert (scan["score"], scan["findings"][0]["id"]) == (59, "store.price_match") and scan["notice"]
        wrong = scan["findings"][0]["evidence"][0]["url"]
        page = await call(client, "page", url=wrong)
        assert "store.price_match" in [finding["id"] for finding in page["findings"]]
        assert (await call(client, "explain", id="store.price_match"))["critical"]
        assert len((await call(client, "robots", url=shop))["verdicts"]) == 26
        [site] = (await call(client, "audit", url=shop))["sites"]
        assert wrong in site["findings"][0]["examples"]

        (folder / "open/feed.tsv").write_text(f"id\ttitle\tlink\tprice\na\tTea\t{shop}gone\t1.00 GBP\n")
        feed = await call(client, "feed", file="feed.tsv")
        assert "page_missing" in [finding["code"] for finding in feed["findings"]]
        assert (await call(client, "logs", files=["access.log"]))["bots"][0]["name"] == "GPTBot"
        for outside in ["../closed.log", "link.log", str(folder / "closed.log")]:
            await refuse(client, "--allow-files", "logs", files=[outside])
        await refuse(client, "store.price_match", "explain", id="price_match")


async def by_default(binary: str, shop: str, folder: Path) -> None:
    async with Client(StdioServerParameters(command=binary, args=["mcp"]), mode="legacy") as client:
        for tool in ["scan", "page", "robots", "feed", "audit"]:
            await refuse(client, "--allow-local", tool, url=shop)
        await refuse(client, "--allow-files", "logs", files=[str(folder / "open/access.log")])
        page = await call(client, "page", html=f"<h1>{'Tea ' * 9000}</h1><p class=price>£4</p>")
        assert page["access"] == "content"


def main(binary: str) -> None:
    serve = [binary, "demo", "--serve"]
    with (
        tempfile.TemporaryDirectory() as scratch,
        subprocess.Popen(serve, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as server,
    ):
        try:
            [shop] = re.findall(r"http://\S+/", next(line for line in server.stderr or [] if "Still" in line))
            folder = Path(scratch)
            (folder / "open").mkdir()
            (folder / "open/access.log").write_text(LOG)
            (folder / "closed.log").write_text(LOG)
            (folder / "open/link.log").symlink_to(folder / "closed.log")
            asyncio.run(with_flags(binary, shop, folder))
            asyncio.run(by_default(binary, shop, folder))
        finally:
            server.kill()
    print("every MCP tool answers, and local addresses and files are closed by default")


if __name__ == "__main__":
    main(sys.argv[1])
