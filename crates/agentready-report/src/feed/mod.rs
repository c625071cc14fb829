//! A product feed against its pages.

pub(crate) mod html;
mod text;

use agentready_catalog::feed::{Code, FeedReport, Finding, FindingCount, NotCompared, Obstacle};

use crate::wording::{capitalised, count, counted};
use crate::{Branding, ToCsv, ToHtml, ToText, csv};

impl ToText for FeedReport {
    fn to_ansi(&self) -> String {
        text::render(self)
    }
}

impl ToHtml for FeedReport {
    fn to_html_with(&self, branding: &Branding) -> String {
        html::document(self).render(branding)
    }
}

impl ToCsv for FeedReport {
    /// A row for each finding, and then one for each item that was not compared, with its reason as the code.
    fn to_csv(&self) -> String {
        let header = [
            "item",
            "line",
            "severity",
            "code",
            "field",
            "feed_value",
            "markup_value",
            "visible_value",
            "page_value",
            "currency",
            "url",
            "title",
            "message",
            "fix",
            "source",
        ];
        let findings = self.findings().iter().map(|finding| {
            let (line, severity) =
                (finding.line().map(|line| line.to_string()), finding.severity().to_string());
            let cells = [
                finding.item(),
                line.as_deref(),
                Some(&severity),
                Some(finding.code().as_str()),
                finding.field(),
                finding.feed_value(),
                finding.markup_value(),
                finding.visible_value(),
                finding.page_value(),
                finding.currency(),
                finding.url(),
                finding.title(),
                Some(finding.message()),
                Some(finding.fix()),
                finding.source(),
            ];
            cells.map(|cell| cell.unwrap_or_default().to_owned())
        });
        // A dead link has its row among the findings.
        let others =
            self.not_compared().iter().filter(|item| item.reason != Obstacle::PageMissing).map(|item| {
                header.map(|column| match column {
                    "item" => item.item.clone().unwrap_or_default(),
                    "line" => item.line.to_string(),
                    "severity" => "not_compared".to_owned(),
                    "code" => item.reason.to_string(),
                    "url" => item.url.clone().unwrap_or_default(),
                    "message" => item.detail.clone().unwrap_or_else(|| item.reason.message().to_owned()),
                    _ => String::new(),
                })
            });
        csv::table(header, findings.chain(others))
    }
}

/// The findings of one kind, as far as they are listed.
struct Group<'a> {
    kind: &'a FindingCount,
    findings: Vec<&'a Finding>,
}

/// Each kind with its first `most` findings.
fn groups(report: &FeedReport, most: usize) -> impl Iterator<Item = Group<'_>> {
    report.finding_counts().iter().map(move |kind| {
        let is_of_kind = |finding: &&Finding| {
            (finding.code(), finding.field(), finding.severity())
                == (kind.code, kind.field.as_deref(), kind.severity)
        };
        Group { kind, findings: report.findings().iter().filter(is_of_kind).take(most).collect() }
    })
}

/// "Price differs (2 errors)" for each kind of finding.
pub(crate) fn kinds(report: &FeedReport) -> impl Iterator<Item = String> {
    groups(report, 0).map(|group| group.caption())
}

impl Group<'_> {
    fn caption(&self) -> String {
        format!("{} ({})", self.title(), counted(self.kind.count, &self.kind.severity.to_string()))
    }

    /// "Price differs", or "Missing field: brand".
    fn title(&self) -> String {
        let label = match self.kind.code {
            Code::Incomplete => "Feed is cut short".to_owned(),
            Code::PriceMismatch if self.kind.field.as_deref() == Some("sale_price") => {
                "Sale price differs".to_owned()
            }
            Code::PriceMismatch => "Price differs".to_owned(),
            Code::CurrencyMismatch => "Currency differs".to_owned(),
            Code::AvailabilityMismatch => "Stock differs".to_owned(),
            Code::GtinMismatch => "GTIN differs".to_owned(),
            Code::LinkToOtherVariant => "Link opens another variant".to_owned(),
            Code::PageMissing => "Dead link".to_owned(),
            Code::ClosedByRobots => "Closed by robots.txt".to_owned(),
            Code::NotInFeed => "Not in the feed".to_owned(),
            other => capitalised(other.as_str()),
        };
        match (&self.kind.field, self.kind.code) {
            (Some(field), Code::MissingField | Code::InvalidValue | Code::Malformed) => {
                format!("{label}: {field}")
            }
            _ => label,
        }
    }

    /// The different values of `part`, in order.
    fn distinct(&self, part: fn(&Finding) -> &str) -> Vec<&str> {
        let mut distinct = Vec::new();
        for text in self.findings.iter().map(|finding| part(finding)) {
            if !distinct.contains(&text) {
                distinct.push(text);
            }
        }
        distinct
    }

    fn rest(&self) -> Option<String> {
        let more = self.kind.count.saturating_sub(self.findings.len() as u64);
        (more > 0).then(|| format!("And {} more. --format csv lists them.", count(more)))
    }
}

/// The feed's, the markup's and the visible value of a mismatch.
fn three_values(finding: &Finding) -> [String; 3] {
    [finding.feed_value(), finding.markup_value(), finding.visible_value()].map(|value| {
        match (value, finding.currency()) {
            (None, _) => "–".to_owned(),
            (Some(amount), Some(currency)) => format!("{amount} {currency}"),
            (Some(value), None) if finding.code() == Code::AvailabilityMismatch => value.replace('_', " "),
            (Some(value), None) => value.to_owned(),
        }
    })
}

/// "12", or "products.json:12" when the feed has several files or pages.
fn place(finding: &Finding) -> String {
    let file = finding.source().and_then(|source| source.rsplit('/').next());
    file.map(str::to_owned)
        .into_iter()
        .chain(finding.line().map(|line| line.to_string()))
        .collect::<Vec<_>>()
        .join(":")
}

fn name(finding: &Finding) -> String {
    finding.item().or(finding.title()).unwrap_or("–").to_owned()
}

/// "Google RSS, for Google".
fn kind_of_feed(report: &FeedReport) -> String {
    let destination = report.destination().map(|destination| format!(", by {destination}'s rules"));
    format!("{}{}", report.format(), destination.unwrap_or_default())
}

fn is_validation_only(report: &FeedReport) -> bool {
    report.not_compared_counts().iter().any(|kind| kind.reason == Obstacle::PagesNotRead)
}

/// What became of the items, in one sentence.
pub(crate) fn outcome(report: &FeedReport) -> String {
    let items = report.items();
    if is_validation_only(report) {
        return format!("{} validated. No page was read.", counted(items.total, "item"));
    }
    let [agreeing, differing, others] =
        [items.compared.saturating_sub(items.differing), items.differing, items.not_compared].map(count);
    format!(
        "{}: {agreeing} as on the page, {differing} different, {others} not compared.",
        counted(items.total, "item")
    )
}

/// The first few items that an obstacle met.
fn examples(report: &FeedReport, reason: Obstacle, most: usize) -> impl Iterator<Item = &NotCompared> {
    report.not_compared().iter().filter(move |item| item.reason == reason).take(most)
}

fn label(item: &NotCompared) -> String {
    item.item.clone().unwrap_or_else(|| format!("line {}", item.line))
}
