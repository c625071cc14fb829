"""What the calls return. Names and meanings are those of the command's JSON, and unknown is `None`."""

import datetime
from dataclasses import dataclass, field
from decimal import Decimal

from ._convert import Result


@dataclass(frozen=True)
class Variant(Result):
    name: str | None
    url: str | None
    sku: str | None
    gtin: str | None
    price: Decimal | None
    currency: str | None
    availability: str | None


@dataclass(frozen=True)
class Product(Result):
    name: str | None
    price: Decimal | None
    currency: str | None
    sku: str | None
    gtin: str | None
    brand: str | None
    availability: str | None
    variants: list[Variant]


@dataclass(frozen=True)
class Evidence(Result):
    url: str
    detail: str


@dataclass(frozen=True)
class Check(Result):
    id: str
    title: str
    status: str
    """`passed`, `partly_passed`, `failed`, `not_verifiable` or `not_applicable`."""
    credit: float | None
    reason: str
    message: str | None
    evidence: list[Evidence]
    fix: str | None
    snippet: str | None
    category: str
    weight: int
    critical: bool


@dataclass(frozen=True)
class _Checked(Result):
    checks: list[Check] = field(repr=False)

    def check(self, id: str) -> Check:
        """The check with this id. Raises `KeyError` when there is none."""
        return {check.id: check for check in self.checks}[id]


@dataclass(frozen=True)
class Page(_Checked):
    url: str | None
    role: str
    access: str
    """`content`, or what stood in its place, such as `challenge`."""
    platform: str | None
    product: Product | None
    """The best reading of the markup and the visible page together."""
    markup: Product
    visible: Product


@dataclass(frozen=True)
class Scorecard(_Checked):
    score: int | None
    """0 to 100, or `None` when too little could be measured."""
    level: str | None
    potential_score: int | None
    categories: dict[str, int | None]
    blockers: list[str]
    eliminated_by: list[str]
    priorities: list[str]


@dataclass(frozen=True)
class Report(Scorecard):
    url: str
    sector: str


@dataclass(frozen=True)
class PageCounts(Result):
    read: int
    products: int
    unreadable: int
    left_out: int


@dataclass(frozen=True)
class Finding(Result):
    check: str
    reason: str
    blocker: bool
    count: int
    message: str
    fix: str | None
    examples: list[str]
    urls: list[str] = field(repr=False)


@dataclass(frozen=True)
class SiteAudit(Result):
    origin: str
    report: Report
    pages: PageCounts
    findings: list[Finding]
    notes: list[str]


@dataclass(frozen=True)
class AuditReport(Result):
    sites: list[SiteAudit]
    damaged: list[dict[str, object]]


@dataclass(frozen=True)
class AuditedPage(_Checked):
    url: str
    status: int | None
    role: str
    product: Product | None
    variants: list[Variant]


@dataclass(frozen=True)
class Agent(Result):
    kind: str = field(metadata={"json": "class"})
    """Such as `named_bot`."""
    name: str | None
    company: str | None
    purpose: str | None
    reason: str


@dataclass(frozen=True)
class BotTraffic(Result):
    name: str
    company: str
    purpose: str
    requests: int
    refused: int
    statuses: dict[str, int]
    identity: dict[str, int]


@dataclass(frozen=True)
class Company(Result):
    name: str
    ai_requests: int
    referred_visits: int | None
    crawl_to_refer: float | None


@dataclass(frozen=True)
class Day(Result):
    date: datetime.date
    requests: int
    ai_requests: int | None
    ai_referred_visits: int | None


@dataclass(frozen=True)
class PageTraffic(Result):
    host: str | None
    path: str
    ai_requests: int
    referred_visits: int | None


@dataclass(frozen=True)
class Note(Result):
    code: str
    message: str


@dataclass(frozen=True)
class Traffic(Result):
    requests: int
    ai_requests: int | None
    human_page_views: int | None
    ai_referred_visits: int | None
    bots: list[BotTraffic]
    companies: list[Company]
    daily: list[Day] = field(repr=False)
    top_pages: list[PageTraffic] = field(repr=False)
    notes: list[Note]
