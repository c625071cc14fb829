//! Cancellation and refund terms of a stay or a service.

use super::clock::clocks;
use super::period::periods;
use super::{Prose, Sentence};
use crate::words::lists::lodging::{CANCELLATION, DEPENDS_ON_RATE, FIRM_TERMS, NOT_A_BOOKING, SOME_TERMS};

/// From the least to the most that a guest can rely on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cancellation {
    /// "Free cancellation", "fees may apply".
    Vague,
    /// The terms come with each rate, when booking.
    Deferred,
    /// A deadline, a fee or "non-refundable".
    Firm,
}

/// The firmest statement in `prose`.
pub(crate) fn cancellation(prose: &Prose) -> Option<(Cancellation, &Sentence)> {
    let statements = prose.about(&CANCELLATION, &NOT_A_BOOKING).filter(|sentence| !sentence.is_question());
    let read = statements.filter_map(|sentence| Some((firmness(sentence)?, sentence)));
    read.min_by_key(|(firmness, sentence)| (std::cmp::Reverse(*firmness), !sentence.has(&CANCELLATION)))
}

/// The first sentence with a period or a percentage.
pub(crate) fn deadline_or_share(prose: &Prose) -> Option<&Sentence> {
    let has_figure = |line: &&Sentence| line.text.contains('%') || periods(&line.folded).next().is_some();
    prose.sentences().iter().find(has_figure)
}

fn firmness(sentence: &Sentence) -> Option<Cancellation> {
    let folded = &sentence.folded;
    let names_topic = sentence.has(&CANCELLATION);
    let has_fee = folded.as_str().contains('%') || sentence.prices().next().is_some();
    // Under a "Cancellation" link in a menu, any price or time may follow.
    let has_figure = names_topic && (has_fee || !clocks(folded).is_empty());
    let has_deadline = periods(folded).next().is_some() && (names_topic || sentence.has(&SOME_TERMS));
    if has_figure || has_deadline || sentence.has(&FIRM_TERMS) {
        Some(Cancellation::Firm)
    } else if sentence.has(&DEPENDS_ON_RATE) {
        Some(Cancellation::Deferred)
    } else {
        (names_topic && (sentence.has(&SOME_TERMS) || !sentence.is_label())).then_some(Cancellation::Vague)
    }
}
