//! Version 1 of everything that is hashed. It is frozen: any change here changes published addresses.
//!
//! The fields are spelt out, not derived, so that the public types can grow without touching them.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::{Change, Element, FeedEntry, Finding, Findings, Patch, ScanRequest, canonical};

pub(crate) const VERSION: u64 = 1;
pub(crate) const SCAN_FORMAT: &str = "agentglass-scan";

pub(crate) fn request_bytes(asked: &ScanRequest) -> Vec<u8> {
    canonical::to_bytes(
        &json!({"format": "agentglass-request", "version": VERSION, "request": request(asked)}),
    )
}

pub(crate) fn scan_bytes(asked: &ScanRequest, page: &Findings, completed_at: u64) -> Vec<u8> {
    let score = page.score();
    canonical::to_bytes(&json!({
        "format": SCAN_FORMAT,
        "version": VERSION,
        "request": request(asked),
        "findings": page.findings().iter().map(finding).collect::<Value>(),
        "patches": page.patches().iter().map(patch).collect::<Value>(),
        "ax": score.ax(),
        "ax_tenths": score.ax_tenths(),
        "completed_at": completed_at,
    }))
}

/// The entry without its own hash. The first entry has no `previous`.
pub(crate) fn entry_bytes(entry: &FeedEntry) -> Vec<u8> {
    let mut fields = json!({
        "version": VERSION,
        "sequence": entry.sequence(),
        "address": entry.address(),
        "request_address": entry.request_address(),
        "url": entry.url(),
        "ax": entry.ax(),
        "completed_at": entry.completed_at(),
    });
    if let Some(previous) = entry.previous() {
        fields["previous"] = json!(previous);
    }
    canonical::to_bytes(&fields)
}

fn request(request: &ScanRequest) -> Value {
    json!({
        "url": request.url(),
        "task": request.task(),
        "agents": request.agents().collect::<Value>(),
        "options": request.options().collect::<BTreeMap<_, _>>(),
        "engine_version": request.engine_version(),
    })
}

fn finding(finding: &Finding) -> Value {
    let mut fields = json!({
        "id": finding.id(),
        "severity": finding.severity().as_str(),
        "stage": finding.stage().number(),
        "verifier_note": finding.verifier_note(),
        "rule": finding.rule(),
        "summary": finding.summary(),
        "elements": finding.elements().iter().map(element).collect::<Value>(),
    });
    if let Some(decision) = finding.verifier_decision() {
        fields["verifier_decision"] = decision.as_str().into();
    }
    fields
}

fn element(element: &Element) -> Value {
    json!({"selector": element.selector(), "html": element.html(), "note": element.note()})
}

fn patch(patch: &Patch) -> Value {
    json!({
        "id": patch.id(),
        "verified": patch.is_verified(),
        "fixes": patch.fixes().collect::<Value>(),
        "origin": patch.origin(),
        "recipe": patch.recipe(),
        "changes": patch.changes().iter().map(change).collect::<Value>(),
        "diff": patch.diff(),
        "note": patch.note(),
    })
}

fn change(change: &Change) -> Value {
    json!({"action": change.action(), "selector": change.selector(), "name": change.name(), "value": change.value()})
}
