//! Lengths of time: "3–5 working days", "thirty days", "48h".

use crate::words::lists::{number, time_unit};
use crate::words::{Folded, Lexicon, is_unspaced};

/// How many words may stand between the number and its unit: "14 full calendar days".
const MAX_GAP_WORDS: usize = 2;
/// How far the first number of a range may stand from the unit: "5 through 10 business days".
const MAX_RANGE_BYTES: usize = 24;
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
    /// "5-10 days" and "5 to 10 days" are estimates, and no deadline.
    pub(super) is_range: bool,
}

impl Period {
    pub(super) fn days(self) -> u32 {
        self.hours.div_ceil(24)
    }
}

pub(super) fn periods(text: &Folded) -> impl Iterator<Item = Period> {
    UNIT_HOURS.hits(text).into_iter().filter_map(|unit| {
        let count = count_before(text, unit.start)?;
        Some(Period {
            hours: count.checked_mul(unit.meaning)?,
            position: unit.start,
            is_in_months: unit.meaning == MONTH_HOURS,
            is_range: ends_with_range(text, unit.start),
        })
    })
}

fn ends_with_range(text: &Folded, position: usize) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let head = text.as_str()[..position].trim_end_matches(|c| !is_digit(c));
    let head = head.trim_end_matches(is_digit).trim_end_matches([' ', '-']);
    let join = number::RANGE_JOIN.overlapping(text).find(|hit| hit.end == head.len());
    let head = join.map_or(head, |join| head[..join.start].trim_end());
    // A longer number before it is a year or a price.
    let first = &head[head.trim_end_matches(is_digit).len()..];
    let is_joined = join.is_some() || text.as_str()[head.len()..].starts_with('-');
    (1..=2).contains(&first.len()) && is_joined && position - head.len() <= MAX_RANGE_BYTES
}

/// The number that stands before the word at `position`, or nearly before it.
pub(super) fn count_before(text: &Folded, position: usize) -> Option<u32> {
    let (head, word) = text.as_str().split_at_checked(position)?;
    // A Chinese or Korean unit is one syllable, which turns up in many words that count nothing.
    let is_syllable = word.starts_with(|c| is_unspaced(c) || matches!(c, '가'..='힣'));
    let gap = if is_syllable { 0 } else { MAX_GAP_WORDS };
    let spelled = NUMBER_WORDS.hits(text);
    let spelled_to = |end: usize| spelled.iter().find(|hit| hit.end == end);
    let head = head.trim_end();
    let mut word_ends =
        std::iter::once(head.len()).chain(head.rmatch_indices(' ').map(|(end, _)| end)).take(gap + 1);
    word_ends.find_map(|end| match spelled_to(end) {
        // "Twenty-eight".
        Some(ones) => {
            let tens = spelled_to(head[..ones.start].trim_end().len()).map(|tens| tens.meaning);
            Some(ones.meaning + tens.filter(|tens| ones.meaning < 10 && tens % 10 == 0).unwrap_or(0))
        }
        None => in_digits(&head[..end]),
    })
}

fn in_digits(head: &str) -> Option<u32> {
    let stem = head.trim_end_matches(|c: char| c.is_ascii_digit());
    // "12月25日" and "12월 25일" are dates, "9:30" is a time and "4,90" a price.
    if stem.trim_end().ends_with(['月', '월', ':', '.', ',']) {
        return None;
    }
    head[stem.len()..].parse().ok().filter(|count| (1..=730).contains(count))
}

/// Whether `text` has a number, in digits or in words.
pub(super) fn has_count(text: &Folded) -> bool {
    text.as_str().contains(|c: char| c.is_ascii_digit()) || NUMBER_WORDS.is_in(text)
}
