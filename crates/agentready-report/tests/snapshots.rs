//! A snapshot of each format. The inputs are stored results, so a change to a check changes none of them.
//!
//! After a change to a report, run the tests with `INSTA_UPDATE=always` and read the difference.
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

use agentready_report::{Branding, ScanView, ToCsv, ToHtml, ToJunit, ToMarkdown, ToSarif, ToText};
use agentready_score::{
    Assessment, CheckResult, Comparison, Lineup, Model, Outcome, ProductCount, Report, Sector,
};
use insta::assert_snapshot;

/// The published model with only the checks of `assessment`, which keeps the snapshots short.
fn model_of(assessment: &Assessment) -> Model {
    let v1 = Model::v1(Sector::Store);
    let others = v1
        .checks()
        .iter()
        .filter(|check| assessment.results().iter().all(|result| result.id() != check.id()));
    others.fold(v1.to_builder("short"), |model, check| model.without_check(check.id())).build().unwrap()
}

/// A shop with a wrong price, and the same shop a month before.
fn scans() -> (Report, Report) {
    let now: Assessment = serde_json::from_str(include_str!("inputs/assessment.json")).unwrap();
    let before = now.clone().with_scanned_at("2026-04-01T09:30:00Z");
    let before = before.with_result(CheckResult::new("store.price_match", Outcome::Passed));
    let model = model_of(&now);
    (Report::new(&model, now).unwrap(), Report::new(&model, before).unwrap())
}

/// A page without its style sheet, its script and the release's version.
fn body(html: String) -> String {
    html[html.find("<body>").unwrap()..html.find("<p>Made with").unwrap()].to_owned()
}

#[test]
fn scan() {
    let (report, baseline) = scans();
    let comparison = Comparison::new(&baseline, &report).unwrap();
    let view = ScanView::new(&report).with_baseline(&comparison).with_min_score(80);
    let version = concat!("\"version\": \"", env!("CARGO_PKG_VERSION"));
    assert_snapshot!("scan-text", view.to_text());
    assert_snapshot!("scan-markdown", view.to_markdown());
    assert_snapshot!("scan-html", body(view.to_html()));
    assert_snapshot!("scan-csv", view.to_csv());
    assert_snapshot!("scan-sarif", view.to_sarif().replace(version, "\"version\": \"VERSION"));
    assert_snapshot!("scan-junit", view.to_junit());
}

#[test]
fn compare() {
    let lineup = Lineup::new(<[Report; 2]>::from(scans())).unwrap();
    let logo = br#"<svg xmlns="http://www.w3.org/2000/svg"/>"#;
    let branding = Branding::default().with_title("Tea & <Co>").with_logo(logo).unwrap();
    assert_snapshot!("compare-text", lineup.to_text());
    assert_snapshot!("compare-html", body(lineup.to_html_with(&branding)));
}

#[test]
fn a_scan_beside_an_audit_is_marked() {
    let assessment: Assessment = serde_json::from_str(include_str!("inputs/assessment.json")).unwrap();
    let of = |read| {
        let products = ProductCount::new(read, Some(900));
        Report::new(&model_of(&assessment), assessment.clone().with_products(products)).unwrap()
    };
    let is_marked = |read: [_; 2]| Lineup::new(read.map(of)).unwrap().to_text().contains("a few products");
    assert_eq!([[5, 900], [5, 4], [900, 850]].map(is_marked), [true, false, false]);
}

#[test]
fn checks() {
    let model = model_of(&serde_json::from_str(include_str!("inputs/assessment.json")).unwrap());
    assert_snapshot!("checks-text", model.to_text());
}

#[test]
fn page_and_robots() {
    let page: agentready_checks::PageReport = serde_json::from_str(include_str!("inputs/page.json")).unwrap();
    let robots: agentready_checks::RobotsReport =
        serde_json::from_str(include_str!("inputs/robots.json")).unwrap();
    assert_snapshot!("page-text", page.to_text());
    assert_snapshot!("robots-text", robots.to_text());
}

#[test]
fn logs() {
    let report = agentready_logs::Tally::from_json(include_str!("inputs/tally.json")).unwrap().report();
    assert_snapshot!("logs-text", report.to_text());
    assert_snapshot!("logs-html", body(report.to_html()));
}

#[test]
fn visibility() {
    let report: agentready_answers::Report =
        serde_json::from_str(include_str!("inputs/visibility.json")).unwrap();
    assert_snapshot!("visibility-text", report.to_text());
    assert_snapshot!("visibility-html", body(report.to_html()));
}

#[test]
fn ax() {
    let findings = agentglass_ax::Findings::from_json(include_str!("inputs/findings.json")).unwrap();
    assert_snapshot!("ax-text", findings.score().to_text());
}

#[test]
fn simulation() {
    let run: agentready_browser::Run = serde_json::from_str(include_str!("inputs/run.json")).unwrap();
    assert_snapshot!("simulate-text", run.to_text());
    assert_snapshot!("simulate-html", body(run.to_html()));
}
