use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::formula::{Totals, units_lost};
use crate::{Category, CheckId, CheckResult, Error, ErrorKind, Level, Model, Outcome, Reason, ScoredCheck};

const PRIORITIES_IN_POTENTIAL: usize = 3;

/// Scores `results`, given in any order, against `model`.
///
/// A check with no result is not verifiable. Fails when a result's id is repeated or not in the model.
pub fn score(model: &Model, results: &[CheckResult]) -> Result<Scorecard, Error> {
    let known: BTreeSet<_> = model.checks().iter().map(|check| check.id()).collect();
    let mut by_id = BTreeMap::new();
    for result in results {
        if !known.contains(result.id()) {
            let message = format!("model \"{}\" has no check \"{}\"", model.name(), result.id());
            return Err(Error::new(ErrorKind::UnknownCheck, message));
        }
        if by_id.insert(result.id(), result).is_some() {
            return Err(Error::repeated(result.id()));
        }
    }
    let rows = model.checks().iter().map(|c| ScoredCheck::new(c, model.sector(), by_id.get(c.id()).copied()));
    Ok(Scorecard::new(rows.collect(), model.minimum_weight()))
}

/// The score and everything that follows from it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(try_from = "SavedScorecard")]
pub struct Scorecard {
    /// From 0 to 100, after the cap; null when too little was measured.
    score: Option<u8>,
    level: Option<Level>,
    uncapped_score: Option<u8>,
    /// The score with the first three priorities passed.
    potential_score: Option<u8>,
    measured_weight: u64,
    /// The least measured weight that gets a score.
    minimum_weight: u64,
    categories: BTreeMap<Category, Option<u8>>,
    blockers: Vec<CheckId>,
    eliminated_by: Vec<CheckId>,
    priorities: Vec<CheckId>,
    checks: Vec<ScoredCheck>,
}

impl Scorecard {
    pub(crate) fn new(checks: Vec<ScoredCheck>, minimum_weight: u64) -> Self {
        let ids = |keep: fn(&ScoredCheck) -> bool| -> Vec<CheckId> {
            checks.iter().filter(|check| keep(check)).map(|check| check.id().clone()).collect()
        };
        let eliminated_by = ids(eliminates);
        let priorities: Vec<_> = by_priority(&checks).iter().map(|check| check.id().clone()).collect();

        let totals = Totals::of(&checks);
        let score = totals.capped().filter(|_| totals.weight >= minimum_weight);
        let first = &priorities[..priorities.len().min(PRIORITIES_IN_POTENTIAL)];
        let mended = Totals::supposing(&checks, |check| {
            if first.contains(check.id()) { Outcome::Passed } else { check.outcome() }
        });
        let category_score =
            |category| Totals::of(checks.iter().filter(|c| c.category() == category)).uncapped();

        Self {
            score,
            level: score.map(|score| Level::of(score, !eliminated_by.is_empty())),
            uncapped_score: score.and(totals.uncapped()),
            potential_score: score.and(mended.capped().max(score)),
            measured_weight: totals.weight,
            minimum_weight,
            categories: Category::ALL.iter().map(|&category| (category, category_score(category))).collect(),
            blockers: ids(ScoredCheck::is_blocker),
            eliminated_by,
            priorities,
            checks,
        }
    }

    /// From 0 to 100, capped at 59 by one blocker and at 39 by more. `None` when too little was measured.
    pub fn score(&self) -> Option<u8> {
        self.score
    }

    /// The band that the score falls in.
    pub fn level(&self) -> Option<Level> {
        self.level
    }

    /// The score before the blockers' cap.
    pub fn uncapped_score(&self) -> Option<u8> {
        self.uncapped_score
    }

    /// The score with the first three priorities passed.
    pub fn potential_score(&self) -> Option<u8> {
        self.potential_score
    }

    /// The weight of the checks that passed, partly passed or failed.
    pub fn measured_weight(&self) -> u64 {
        self.measured_weight
    }

    /// The least measured weight that gets a score.
    pub fn minimum_weight(&self) -> u64 {
        self.minimum_weight
    }

    /// The weighted mean within a category, with no cap. `None` when nothing in it was measured.
    pub fn category_score(&self, category: Category) -> Option<u8> {
        self.categories.get(&category).copied().flatten()
    }

    /// The critical checks that failed, in the model's order.
    pub fn blockers(&self) -> &[CheckId] {
        &self.blockers
    }

    /// The checks for which an agent would drop the seller, in the model's order: the eliminating ones that failed,
    /// and one whose reason is [`NO_READABLE_OFFER`](crate::Reason::NO_READABLE_OFFER).
    pub fn eliminated_by(&self) -> &[CheckId] {
        &self.eliminated_by
    }

    /// The checks that lost points: blockers first, then by points lost, then in the model's order.
    pub fn priorities(&self) -> &[CheckId] {
        &self.priorities
    }

    /// The rows of [`priorities`](Self::priorities), in that order.
    pub fn priority_checks(&self) -> impl Iterator<Item = &ScoredCheck> {
        by_priority(&self.checks).into_iter()
    }

    /// Every check of the model, in its order.
    pub fn checks(&self) -> &[ScoredCheck] {
        &self.checks
    }

    /// The row of one check.
    pub fn check(&self, id: impl AsRef<str>) -> Option<&ScoredCheck> {
        self.checks.iter().find(|check| check.id() == id.as_ref())
    }
}

/// Whether an agent would drop the seller over this result: an eliminating check failed, or no offer could be read.
fn eliminates(check: &ScoredCheck) -> bool {
    check.is_eliminating() && check.outcome() == Outcome::Failed
        || check.reason() == Reason::NO_READABLE_OFFER
}

fn by_priority(checks: &[ScoredCheck]) -> Vec<&ScoredCheck> {
    let mut losing: Vec<_> = checks.iter().filter(|check| units_lost(check) > 0).collect();
    // A stable sort leaves ties in the model's order.
    losing.sort_by_key(|check| Reverse((check.is_blocker(), units_lost(check))));
    losing
}

/// What loading a scorecard reads. The rest is computed again, and the score must come out as it was saved.
#[derive(Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub(crate) struct SavedScorecard {
    score: Option<u8>,
    minimum_weight: u64,
    checks: Vec<ScoredCheck>,
}

impl TryFrom<SavedScorecard> for Scorecard {
    type Error = Error;

    fn try_from(saved: SavedScorecard) -> Result<Self, Error> {
        let invalid = |message: String| Error::new(ErrorKind::InvalidReport, message);
        let mut seen = BTreeSet::new();
        for check in &saved.checks {
            if !seen.insert(check.id()) {
                return Err(Error::repeated(check.id()));
            }
            if check.weight() == 0 {
                return Err(invalid(format!("check \"{}\" has weight 0", check.id())));
            }
        }
        let scorecard = Scorecard::new(saved.checks, saved.minimum_weight);
        if scorecard.score() != saved.score {
            let [stated, given] =
                [saved.score, scorecard.score()].map(|score| score.map_or("null".into(), |s| s.to_string()));
            return Err(invalid(format!("the report's score is {stated}, but its checks give {given}")));
        }
        Ok(scorecard)
    }
}
