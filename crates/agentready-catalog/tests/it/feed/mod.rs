//! Feeds: reading, validation, comparison and paging.

mod compare;
mod paging;
mod read;
mod validate;

use std::time::{Duration, SystemTime};

use agentready_catalog::feed::{FeedCheck, FeedItem, FeedOptions, FeedReader, FeedReport, Finding};

/// 15 January 2027, 08:00 UTC.
fn now() -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(1_800_000_000)
}

fn items(feed: impl AsRef<[u8]>) -> Vec<FeedItem> {
    FeedReader::new(feed.as_ref(), &FeedOptions::default()).unwrap().collect::<Result<_, _>>().unwrap()
}

fn validated(feed: impl AsRef<[u8]>) -> FeedReport {
    let mut check = FeedCheck::new(FeedOptions::default().without_pages());
    check.read("feed", feed.as_ref()).unwrap();
    check.finish(now()).unwrap()
}

/// "code item field", leaving out what a finding lacks.
fn summary(finding: &Finding) -> String {
    let parts = [Some(finding.code().as_str()), finding.item(), finding.field()];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn summaries(report: &FeedReport) -> Vec<String> {
    report.findings().iter().map(summary).collect()
}

/// The fields of an item that Google accepts. A change replaces the field of its name, or is added.
fn fields(id: &str, changes: &[(&str, &str)]) -> Vec<(String, String)> {
    let link = format!("https://shop.example/{id}");
    let usual = [
        ("id", id),
        ("title", "Café mug"),
        ("description", "A mug"),
        ("link", &link),
        ("image_link", "https://shop.example/mug.jpg"),
        ("price", "12.50 EUR"),
        ("availability", "in_stock"),
        ("brand", "Fernwood"),
        ("mpn", "M-1"),
    ];
    let kept = usual.iter().filter(|(name, _)| changes.iter().all(|(changed, _)| changed != name));
    kept.chain(changes).map(|(name, value)| ((*name).to_owned(), (*value).to_owned())).collect()
}

/// One line of RSS. Values go in as they are, unescaped.
fn item(id: &str, changes: &[(&str, &str)]) -> String {
    let elements =
        fields(id, changes).into_iter().map(|(name, value)| format!("<g:{name}>{value}</g:{name}>"));
    format!("<item>{}</item>\n", elements.collect::<String>())
}

/// The first item is on line 2.
fn rss(items: &[String]) -> String {
    format!("<rss xmlns:g=\"http://base.google.com/ns/1.0\"><channel>\n{}</channel></rss>\n", items.concat())
}

#[test]
fn a_version_1_report_opens_whole_and_a_newer_one_is_refused() {
    let mut saved: serde_json::Value =
        serde_json::from_str(include_str!("../../golden/feed-report-1.json")).unwrap();
    let report: FeedReport = serde_json::from_value(saved.clone()).unwrap();
    assert_eq!(serde_json::to_value(report).unwrap(), saved);
    saved["schema_version"] = 2.into();
    assert!(
        serde_json::from_value::<FeedReport>(saved).unwrap_err().to_string().contains("schema_version 2")
    );
}
