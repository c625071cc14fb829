use serde::{Deserialize, Serialize};

use crate::{Category, Check, CheckId, CheckResult, Credit, EvidenceItem, Outcome, Reason, Sector, Status};

/// A check's result beside its weight and flags: one row of a scorecard or of a page's report.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct ScoredCheck {
    #[serde(flatten)]
    result: CheckResult,
    title: String,
    category: Category,
    weight: u32,
    critical: bool,
    eliminating: bool,
}

impl ScoredCheck {
    /// Joins `check` with its result for a site of `sector`.
    ///
    /// Another sector's check is not applicable whatever the result says, and one without a result is not
    /// verifiable. A result that lost points and brings no fix gets the check's.
    pub fn new(check: &Check, sector: Sector, result: Option<&CheckResult>) -> Self {
        let unmeasured = |outcome, reason| CheckResult::new(check.id(), outcome).with_reason(reason);
        let mut result = match result {
            _ if !check.applies_to(sector) => unmeasured(Outcome::NotApplicable, Reason::OTHER_SECTOR),
            Some(result) => result.clone(),
            None => unmeasured(Outcome::NotVerifiable, Reason::NO_RESULT),
        };
        let lost_points = result.outcome().credit().is_some_and(|credit| credit < Credit::FULL);
        if lost_points && result.fix().is_none() && !check.fix().is_empty() {
            result = result.with_fix(check.fix());
        }
        Self::of(check, result)
    }

    /// Joins `check` with a result, which stays as it is.
    pub fn of(check: &Check, result: CheckResult) -> Self {
        Self {
            result,
            title: check.title().to_owned(),
            category: check.category(),
            weight: check.weight(),
            critical: check.is_critical(),
            eliminating: check.is_eliminating(),
        }
    }

    /// How the check came out, and why.
    pub fn result(&self) -> &CheckResult {
        &self.result
    }

    /// The check's stable name.
    pub fn id(&self) -> &CheckId {
        self.result.id()
    }

    /// Its name for people.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The group in which it is reported.
    pub fn category(&self) -> Category {
        self.category
    }

    /// The points that it can earn.
    pub fn weight(&self) -> u32 {
        self.weight
    }

    /// Whether failing it is a blocker.
    pub fn is_critical(&self) -> bool {
        self.critical
    }

    /// Whether failing it makes an agent drop the seller.
    pub fn is_eliminating(&self) -> bool {
        self.eliminating
    }

    /// Whether it is critical and failed.
    pub fn is_blocker(&self) -> bool {
        self.critical && self.outcome() == Outcome::Failed
    }

    /// How it came out.
    pub fn outcome(&self) -> Outcome {
        self.result.outcome()
    }

    /// How it came out, without the credit.
    pub fn status(&self) -> Status {
        self.outcome().status()
    }

    /// What it earned, or `None` when it was not measured.
    pub fn credit(&self) -> Option<Credit> {
        self.outcome().credit()
    }

    /// weight × (1 − credit), for display; 0 when it was not measured.
    pub fn points_lost(&self) -> f64 {
        let lost = self.credit().map_or(0, |credit| Credit::FULL.units() - credit.units());
        f64::from(self.weight) * f64::from(lost) / f64::from(Credit::FULL.units())
    }

    /// See [`CheckResult::reason`].
    pub fn reason(&self) -> &Reason {
        self.result.reason()
    }

    /// See [`CheckResult::message`].
    pub fn message(&self) -> Option<&str> {
        self.result.message()
    }

    /// See [`CheckResult::evidence`].
    pub fn evidence(&self) -> &[EvidenceItem] {
        self.result.evidence()
    }

    /// See [`CheckResult::fix`].
    pub fn fix(&self) -> Option<&str> {
        self.result.fix()
    }

    /// See [`CheckResult::snippet`].
    pub fn snippet(&self) -> Option<&str> {
        self.result.snippet()
    }

    /// See [`CheckResult::platform_fix`].
    pub fn platform_fix(&self) -> Option<&crate::PlatformFix> {
        self.result.platform_fix()
    }
}
