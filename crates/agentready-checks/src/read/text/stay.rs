//! Check-in and check-out times, taxes, and how many a room sleeps.

use super::clock::{Clock, clocks};
use super::period::{count_before, has_count};
use super::{Prose, Sentence};
use crate::words::Lexicon;
use crate::words::lists::lodging::{
    BY_ARRANGEMENT, CANCELLATION, CHECK_IN, CHECK_OUT, GUESTS, OCCUPANCY, TAX_NAMES, TAXES_AND_FEES,
};
use crate::words::lists::service::PRICE_WORDS;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum StayEnd {
    CheckIn,
    CheckOut,
}

const STAY_ENDS: Lexicon<StayEnd> =
    Lexicon::new(&[(StayEnd::CheckIn, CHECK_IN), (StayEnd::CheckOut, CHECK_OUT)]);

/// Every time given for `end`, with its sentence. A date picker's bare "Check-in" gives none.
pub(crate) fn stay_times(prose: &Prose, end: StayEnd) -> Vec<(Clock, &Sentence)> {
    let mut found = Vec::new();
    for (index, sentence) in prose.sentences().iter().enumerate() {
        let labels = STAY_ENDS.hits(&sentence.folded);
        if labels.is_empty()
            || sentence.has(&CANCELLATION)
            || sentence.has(&BY_ARRANGEMENT) && labels.len() == 1
        {
            continue;
        }
        let times = clocks(&sentence.folded);
        let is_both_first = labels.len() == 2
            && times.len() == 2
            && labels.iter().all(|label| times.iter().all(|time| label.end <= time.0));
        for (nth, label) in labels.iter().enumerate().filter(|(_, label)| label.meaning == end) {
            let until = labels.get(nth + 1).map_or(usize::MAX, |next| next.start);
            let own = times.iter().enumerate().filter(|(nth_time, (at, _))| {
                // "Check-in and check-out are at 15:00 and 11:00."
                if is_both_first {
                    *nth_time == nth
                } else {
                    labels.len() == 1 || (label.end..until).contains(at)
                }
            });
            found.extend(own.map(|(_, &(_, clock))| (clock, sentence)));
            if times.is_empty() && labels.len() == 1 && sentence.is_label() {
                found.extend(value_below(prose, index));
            }
        }
    }
    found
}

/// The time in the next line, or in the same column when both labels head a table.
fn value_below(prose: &Prose, index: usize) -> Option<(Clock, &Sentence)> {
    let line = |index: usize| prose.sentences().get(index);
    let is_bare_label = |line: &Sentence| {
        STAY_ENDS.hits(&line.folded).len() == 1 && line.is_label() && clocks(&line.folded).is_empty()
    };
    let is_in_header = index.checked_sub(1).and_then(line).is_some_and(is_bare_label)
        || line(index + 1).is_some_and(is_bare_label);
    let value = line(index + 1 + usize::from(is_in_header)).filter(|value| !value.has(&STAY_ENDS))?;
    Some((clocks(&value.folded).first()?.1, value))
}

/// A sentence that says how many people a room takes.
pub(crate) fn occupancy(prose: &Prose) -> Option<&Sentence> {
    prose.sentences().iter().find(|sentence| {
        // "1 adult" is what a search form starts with.
        let counted =
            |end: usize| count_before(&sentence.folded, end).is_some_and(|count| (2..=30).contains(&count));
        GUESTS.overlapping(&sentence.folded).any(|hit| counted(hit.start))
            || (sentence.has(&OCCUPANCY) && has_count(&sentence.folded))
    })
}

/// A sentence on taxes or fees. The bare name of a tax needs a percentage or a word for a price beside it.
pub(crate) fn taxes_or_fees(prose: &Prose) -> Option<&Sentence> {
    let is_levied =
        |line: &Sentence| line.has(&TAX_NAMES) && (line.text.contains('%') || line.has(&PRICE_WORDS));
    prose.sentences().iter().find(|line| line.has(&TAXES_AND_FEES) || is_levied(line))
}
