//! The report as SARIF 2.1.0: a result for each check that lost points, in the form that GitHub code scanning takes.

use agentready_score::{ChangeKind, Check, Comparison, Model, Report, ScoredCheck, Status};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use url::{Position, Url};

use super::{ScanView, summary};

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
/// The most characters that GitHub takes in a description.
const MAX_DESCRIPTION: usize = 1024;

pub fn render(view: &ScanView) -> Value {
    log([run(view)])
}

pub fn log(runs: impl IntoIterator<Item = Value>) -> Value {
    let mut runs = Vec::from_iter(runs);
    // GitHub refuses several runs of one tool unless each has a category of its own.
    if runs.len() > 1 {
        for run in &mut runs {
            let site = run["properties"]["url"].as_str().unwrap_or_default().trim_end_matches('/');
            run["automationDetails"] = json!({ "id": format!("agentready/{site}/") });
        }
    }
    json!({ "$schema": SCHEMA, "version": "2.1.0", "runs": runs })
}

pub fn run(view: &ScanView) -> Value {
    let report = view.report;
    let card = report.scorecard();
    let model = Model::v1(report.sector());
    let rules: Vec<_> = summary::applicable(report).map(|check| rule(check, &model)).collect();
    let results: Vec<_> = card.priority_checks().map(|c| result(c, report, view.baseline)).collect();
    // A check that could not be measured is a fact about the scan, not a fault of the site.
    let notifications: Vec<_> = summary::applicable(report)
        .filter(|check| check.status() == Status::NotVerifiable)
        .map(|check| {
            let message = message(&format!("Not verifiable: {}", summary::finding(check)));
            json!({ "level": "note", "message": message, "associatedRule": { "id": check.id() } })
        })
        .collect();
    json!({
        "tool": { "driver": { "name": "agentready", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
        "invocations": [{ "executionSuccessful": card.score().is_some(), "toolExecutionNotifications": notifications }],
        "results": results,
        "properties": {
            "url": report.url(),
            "sector": report.sector(),
            "model": report.model_name(),
            "score": card.score(),
            "level": card.level(),
            "measured_weight": card.measured_weight(),
        },
    })
}

fn rule(check: &ScoredCheck, published: &Model) -> Value {
    // GitHub requires both texts of every rule, also of a check that the published model lacks.
    let described = published.check(check.id());
    let description = described.map_or(check.title().to_owned(), |it| format!("{} {}", it.why(), it.rule()));
    json!({
        "id": check.id(),
        "shortDescription": { "text": check.title() },
        "fullDescription": { "text": description.chars().take(MAX_DESCRIPTION).collect::<String>() },
        "help": { "text": described.map(Check::fix).or(check.fix()).unwrap_or(check.title()) },
        "properties": { "tags": [check.category()], "weight": check.weight() },
    })
}

fn result(check: &ScoredCheck, report: &Report, baseline: Option<&Comparison>) -> Value {
    let level = match check.status() {
        Status::Failed if check.is_critical() || check.is_eliminating() => "error",
        Status::Failed => "warning",
        _ => "note",
    };
    let mut places = check.evidence().iter().map(|item| {
        let url = if item.url().is_empty() { report.url() } else { item.url() };
        location(url, item.detail())
    });
    let first = places.next().unwrap_or_else(|| location(report.url(), check.title()));
    let related: Vec<_> = places.zip(1..).map(|(place, id)| with_id(place, id)).collect();
    let mut result = json!({
        "ruleId": check.id(),
        "level": level,
        "message": message(format!("{} {}", summary::finding(check), summary::fix(check).unwrap_or_default()).trim()),
        "locations": [first],
        "relatedLocations": related,
        // One alert for each check, whichever pages the scan sampled.
        "partialFingerprints": { "check/v1": check.id(), "primaryLocationLineHash": line_hash(check) },
        "properties": { "reason": check.reason(), "credit": check.credit(), "blocker": check.is_blocker() },
    });
    if let Some(comparison) = baseline {
        result["baselineState"] =
            match comparison.changes().iter().find(|change| change.id() == check.id()) {
                None => "unchanged",
                Some(c) if c.status_before() == Status::Passed || c.kind() == ChangeKind::BecameMeasured => {
                    "new"
                }
                Some(_) => "updated",
            }
            .into();
    }
    result
}

fn with_id(mut location: Value, id: u32) -> Value {
    location["id"] = id.into();
    location
}

fn location(url: &str, detail: &str) -> Value {
    let region = json!({ "startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": 1 });
    json!({
        "physicalLocation": { "artifactLocation": { "uri": relative_path(url) }, "region": region },
        "message": message(&format!("{url}: {detail}")),
        "properties": { "url": url },
    })
}

/// SARIF reads brackets as links and braces as placeholders.
fn message(text: &str) -> Value {
    let text = text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
    json!({ "text": text.replace('{', "{{").replace('}', "}}") })
}

/// A page as a relative path under its host's name. GitHub refuses a whole file for one `https` location.
fn relative_path(address: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    let place = Url::parse(address).map_or(address.to_owned(), |url| {
        format!("{}{}", url.host_str().unwrap_or_default(), &url[Position::BeforePath..Position::AfterQuery])
    });
    let bytes: Vec<u8> = percent_decode_str(&place).collect();
    let escaped = percent_encode(&bytes, ESCAPED).to_string();
    let segments: Vec<_> =
        escaped.split('/').filter(|segment| !matches!(*segment, "" | "." | "..")).collect();
    if segments.is_empty() { "site".to_owned() } else { segments.join("/") }
}

/// GitHub tells alerts apart by this, and cannot compute it for a page that is no file of the repository.
fn line_hash(check: &ScoredCheck) -> String {
    format!("{}:1", &hex::encode(Sha256::digest(check.id().as_str()))[..16])
}

#[cfg(test)]
mod tests {
    use super::relative_path;

    #[test]
    fn a_location_is_a_relative_path_of_plain_characters() {
        assert_eq!(relative_path("https://shop.example/"), "shop.example");
        assert_eq!(
            relative_path("http://[::1]:80/a b//%2E%2E%2Fc?d[]=1#e"),
            "%5B%3A%3A1%5D/a%20b/c%3Fd%5B%5D%3D1"
        );
    }
}
