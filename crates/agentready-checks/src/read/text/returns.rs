//! Return windows, and shops that take nothing back.

use super::period::periods;
use super::shipping::opens_with_shipping;
use super::{Prose, Sentence};
use crate::words::Lexicon;
use crate::words::lists::commerce::{
    DAMAGE, DESTINATIONS, EXCEPTIONS, FOR_A_REFUND, NO_RETURNS, NOT_A_WINDOW, PAYING_BACK, RETURNS, SHIPPING,
    WORKING_DAYS,
};

const NOTHING: Lexicon = Lexicon::new(&[]);
/// Shorter periods in a returns policy are deadlines for reporting damage.
const MIN_WINDOW_DAYS: u32 = 5;
/// How far, in bytes, a word such as "warranty" reaches to disqualify a period.
const QUALIFIER_REACH: usize = 40;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ReturnTerms {
    Days(u32),
    NoReturns,
}

/// The windows that `prose` states, in order; "no returns" first when that is its rule.
pub(crate) fn return_terms(prose: &Prose) -> Vec<(ReturnTerms, &Sentence)> {
    let about = prose.about(&RETURNS, &NOTHING);
    let windows = about.filter_map(|sentence| Some((ReturnTerms::Days(window(sentence)?), sentence)));
    let mut terms: Vec<_> = windows.collect();
    // A sentence that names returns itself is surer than one under a heading.
    terms.sort_by_key(|(_, sentence)| !sentence.has(&RETURNS));
    let is_refusal = |sentence: &&Sentence| {
        sentence.has(&NO_RETURNS) && !sentence.has(&EXCEPTIONS) && periods(&sentence.folded).next().is_none()
    };
    // A window for buyers in one region is an exception to a refusal, and not the shop's policy.
    if terms.iter().all(|(_, sentence)| sentence.has(&DESTINATIONS))
        && let Some(refusal) = prose.sentences().iter().find(is_refusal)
        && terms.iter().all(|(_, sentence)| std::ptr::from_ref(refusal) < std::ptr::from_ref(*sentence))
    {
        terms.insert(0, (ReturnTerms::NoReturns, refusal));
    }
    terms
}

fn window(sentence: &Sentence) -> Option<u32> {
    let mut others = NOT_A_WINDOW.hits(&sentence.folded);
    // In "return it for a refund within 30 days", the days are the buyer's.
    others.retain(|other| {
        !FOR_A_REFUND.overlapping(&sentence.folded).any(|own| (own.start..own.end).contains(&other.start))
    });
    let returns = RETURNS.hits(&sentence.folded);
    // Working days are the shop's own time, unless the sentence is about sending goods back and nothing else.
    if returns.is_empty() || !others.is_empty() || sentence.has(&PAYING_BACK) || opens_with_shipping(sentence)
    {
        others.extend(WORKING_DAYS.hits(&sentence.folded));
    }
    if is_about_complaints(sentence) {
        return None;
    }
    let mut periods = periods(&sentence.folded)
        .filter(|period| !period.is_range && (MIN_WINDOW_DAYS..=366).contains(&period.days()));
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

/// True when damage is the subject or the opening condition, as in "Damaged goods must be returned within 7 days".
fn is_about_complaints(sentence: &Sentence) -> bool {
    let opens_with_damage = |clause: &Sentence| {
        let first_return = RETURNS.overlapping(&clause.folded).next().map_or(usize::MAX, |hit| hit.start);
        DAMAGE.overlapping(&clause.folded).any(|hit| hit.start < first_return)
    };
    let mut clauses = sentence.clauses().enumerate();
    sentence.has(&DAMAGE)
        && clauses.any(|(index, clause)| {
            (index == 0 || periods(&clause.folded).next().is_some()) && opens_with_damage(&clause)
        })
}
