//! The weighted mean and the cap, in integers.

use crate::{Credit, Outcome, ScoredCheck};

const FULL: u128 = Credit::FULL.units() as u128;

/// 100 × `part` ÷ `whole`, rounded half up. `part` is at most `whole`.
pub(crate) fn percent(part: u128, whole: u128) -> Option<u8> {
    (200 * part + whole).checked_div(2 * whole).and_then(|percent| u8::try_from(percent).ok())
}

/// weight × (1 − credit), in credit units; 0 for a check that was not measured.
pub(crate) fn units_lost(check: &ScoredCheck) -> u64 {
    let lost = check.credit().map_or(0, |credit| Credit::FULL.units() - credit.units());
    u64::from(check.weight()) * u64::from(lost)
}

/// The sums over the measured ones among some checks.
#[derive(Default)]
pub(crate) struct Totals {
    pub(crate) weight: u64,
    units_earned: u128,
    blockers: usize,
}

impl Totals {
    pub(crate) fn of<'a>(checks: impl IntoIterator<Item = &'a ScoredCheck>) -> Self {
        Self::supposing(checks, ScoredCheck::outcome)
    }

    /// The sums had each check come out as `outcome_of` says.
    pub(crate) fn supposing<'a>(
        checks: impl IntoIterator<Item = &'a ScoredCheck>,
        outcome_of: impl Fn(&ScoredCheck) -> Outcome,
    ) -> Self {
        let mut totals = Self::default();
        for check in checks {
            let outcome = outcome_of(check);
            let Some(credit) = outcome.credit() else { continue };
            totals.weight += u64::from(check.weight());
            totals.units_earned += u128::from(check.weight()) * u128::from(credit.units());
            totals.blockers += usize::from(check.is_critical() && outcome == Outcome::Failed);
        }
        totals
    }

    pub(crate) fn uncapped(&self) -> Option<u8> {
        percent(self.units_earned, u128::from(self.weight) * FULL)
    }

    pub(crate) fn capped(&self) -> Option<u8> {
        let cap = match self.blockers {
            0 => 100,
            1 => 59,
            _ => 39,
        };
        self.uncapped().map(|score| score.min(cap))
    }
}
