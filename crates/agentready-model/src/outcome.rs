//! How a check came out, and how outcomes on several pages become one.

use crate::code::word_enum;
use crate::{Credit, Error, ErrorKind};

/// How a check came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// Earns the whole weight.
    Passed,
    /// Earns this share of the weight, and never blocks.
    PartlyPassed(Credit),
    /// Earns nothing. Failing a critical check is a blocker.
    Failed,
    /// The page did not open or the fact cannot be seen from outside. Left out of the score.
    NotVerifiable,
    /// The check belongs to another sector. Left out of the score.
    NotApplicable,
}

word_enum! {
    /// An [`Outcome`] without its credit.
    Status, "status" {
        /// See [`Outcome::Passed`].
        Passed = ("passed", "passed"),
        /// See [`Outcome::PartlyPassed`].
        PartlyPassed = ("partly_passed", "partly passed"),
        /// See [`Outcome::Failed`].
        Failed = ("failed", "failed"),
        /// See [`Outcome::NotVerifiable`].
        NotVerifiable = ("not_verifiable", "not verifiable"),
        /// See [`Outcome::NotApplicable`].
        NotApplicable = ("not_applicable", "not applicable"),
    }
}

impl Outcome {
    /// Failed at 0, passed at 1, partly passed between them.
    pub fn from_credit(credit: Credit) -> Self {
        match credit {
            Credit::ZERO => Self::Failed,
            Credit::FULL => Self::Passed,
            _ => Self::PartlyPassed(credit),
        }
    }

    /// The one outcome of a check from its outcomes on single pages, as a scan and an audit combine them.
    ///
    /// It is the mean credit of the measured pages, and a critical check fails when more than half of them
    /// fail. With no page measured, the check is not verifiable.
    ///
    /// ```
    /// use agentready_model::{Credit, Outcome::{self, *}};
    ///
    /// let pages = [Failed, Failed, Passed, NotVerifiable];
    /// assert_eq!(Outcome::combine(pages, true), Failed);
    /// assert_eq!(Outcome::combine(pages, false), PartlyPassed(Credit::ratio(1, 3)?));
    /// assert_eq!(Outcome::combine([Failed, Passed], true), PartlyPassed(Credit::HALF));
    /// assert_eq!(Outcome::combine([NotVerifiable], true), NotVerifiable);
    /// # Ok::<(), agentready_model::Error>(())
    /// ```
    pub fn combine(pages: impl IntoIterator<Item = Self>, is_critical: bool) -> Self {
        let mut failed_minus_others = 0_i64;
        let credits = pages.into_iter().filter_map(Self::credit).inspect(|&credit| {
            failed_minus_others += if credit == Credit::ZERO { 1 } else { -1 };
        });
        match Credit::mean(credits) {
            None => Self::NotVerifiable,
            Some(_) if is_critical && failed_minus_others > 0 => Self::Failed,
            Some(mean) => Self::from_credit(mean),
        }
    }

    /// Joins the two fields that JSON holds. Partly passed without a credit earns a half.
    ///
    /// Fails when the credit contradicts the status, as 0.2 does `passed`.
    pub fn from_status(status: Status, credit: Option<Credit>) -> Result<Self, Error> {
        let outcome = match status {
            Status::Passed => Self::Passed,
            Status::PartlyPassed => Self::PartlyPassed(credit.unwrap_or(Credit::HALF)),
            Status::Failed => Self::Failed,
            Status::NotVerifiable => Self::NotVerifiable,
            Status::NotApplicable => Self::NotApplicable,
        };
        match credit {
            Some(given) if outcome.credit() != credit => Err(Error::new(
                ErrorKind::InvalidCredit,
                format!("credit {given} contradicts status {status}"),
            )),
            _ => Ok(outcome),
        }
    }

    /// The outcome without its credit.
    pub const fn status(self) -> Status {
        match self {
            Self::Passed => Status::Passed,
            Self::PartlyPassed(_) => Status::PartlyPassed,
            Self::Failed => Status::Failed,
            Self::NotVerifiable => Status::NotVerifiable,
            Self::NotApplicable => Status::NotApplicable,
        }
    }

    /// What it earned, or `None` when the check was not measured.
    pub const fn credit(self) -> Option<Credit> {
        match self {
            Self::Passed => Some(Credit::FULL),
            Self::PartlyPassed(credit) => Some(credit),
            Self::Failed => Some(Credit::ZERO),
            Self::NotVerifiable | Self::NotApplicable => None,
        }
    }
}
