//! The report as SARIF 2.1.0: a result for each check that lost points.

use agentready_score::{ChangeKind, Comparison, Model, Report, ScoredCheck, Status};
use serde_json::{Value, json};

use super::{ScanView, summary};

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

pub fn render(view: &ScanView) -> Value {
    log([run(view)])
}

pub fn log(runs: impl IntoIterator<Item = Value>) -> Value {
    json!({ "$schema": SCHEMA, "version": "2.1.0", "runs": Vec::from_iter(runs) })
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
        "invocations": [{ "executionSuccessful": true, "toolExecutionNotifications": notifications }],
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
    let mut rule = json!({
        "id": check.id(),
        "shortDescription": { "text": check.title() },
        "properties": { "tags": [check.category()], "weight": check.weight() },
    });
    if let Some(described) = published.check(check.id()) {
        rule["fullDescription"] = json!({ "text": format!("{} {}", described.why(), described.rule()) });
        rule["help"] = json!({ "text": described.fix() });
    }
    rule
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
        "message": message(format!("{} {}", summary::finding(check), check.fix().unwrap_or_default()).trim()),
        "locations": [first],
        "relatedLocations": related,
        // One alert for each check, whichever pages the scan sampled.
        "partialFingerprints": { "check/v1": check.id() },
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
    json!({ "physicalLocation": { "artifactLocation": { "uri": strict_uri(url) } }, "message": message(detail) })
}

/// SARIF reads brackets as links and braces as placeholders.
fn message(text: &str) -> Value {
    let text = text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
    json!({ "text": text.replace('{', "{{").replace('}', "}}") })
}

/// Browsers leave characters in a URL that RFC 3986, which SARIF follows, does not allow.
fn strict_uri(url: &str) -> String {
    let path_start = url.match_indices('/').nth(2).map_or(url.len(), |(index, _)| index);
    let (origin, path) = url.split_at(path_start);
    let escape = |character: char| match character {
        '[' | ']' | '{' | '}' | '|' | '^' | '`' | '\\' | '"' | '<' | '>' | ' ' => {
            format!("%{:02X}", character as u8)
        }
        _ => character.to_string(),
    };
    origin.to_owned() + &path.chars().map(escape).collect::<String>()
}
