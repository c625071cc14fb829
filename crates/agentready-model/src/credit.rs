//! The exact share of its weight that a check earns.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Error, ErrorKind};

/// The share of its weight that a check earned, from 0 to 1, held exactly.
///
/// A credit is a whole number of units of 1/90,090,000. Every fraction with a denominator up to 16 and
/// every four-place decimal is exact, and survives a trip through a JSON number. Any other value is
/// rounded to the nearest unit when the credit is made.
///
/// ```
/// use agentready_model::Credit;
///
/// let third = Credit::ratio(1, 3)?;
/// assert_eq!(third.units() * 3, Credit::FULL.units());
/// assert_eq!(Credit::new(third.to_f64())?, third);
/// assert_eq!(Credit::mean([Credit::ZERO, Credit::FULL]), Some(Credit::HALF));
/// # Ok::<(), agentready_model::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(try_from = "f64", into = "f64")]
pub struct Credit(u32);

const UNITS: u32 = 90_090_000;

impl Credit {
    /// Nothing earned.
    pub const ZERO: Self = Self(0);
    /// What a partly passed check earns when it names no credit.
    pub const HALF: Self = Self(UNITS / 2);
    /// The whole weight.
    pub const FULL: Self = Self(UNITS);

    /// The credit nearest to `value`. Fails on NaN and outside 0 to 1.
    pub fn new(value: f64) -> Result<Self, Error> {
        if !(0.0..=1.0).contains(&value) {
            return Err(Error::new(
                ErrorKind::InvalidCredit,
                format!("credit {value} is not between 0 and 1"),
            ));
        }
        Ok(Self((value * f64::from(UNITS)).round() as u32))
    }

    /// `part` out of `whole`. Fails when `whole` is 0 or less than `part`.
    pub fn ratio(part: u64, whole: u64) -> Result<Self, Error> {
        if whole == 0 || part > whole {
            let message = format!("credit {part}/{whole} is not between 0 and 1");
            return Err(Error::new(ErrorKind::InvalidCredit, message));
        }
        Ok(Self::nearest(u128::from(part) * u128::from(UNITS), u128::from(whole)))
    }

    /// The mean of some credits, or `None` of none.
    pub fn mean(credits: impl IntoIterator<Item = Self>) -> Option<Self> {
        let (sum, count) = credits.into_iter().fold((0, 0), |(sum, n), c| (sum + u128::from(c.0), n + 1));
        (count > 0).then(|| Self::nearest(sum, count))
    }

    /// The exact value, in units of which [`Credit::FULL`] has 90,090,000.
    pub const fn units(self) -> u32 {
        self.0
    }

    /// The nearest float, for display.
    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / f64::from(UNITS)
    }

    fn nearest(units: u128, divisor: u128) -> Self {
        Self(((2 * units + divisor) / (2 * divisor)) as u32)
    }
}

impl TryFrom<f64> for Credit {
    type Error = Error;

    fn try_from(value: f64) -> Result<Self, Error> {
        Self::new(value)
    }
}

impl From<Credit> for f64 {
    fn from(credit: Credit) -> Self {
        credit.to_f64()
    }
}

impl fmt::Display for Credit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_f64().fmt(f)
    }
}

impl fmt::Debug for Credit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Credit({self})")
    }
}
