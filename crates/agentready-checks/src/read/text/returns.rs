//! Return windows, and shops that take nothing back.

use super::period::periods;
use super::{Prose, Sentence};
use crate::words::Lexicon;
use crate::words::lists::commerce::{EXCEPTIONS, NO_RETURNS, NOT_A_WINDOW, RETURNS, SHIPPING};

const NOTHING: Lexicon = Lexicon::new(&[]);
/// Shorter periods in a returns policy are deadlines for reporting damage.
const MIN_WINDOW_DAYS: u32 = 5;
/// How far, in bytes, a phrase such as "business days" or "warranty" reaches to disqualify a period.
const QUALIFIER_REACH: usize = 40;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ReturnTerms {
    Days(u32),
    NoReturns,
}

/// The windows that `prose` states, in order; "no returns" when that is all it says.
pub(crate) fn return_terms(prose: &Prose) -> Vec<(ReturnTerms, &Sentence)> {
    let about = prose.about(&RETURNS, &NOTHING);
    let windows = about.filter_map(|sentence| Some((ReturnTerms::Days(window(sentence)?), sentence)));
    let mut terms: Vec<_> = windows.collect();
    // A sentence that names returns itself is surer than one under a heading.
    terms.sort_by_key(|(_, sentence)| !sentence.has(&RETURNS));
    if terms.is_empty() {
        let refuses = |sentence: &&Sentence| sentence.has(&NO_RETURNS) && !sentence.has(&EXCEPTIONS);
        terms.extend(
            prose.sentences().iter().find(refuses).map(|sentence| (ReturnTerms::NoReturns, sentence)),
        );
    }
    terms
}

fn window(sentence: &Sentence) -> Option<u32> {
    let others = NOT_A_WINDOW.hits(&sentence.folded);
    let returns = RETURNS.hits(&sentence.folded);
    let mut periods =
        periods(&sentence.folded).filter(|period| (MIN_WINDOW_DAYS..=366).contains(&period.days()));
    let window = periods.find(|period| {
        let distance =
            |start: usize, end: usize| start.abs_diff(period.position).min(end.abs_diff(period.position));
        let to_other = others.iter().map(|hit| distance(hit.start, hit.end)).min();
        let to_returns = returns.iter().map(|hit| distance(hit.start, hit.end)).min();
        match (to_other, to_returns) {
            // Under a "Returns" label, what follows may be the next tab: delivery times or credit terms.
            (None, None) => {
                let is_delivery = SHIPPING.overlapping(&sentence.folded).any(|hit| hit.end < period.position);
                !is_delivery && !period.is_in_months
            }
            (None, Some(_)) => true,
            (Some(other), Some(returns)) => other > returns || other > QUALIFIER_REACH,
            (Some(_), None) => false,
        }
    });
    window.map(|period| period.days())
}
