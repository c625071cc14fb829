//! The crate through its public API.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "a test fails by panicking")]

mod cache;
mod confidence;
mod feed;
mod record;
mod score;

use agentglass_ax::{Finding, Patch, Severity, Stage, VerifierDecision};
use proptest::prelude::*;

fn severities() -> impl Strategy<Value = Severity> {
    prop::sample::select(vec![Severity::Critical, Severity::High, Severity::Medium, Severity::Low])
}

/// Up to 14 findings, with the ids `f0`, `f1` and so on.
fn findings() -> impl Strategy<Value = Vec<Finding>> {
    let stage = prop::sample::select(vec![Stage::Rule, Stage::Model]);
    let decision = prop::sample::select(vec![VerifierDecision::Confirmed, VerifierDecision::FalsePositive]);
    prop::collection::vec((severities(), stage, prop::option::of(decision)), 0..15).prop_map(|drawn| {
        let finding = |(index, (severity, stage, decision)): (usize, (_, _, Option<_>))| {
            decision
                .into_iter()
                .fold(Finding::new(format!("f{index}"), severity, stage), Finding::with_verifier_decision)
        };
        drawn.into_iter().enumerate().map(finding).collect()
    })
}

/// A patch for ids from `f0` to `f15`, some of which no finding has.
fn patch() -> impl Strategy<Value = Patch> {
    ("p[0-3]", any::<bool>(), prop::collection::vec(0..16, 0..8)).prop_map(|(id, verified, fixes)| {
        Patch::new(id, fixes.iter().map(|index| format!("f{index}"))).with_verified(verified)
    })
}

fn patches() -> impl Strategy<Value = Vec<Patch>> {
    prop::collection::vec(patch(), 0..5)
}

/// Small counts, counts of any size, and the very largest.
fn counts() -> impl Strategy<Value = u64> {
    prop_oneof![0..12u64, 0..1200u64, any::<u64>(), u64::MAX - 3..=u64::MAX]
}
