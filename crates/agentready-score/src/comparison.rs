use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::formula::Totals;
use crate::{CheckId, Credit, Error, ErrorKind, Outcome, Report, Role, ScoredCheck, Status};

/// What changed from a baseline report to a later one.
///
/// ```
/// use agentready_score::{Assessment, CheckResult, Comparison, Model, Outcome, Report, Sector};
///
/// let report = |outcome| {
///     let result = CheckResult::new("store.price_match", outcome);
///     Report::new(&Model::v1(Sector::Store), Assessment::new("https://shop.example/").with_result(result))
/// };
/// let baseline = report(Outcome::Passed)?;
/// assert!(Comparison::new(&baseline, &report(Outcome::Failed)?)?.is_regression());
/// assert!(Comparison::new(&baseline, &report(Outcome::NotVerifiable)?)?.is_regression());
/// assert!(!Comparison::new(&baseline, &baseline)?.is_regression());
/// # Ok::<(), agentready_score::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Comparison {
    /// There is a new blocker, the score fell, or what the baseline measured can no longer be.
    regression: bool,
    score_before: Option<u8>,
    score_after: Option<u8>,
    new_blockers: Vec<CheckId>,
    /// The critical checks that the baseline measured, and the later report could not.
    #[serde(default)]
    lost_critical_checks: Vec<CheckId>,
    /// Most of the baseline's products, rooms or services no longer open.
    #[serde(default)]
    lost_most_offers: bool,
    changes: Vec<Change>,
}

/// One check that came out differently.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Change {
    id: CheckId,
    kind: ChangeKind,
    status_before: Status,
    status_after: Status,
    credit_before: Option<Credit>,
    credit_after: Option<Credit>,
}

/// The direction of a [`Change`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ChangeKind {
    /// It earns less.
    Worse,
    /// It earns more.
    Better,
    /// It was measured and now is not, which says nothing of the site.
    BecameUnverifiable,
    /// It was not measured and now is.
    BecameMeasured,
}

impl Comparison {
    /// Compares two reports. Fails when they differ in sector, or in their model's name, checks or weights.
    pub fn new(baseline: &Report, current: &Report) -> Result<Self, Error> {
        if baseline.sector() != current.sector() {
            let (was, is) = (baseline.sector(), current.sector());
            let message = format!("the baseline scores a {was}, but this report scores a {is}");
            return Err(Error::new(ErrorKind::NotComparable, message));
        }
        baseline.ensure_same_model(current)?;
        let (before, after) = (baseline.scorecard(), current.scorecard());
        let earlier: BTreeMap<_, _> = before.checks().iter().map(|c| (c.id(), c.outcome())).collect();
        let outcome_before = |c: &ScoredCheck| earlier.get(c.id()).copied().unwrap_or(Outcome::NotVerifiable);

        // Checks that can no longer be measured keep their old outcome, so they neither cause a fall nor hide one.
        let like_for_like = Totals::supposing(after.checks(), |check| match check.credit() {
            Some(_) => check.outcome(),
            None => outcome_before(check),
        });
        let fell_to = |score: Option<u8>| score.zip(before.score()).is_some_and(|(now, then)| now < then);
        let new_blockers: Vec<_> =
            after.blockers().iter().filter(|id| !before.blockers().contains(id)).cloned().collect();
        let is_lost = |c: &&ScoredCheck| {
            let was_measured = c.is_critical() && outcome_before(c).credit().is_some();
            was_measured
                && (c.credit().is_none()
                    || before.check(c.id()).is_some_and(|then| is_hidden(then, c, current)))
        };
        let lost_critical_checks: Vec<_> =
            after.checks().iter().filter(is_lost).map(|c| c.id().clone()).collect();
        let lost_most_offers = has_lost_most_offers(baseline, current);
        Ok(Self {
            regression: !new_blockers.is_empty()
                || !lost_critical_checks.is_empty()
                || lost_most_offers
                || (before.score().is_some() && after.score().is_none())
                || fell_to(like_for_like.capped()),
            lost_critical_checks,
            lost_most_offers,
            score_before: before.score(),
            score_after: after.score(),
            new_blockers,
            changes: after.checks().iter().filter_map(|c| Change::between(outcome_before(c), c)).collect(),
        })
    }

