use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{Finding, Findings, Patch, SCHEMA_VERSION, Stage};

const FULL_TENTHS: u64 = 1000;
const MAX_BONUS_TENTHS: u64 = 350;
const RECOVERY_PERCENT: u64 = 65;

/// The AX of a page, how it came about, and how often the model invented a finding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Score {
    schema_version: u32,
    /// 0 to 100, rounded half up.
    ax: u8,
    /// The AX before rounding, a whole number of tenths.
    ax_exact: f64,
    /// The summed weights of the kept findings.
    penalty: u64,
    /// The points that verified patches win back, 35 at most.
    recovery_bonus: f64,
    kept_findings: usize,
    vetoed_findings: usize,
    /// The ids of the kept findings that a verified patch fixes.
    recovered: Vec<String>,
    /// Ids in verified patches that name no kept finding, and so earn nothing.
    ignored_fixes: Vec<String>,
    /// The share of stage-2 findings that the verifier vetoed, from 0 to 1.
    hallucination_rate: Option<f64>,
    hallucination_summary: Option<String>,
}

impl Score {
    pub(crate) fn of(page: &Findings) -> Self {
        let weight = |finding: &Finding| u64::from(finding.severity().weight());
        let kept = || page.findings().iter().filter(|finding| finding.is_kept());
        let claimed: BTreeSet<_> =
            page.patches().iter().filter(|patch| patch.is_verified()).flat_map(Patch::fixes).collect();
        let recovered = || kept().filter(|finding| claimed.contains(finding.id()));
        let ignored = claimed.iter().filter(|id| !page.get(id).is_some_and(Finding::is_kept));

        let penalty: u64 = kept().map(weight).sum();
        // Every weight is even, so 65% of it is a whole number of tenths.
        let bonus = (recovered().map(weight).sum::<u64>() * RECOVERY_PERCENT / 10).min(MAX_BONUS_TENTHS);
        let ax_tenths = (FULL_TENTHS + bonus).saturating_sub(penalty * 10).min(FULL_TENTHS) as u16;
        let hallucination_rate = hallucination_rate(page.findings());
        Self {
            schema_version: SCHEMA_VERSION,
            ax: ((ax_tenths + 5) / 10) as u8,
            ax_exact: f64::from(ax_tenths) / 10.0,
            penalty,
            recovery_bonus: bonus as f64 / 10.0,
            kept_findings: kept().count(),
            vetoed_findings: page.findings().len() - kept().count(),
            recovered: recovered().map(|finding| finding.id().to_owned()).collect(),
            ignored_fixes: ignored.map(|&id| id.to_owned()).collect(),
            hallucination_rate,
            hallucination_summary: hallucination_rate.map(hallucination_summary),
        }
    }

    /// The AX from 0 to 100, rounded half up.
    pub fn ax(&self) -> u8 {
        self.ax
    }

    /// The AX before rounding.
    pub fn ax_exact(&self) -> f64 {
        self.ax_exact
    }

    /// The AX before rounding, in tenths of a point.
    pub fn ax_tenths(&self) -> u16 {
        (self.ax_exact * 10.0).round() as u16
    }

    /// The summed weights of the kept findings.
    pub fn penalty(&self) -> u64 {
        self.penalty
    }

    /// The points that verified patches win back, 35 at most.
    pub fn recovery_bonus(&self) -> f64 {
        self.recovery_bonus
    }

    /// How many findings count.
    pub fn kept_findings(&self) -> usize {
        self.kept_findings
    }

    /// How many findings are marked as false positives.
    pub fn vetoed_findings(&self) -> usize {
        self.vetoed_findings
    }

    /// The ids of the kept findings that a verified patch fixes.
    pub fn recovered(&self) -> &[String] {
        &self.recovered
    }

    /// Ids in verified patches that name no kept finding, and so earn nothing.
    pub fn ignored_fixes(&self) -> &[String] {
        &self.ignored_fixes
    }

    /// The share of stage-2 findings that were vetoed, or `None` when there was none to judge.
    pub fn hallucination_rate(&self) -> Option<f64> {
        self.hallucination_rate
    }

    /// The rate as a sentence, such as `25% on first pass → 0% after verifier`.
    pub fn hallucination_summary(&self) -> Option<&str> {
        self.hallucination_summary.as_deref()
    }
}

fn hallucination_rate(findings: &[Finding]) -> Option<f64> {
    let proposed = || findings.iter().filter(|finding| finding.stage() == Stage::Model);
    let (vetoed, all) = (proposed().filter(|finding| !finding.is_kept()).count(), proposed().count());
    (all > 0).then(|| vetoed as f64 / all as f64)
}

fn hallucination_summary(rate: f64) -> String {
    // In floats and with ties to even, so that Python's `{:.0%}` prints the same figure.
    format!("{}% on first pass → 0% after verifier", (rate * 100.0).round_ties_even())
}
