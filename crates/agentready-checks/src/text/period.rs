//! Lengths of time: "3–5 working days", "thirty days", "48h".

use super::tables::time::{NUMBER_WORDS, UNIT_HOURS};
use crate::words::Folded;

/// How many words may stand between the number and its unit: "14 full calendar days".
const MAX_GAP_WORDS: usize = 2;
const WEEK_HOURS: u32 = 7 * 24;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Period {
    /// The upper end of a range.
    pub(super) hours: u32,
    /// Where the unit stands in the folded text.
    pub(super) position: usize,
    pub(super) is_in_months: bool,
}

impl Period {
    pub(super) fn days(self) -> u32 {
        self.hours.div_ceil(24)
    }
}

pub(super) fn periods(text: &Folded) -> impl Iterator<Item = Period> {
    UNIT_HOURS.hits(text).into_iter().filter_map(|unit| {
        let count = count_before(text.as_str().get(..unit.start)?)?;
        Some(Period {
            hours: count.checked_mul(unit.meaning)?,
            position: unit.start,
            is_in_months: unit.meaning > WEEK_HOURS,
        })
    })
}

/// The number that `head` ends with, or nearly ends with.
pub(super) fn count_before(head: &str) -> Option<u32> {
    head.split_ascii_whitespace().rev().take(MAX_GAP_WORDS + 1).find_map(|word| {
        let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
        // "12月25日" is a date, "9:30" a time and "4,90" a price.
        if stem.ends_with(['月', ':', '.', ',']) {
            return None;
        }
        let digits = word.get(stem.len()..)?;
        digits
            .parse()
            .ok()
            .or_else(|| NUMBER_WORDS.longest(&Folded::new(word)))
            .filter(|count| (1..=730).contains(count))
    })
}