    /// Whether there is a new blocker, a critical check or the score can no longer be measured, most offers
    /// no longer open, or the score is lower with every other check that became unverifiable counted as it was.
    pub fn is_regression(&self) -> bool {
        self.regression
    }

    /// The baseline's score.
    pub fn score_before(&self) -> Option<u8> {
        self.score_before
    }

    /// The later report's score.
    pub fn score_after(&self) -> Option<u8> {
        self.score_after
    }

    /// The blockers that the baseline did not have.
    pub fn new_blockers(&self) -> &[CheckId] {
        &self.new_blockers
    }

    /// The critical checks that the baseline measured, and the later report could not.
    pub fn lost_critical_checks(&self) -> &[CheckId] {
        &self.lost_critical_checks
    }

    /// Whether more than half of the baseline's products, rooms or services still exist and no longer open.
    pub fn lost_most_offers(&self) -> bool {
        self.lost_most_offers
    }

    /// The checks that came out differently, in the model's order.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }
}

/// Whether a check improved only because a page that showed its fault no longer opens.
fn is_hidden(then: &ScoredCheck, now: &ScoredCheck, current: &Report) -> bool {
    now.credit() > then.credit() && then.evidence().iter().any(|seen| is_closed_in(current, seen.url()))
}

fn has_lost_most_offers(baseline: &Report, current: &Report) -> bool {
    let offer_roles = [Role::Product, Role::Room, Role::Service].map(Role::as_str);
    let offers = || baseline.pages().iter().filter(|page| offer_roles.contains(&page.role()));
    2 * offers().filter(|page| is_closed_in(current, page.url())).count() > offers().count()
}

/// Whether a page of the baseline, which may be of another host, no longer opens. A page that is gone for good
/// is not closed: it takes its faults with it.
fn is_closed_in(current: &Report, url: &str) -> bool {
    fn path(url: &str) -> Option<&str> {
        url.splitn(4, '/').nth(3)
    }
    let mut closed = current.closed().iter().filter(|page| page.reason() != "not_found");
    path(url).is_some() && closed.any(|page| path(page.url()) == path(url))
}

impl Change {
    fn between(before: Outcome, after: &ScoredCheck) -> Option<Self> {
        let kind = match (before.credit(), after.credit()) {
            (None, None) => return None,
            (Some(_), None) => ChangeKind::BecameUnverifiable,
            (None, Some(_)) => ChangeKind::BecameMeasured,
            (Some(then), Some(now)) => {
                // Failing is worse than partly passing with no credit, because it can block.
                match (now, after.outcome() != Outcome::Failed).cmp(&(then, before != Outcome::Failed)) {
                    Ordering::Less => ChangeKind::Worse,
                    Ordering::Equal => return None,
                    Ordering::Greater => ChangeKind::Better,
                }
            }
        };
        Some(Self {
            id: after.id().clone(),
            kind,
            status_before: before.status(),
            status_after: after.status(),
            credit_before: before.credit(),
            credit_after: after.credit(),
        })
    }

    /// The check.
    pub fn id(&self) -> &CheckId {
        &self.id
    }

    /// Which way it moved.
    pub fn kind(&self) -> ChangeKind {
        self.kind
    }

    /// Its status in the baseline.
    pub fn status_before(&self) -> Status {
        self.status_before
    }

    /// Its status now.
    pub fn status_after(&self) -> Status {
        self.status_after
    }

    /// Its credit in the baseline.
    pub fn credit_before(&self) -> Option<Credit> {
        self.credit_before
    }

    /// Its credit now.
    pub fn credit_after(&self) -> Option<Credit> {
        self.credit_after
    }
}

impl ChangeKind {
    /// The words to show a person.
    pub const fn label(self) -> &'static str {
        match self {
            Self::Worse => "worse",
            Self::Better => "better",
            Self::BecameUnverifiable => "became unverifiable",
            Self::BecameMeasured => "now measured",
        }
    }
}
