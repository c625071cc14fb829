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
    /// The `before` of the neighbouring pages, where there are any.
    older: Option<u64>,
    newer: Option<u64>,
}

#[derive(Template)]
#[template(path = "refusal.html")]
struct Refusal<'a> {
    title: &'a str,
    cause: &'a str,
}

#[derive(Template)]
#[template(path = "scan.html")]
struct Scan<'a> {
    record: &'a ScanRecord,
    score: Score,
    findings: Vec<&'a Finding>,
    entry: &'a FeedEntry,
    counters: CacheCounters,
    notes: Vec<&'a str>,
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

/// Why a model failed is in its provider's words, which can name the keeper's server or account.
fn public_part(note: &str) -> &str {
    note.split_once(": ").map(|(what, _)| what).filter(|what| what.contains(" model ")).unwrap_or(note)
}

/// Spells out the characters that are not drawn or that reorder text, so that a diff reads as it is.
fn html(page: &impl Template) -> askama::Result<Html<String>> {
    let mut text = String::new();
    for character in page.render()?.chars() {
        let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if reorders || (character.is_control() && !character.is_ascii_whitespace()) {
            text.extend(character.escape_unicode());
        } else {
            text.push(character);
        }
    }
    Ok(Html(text))
}

fn date(seconds: u64) -> String {
    let time = i64::try_from(seconds).ok().and_then(|seconds| jiff::Timestamp::from_second(seconds).ok());
    time.map_or_else(|| format!("{seconds} s"), |time| time.strftime("%Y-%m-%d %H:%M:%S UTC").to_string())
}

pub(super) fn index(entries: &[FeedEntry], newer: Option<u64>) -> askama::Result<Html<String>> {
    let older = entries.last().map(FeedEntry::sequence).filter(|&oldest| oldest > 1);
    html(&Index { entries, older, newer })
}

pub(super) fn refusal(status: StatusCode, cause: &str) -> askama::Result<Html<String>> {
    html(&Refusal { title: status.canonical_reason().unwrap_or("Error"), cause })
}

/// A scan that differs from its feed entry is not shown: the entry is.
pub(super) fn scan(address: ScanAddress, published: &Published) -> askama::Result<Response> {
    let record = ScanRecord::from_canonical_bytes(&published.bytes);
    match (published.disagreement(&address), record, &published.entry) {
        (None, Ok(record), Some(entry)) => {
            let mut findings: Vec<_> = record.findings().findings().iter().collect();
            findings.sort_by_key(|finding| (!finding.is_kept(), finding.severity()));
            let notes = published.notes();
            let page = Scan {
                record: &record,
                score: record.score(),
                findings,
                entry,
                counters: published.counters,
                notes: notes.iter().map(|note| public_part(note)).collect(),
            };
            Ok(html(&page)?.into_response())
        }
        (fault, _, entry) => {
            let page = Disputed { address, fault: &fault.unwrap_or_default(), entry: entry.as_ref() };
            Ok((StatusCode::CONFLICT, html(&page)?).into_response())
        }
    }
}
