//! Opening hours.

use super::clock::{Clock, clocks};
use super::{Prose, Sentence};
use crate::words::lists::time::{ALWAYS_OR_BY_APPOINTMENT, DAYS_AND_HOURS};

/// A longer sentence that says "24/7" is about something else.
const MAX_ALWAYS_WORDS: usize = 26;

#[derive(Debug)]
pub(crate) struct Hours<'a> {
    pub(crate) sentence: &'a Sentence,
    /// Empty for "by appointment" and "open 24/7".
    pub(crate) times: Vec<Clock>,
}

/// Each statement of when a business is open: two times beside a weekday or an "opening hours" label.
pub(crate) fn opening_hours(prose: &Prose) -> impl Iterator<Item = Hours<'_>> {
    prose.sentences().iter().enumerate().filter_map(|(index, sentence)| {
        if prose.around(index, 1, 0).iter().any(|near| near.has(&DAYS_AND_HOURS)) {
            let mut times = times_in(sentence);
            // A table has the opening and the closing time in cells of their own.
            if times.len() == 1 && sentence.folded.word_count() <= 2 {
                times.extend(prose.around(index + 1, 0, 0).iter().flat_map(times_in));
            }
            if times.len() >= 2 {
                return Some(Hours { sentence, times });
            }
        }
        (sentence.has(&ALWAYS_OR_BY_APPOINTMENT) && sentence.folded.word_count() <= MAX_ALWAYS_WORDS)
            .then(|| Hours { sentence, times: Vec::new() })
    })
}

fn times_in(sentence: &Sentence) -> Vec<Clock> {
    let times: Vec<_> = clocks(&sentence.folded).into_iter().map(|(_, clock)| clock).collect();
    if times.is_empty() { bare_range(sentence).unwrap_or_default() } else { times }
}

/// "Mon–Fri 9–5" ends with hours that nothing marks as times.
fn bare_range(sentence: &Sentence) -> Option<Vec<Clock>> {
    let mut words = sentence.folded.as_str().rsplit([' ', '-']);
    let (closes, opens) = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
    let is_plausible =
        (6..=12).contains(&opens) && closes <= 24 && sentence.is_label() && sentence.has(&DAYS_AND_HOURS);
    is_plausible.then(|| vec![Clock::at_hour(opens), Clock::at_hour(closes)])
}
