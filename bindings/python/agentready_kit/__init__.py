"""How well AI agents can read, trust and buy from a site, and what they really do there.

Bad input raises `Error`, and a file that cannot be opened `OSError`. Long calls release the interpreter.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from . import _native
from ._convert import Headers, answer, load
from ._native import Error
from .results import Agent, AuditedPage, AuditReport, Check, Page, Product, Report, Scorecard, Traffic

__all__ = [
    "Agent",
    "Audit",
    "AuditReport",
    "AuditedPage",
    "Check",
    "Error",
    "Page",
    "Product",
    "Report",
    "Request",
    "Scan",
    "Scorecard",
    "Tally",
    "Traffic",
    "identify_bot",
    "read_page",
    "scan",
    "score",
    "tally_log",
]


def read_page(
    html: bytes | str,
    url: str | None = None,
    *,
    role: str | None = None,
    status: int = 200,
    headers: Headers = (),
) -> Page:
    """The product facts and page checks of one page."""
    return load(Page, _native.read_page(answer(status, html, headers), url, role))


def scan(
    url: str,
    *,
    sector: str | None = None,
    pages: Iterable[str] = (),
    headers: Mapping[str, str] | None = None,
    delay: float | None = None,
    ignore_robots: bool = False,
    public_only: bool = False,
) -> Report:
    """Scans a site with the built-in client, as `agentready scan` does.

    `headers` go to the site's own origin only, and `delay` is in seconds. Set `public_only` when others
    choose the address.
    """
    options = (sector, list(pages), ignore_robots)
    return load(Report, _native.scan_site(url, options, list((headers or {}).items()), delay, public_only))


def score(results: Mapping[str, str | float] | Iterable[Check], sector: str = "store") -> Scorecard:
    """Scores checks, or a status or a credit from 0 to 1 for each check's id. The others are not verifiable."""
    if isinstance(results, Mapping):
        listed = [{"id": id, **_outcome(outcome)} for id, outcome in results.items()]
    else:
        listed = [check.raw for check in results]
    return load(Scorecard, _native.score(json.dumps(listed), sector))


def _outcome(outcome: str | float) -> dict[str, object]:
    if isinstance(outcome, str):
        return {"status": outcome}
    if not 0 <= outcome <= 1:
        raise Error(f"a credit is from 0 to 1, not {outcome}")
    statuses: dict[float, str] = {0: "failed", 1: "passed"}
    return {"status": statuses.get(outcome, "partly_passed"), "credit": float(outcome)}


def _existing(path: str | PathLike[str]) -> Path:
    """Raises an `OSError` that names the file."""
    Path(path).stat()
    return Path(path)


def identify_bot(user_agent: str) -> Agent:
    """What a `User-Agent` header claims to be."""
    return load(Agent, _native.identify_bot(user_agent))


@dataclass(frozen=True)
class Request:
    """A GET that a scan wants. Send its headers, and follow no redirect."""

    id: int
    url: str
    headers: dict[str, str]


class Scan:
    """A scan for your own HTTP client: answer each request, then finish."""

    def __init__(
        self, url: str, *, sector: str | None = None, pages: Iterable[str] = (), ignore_robots: bool = False
    ) -> None:
        self._scan = _native.Scan(url, (sector, list(pages), ignore_robots))

    def next_request(self) -> Request | None:
        """`None` when the scan is done, or is waiting for answers."""
        request = self._scan.next_request()
        return None if request is None else Request(request[0], request[1], dict(request[2]))

    def __iter__(self) -> Iterator[Request]:
        return iter(self.next_request, None)

    def respond(
        self,
        request: Request,
        status: int,
        body: bytes | str,
        headers: Headers = (),
        *,
        truncated: bool = False,
    ) -> None:
        """Gives the response, whatever its status, with its body decompressed."""
        self._scan.respond(request.id, answer(status, body, headers), truncated)

    def fail(self, request: Request, cause: object) -> None:
        """Says that no response came."""
        self._scan.fail(request.id, str(cause))

    def finish(self) -> Report:
        return load(Report, self._scan.finish())


class Audit:
    """Every page of a catalogue, given in any order. It can be shared by threads, merged and pickled."""

    def __init__(self, saved: str | None = None) -> None:
        """An empty audit, or the one that `to_json` or `audit --save-tally` saved."""
        self._audit = _native.Audit(saved)

    def add(
        self,
        url: str,
        body: bytes | str,
        *,
        status: int = 200,
        headers: Headers = (),
        role: str | None = None,
    ) -> None:
        """Reads a page, a redirect, an error, a robots.txt or a sitemap, with its body decompressed."""
        self._audit.add(url, answer(status, body, headers), role)

    def add_failure(self, url: str, cause: object) -> None:
        """Notes that an address gave no response."""
        self._audit.add_failure(url, str(cause))

    def add_archive(self, path: str | PathLike[str]) -> None:
        """Reads a WARC, WACZ or HAR file."""
        self._audit.add_archive(_existing(path))

    def merge(self, other: "Audit") -> None:
        self._audit.merge(other._audit)

    def report(self) -> AuditReport:
        return load(AuditReport, self._audit.report())

    def pages(self) -> Iterator[AuditedPage]:
        """Each page with its product and checks."""
        return (load(AuditedPage, line) for line in self._audit.pages())

    def to_json(self) -> str:
        return self._audit.to_json()

    def __reduce__(self) -> tuple[type["Audit"], tuple[str]]:
        return Audit, (self.to_json(),)


class Tally:
    """The counts of access logs, in which no log counts twice. It can be merged and pickled."""

    def __init__(self, saved: str | None = None) -> None:
        """An empty tally, or the one that `to_json` or `logs --save-tally` saved."""
        self._tally = _native.Tally(saved)

    def add(self, log: str | PathLike[str] | bytes, *, log_format: str | None = None) -> None:
        """Counts a log, by its path or as its bytes: plain, gzip or zstd, in any format that `logs` reads."""
        if isinstance(log, bytes):
            self._tally.add_bytes(log, log_format)
        else:
            self._tally.add_file(_existing(log), log_format)

    def merge(self, other: "Tally") -> None:
        self._tally.merge(other._tally)

    def report(self, top: int = 20) -> Traffic:
        return load(Traffic, self._tally.report(top))

    def to_json(self) -> str:
        return self._tally.to_json()

    def __reduce__(self) -> tuple[type["Tally"], tuple[str]]:
        return Tally, (self.to_json(),)


def tally_log(log: str | PathLike[str] | bytes, *, log_format: str | None = None) -> Tally:
    """The tally of one log."""
    tally = Tally()
    tally.add(log, log_format=log_format)
    return tally
