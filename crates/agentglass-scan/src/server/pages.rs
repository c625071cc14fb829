//! The HTML. The templates escape every value.

use agentglass_ax::{CacheCounters, FeedEntry, Finding, Patch, ScanAddress, ScanRecord, Score};
use askama::Template;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};

use crate::Rule;
use crate::store::Published;

#[derive(Template)]
#[template(path = "index.html")]
struct Index<'a> {
    entries: &'a [FeedEntry],
}

#[derive(Template)]
#[template(path = "scan.html")]
struct Scan<'a> {
    record: &'a ScanRecord,
    score: Score,
    findings: Vec<&'a Finding>,
    entry: &'a FeedEntry,
    counters: CacheCounters,
}

#[derive(Template)]
#[template(path = "disputed.html")]
struct Disputed<'a> {
    address: ScanAddress,
    fault: &'a str,
    entry: Option<&'a FeedEntry>,
}

impl Scan<'_> {
    fn patches(&self, finding: &Finding) -> Vec<&Patch> {
        self.record
            .findings()
            .patches()
            .iter()
            .filter(|patch| patch.fixes().any(|id| id == finding.id()))
            .collect()
    }

    fn fix(&self, finding: &Finding) -> Option<&'static str> {
        Rule::get(finding.rule()).filter(|_| finding.is_kept()).map(Rule::fix)
    }
}

fn date(seconds: u64) -> String {
    let time = i64::try_from(seconds).ok().and_then(|seconds| jiff::Timestamp::from_second(seconds).ok());
    time.map_or_else(|| format!("{seconds} s"), |time| time.strftime("%Y-%m-%d %H:%M:%S UTC").to_string())
}

pub(super) fn index(entries: &[FeedEntry]) -> askama::Result<Html<String>> {
    Index { entries }.render().map(Html)
}

/// A scan that differs from its feed entry is not shown: the entry is.
pub(super) fn scan(address: ScanAddress, published: &Published) -> askama::Result<Response> {
    let record = ScanRecord::from_canonical_bytes(&published.bytes);
    match (published.disagreement(&address), record, &published.entry) {
        (None, Ok(record), Some(entry)) => {
            let mut findings: Vec<_> = record.findings().findings().iter().collect();
            findings.sort_by_key(|finding| (!finding.is_kept(), finding.severity()));
            let page = Scan {
                record: &record,
                score: record.score(),
                findings,
                entry,
                counters: published.counters,
            };
            Ok(Html(page.render()?).into_response())
        }
        (fault, _, entry) => {
            let page = Disputed { address, fault: &fault.unwrap_or_default(), entry: entry.as_ref() };
            Ok((StatusCode::CONFLICT, Html(page.render()?)).into_response())
        }
    }
}
