//! Lengths of time: "3–5 working days", "thirty days", "48h".

use crate::words::lists::{number, time_unit};
use crate::words::{Folded, Lexicon};

/// How many words may stand between the number and its unit: "14 full calendar days".
const MAX_GAP_WORDS: usize = 2;
const MONTH_HOURS: u32 = 30 * 24;

/// Each unit's length in hours.
const UNIT_HOURS: Lexicon<u32> = Lexicon::new(&[
    (1, time_unit::HOUR),
    (24, time_unit::DAY),
    (168, time_unit::WEEK),
    (336, time_unit::FORTNIGHT),
    (MONTH_HOURS, time_unit::MONTH),
]);

const NUMBER_WORDS: Lexicon<u32> = Lexicon::new(&[
    (1, number::ONE),
    (2, number::TWO),
    (3, number::THREE),
    (4, number::FOUR),
    (5, number::FIVE),
    (6, number::SIX),
    (7, number::SEVEN),
    (8, number::EIGHT),
    (20, number::TWENTY),
    (40, number::FORTY),
    (10, number::TEN),
    (14, number::FOURTEEN),
    (15, number::FIFTEEN),
    (30, number::THIRTY),
    (60, number::SIXTY),
    (90, number::NINETY),
]);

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
            is_in_months: unit.meaning == MONTH_HOURS,
        })
    })
}

/// The number that `head` ends with, or nearly ends with.
pub(super) fn count_before(head: &str) -> Option<u32> {
    let mut words = head.split_ascii_whitespace().rev();
    let count = words.by_ref().take(MAX_GAP_WORDS + 1).find_map(count_of)?;
    // "Twenty-eight", and the Turkish "on dört".
    let tens = words.next().filter(|_| count < 10).and_then(|word| match word {
        "on" => head.contains("on dort").then_some(10),
        _ => spelled(word).filter(|tens| *tens >= 20 && tens % 10 == 0),
    });
    Some(count + tens.unwrap_or(0))
}

fn count_of(word: &str) -> Option<u32> {
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
    // "12月25日" is a date, "9:30" a time and "4,90" a price.
    if stem.ends_with(['月', ':', '.', ',']) {
        return None;
    }
    word.get(stem.len()..)?.parse().ok().or_else(|| spelled(word)).filter(|count| (1..=730).contains(count))
}

fn spelled(word: &str) -> Option<u32> {
    NUMBER_WORDS.whole(&Folded::new(word))
}
