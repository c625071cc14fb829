//! Opening hours.

use super::clock::{Clock, clocks};
use super::tables::time::{ALWAYS_OR_BY_APPOINTMENT, DAYS_AND_HOURS};
use super::{Prose, Sentence};

#[derive(Debug)]
pub(crate) struct Hours<'a> {
    pub(crate) sentence: &'a Sentence,
    /// Empty for "by appointment" and "open 24/7".
    pub(crate) times: Vec<Clock>,
}

/// Each statement of when a business is open: two times beside a weekday or an "opening hours" label.
pub(crate) fn opening_hours(prose: &Prose) -> impl Iterator<Item = Hours<'_>> {
    prose.sentences().iter().enumerate().filter_map(|(index, sentence)| {
        let times: Vec<_> = clocks(&sentence.folded).into_iter().map(|(_, clock)| clock).collect();
        if times.len() >= 2 && prose.around(index, 1, 0).iter().any(|near| near.has(&DAYS_AND_HOURS)) {
            return Some(Hours { sentence, times });
        }
        sentence.has(&ALWAYS_OR_BY_APPOINTMENT).then(|| Hours { sentence, times: Vec::new() })
    })
}
