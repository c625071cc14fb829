//! What delivery costs, how long it takes and where it goes.

use super::period::periods;
use super::{Prose, Sentence};
use crate::read::price::Mention;
use crate::words::lists::commerce::{
    BEFORE_DESTINATION, CARRIERS, DAMAGE, DESTINATIONS, FREE, FREE_OF_OTHER, FREE_SHIPPING, NOT_A_CHARGE,
    NOT_A_WINDOW, NOT_OUTBOUND, NOT_SHIPPED, NOT_TRANSIT, ORIGINS, QUICK_DELIVERY, SHIPPING, SHIPPING_CHARGE,
    WORKING_DAYS,
};
use crate::words::lists::service::PRICE_WORDS;
use crate::words::{Hit, Lexicon};

/// Nobody promises delivery in more than this; a longer period is a warranty or a return window.
const MAX_DELIVERY_DAYS: u32 = 90;
/// Outside the policy, a longer run of words is a menu.
const MAX_PROMISE_WORDS: usize = 45;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ShippingFact {
    Cost,
    Time,
    Destination,
}

/// What kind of text is read, which decides how far a figure may stand from a word for shipping.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Setting {
    /// A shipping policy without its menus: all of it, but for its sections on returns.
    Policy,
    /// Questions and answers: what follows a question or a heading about shipping.
    Help,
    /// The same sentence, or the price of any product near a "Delivery" tab would count.
    Elsewhere,
}

/// The first sentence that states `fact`.
pub(crate) fn shipping_fact(prose: &Prose, fact: ShippingFact, setting: Setting) -> Option<&Sentence> {
    let is_statement = |sentence: &&Sentence| {
        !sentence.is_question() && states(sentence, fact, setting != Setting::Elsewhere)
    };
    let mut near = prose.about(&SHIPPING, &NOT_OUTBOUND);
    let found = match setting {
        Setting::Policy => outside_returns(prose).find(is_statement),
        Setting::Help => near.find(is_statement),
        Setting::Elsewhere => near
            .filter(|sentence| sentence.has(&SHIPPING) && sentence.folded.word_count() <= MAX_PROMISE_WORDS)
            .find(is_statement),
    };
    // "Free shipping and returns" names both topics.
    found.or_else(|| {
        let is_free =
            |sentence: &&Sentence| sentence.is_label() && ships_free(sentence) && !sentence.is_question();
        prose.sentences().iter().filter(|_| fact == ShippingFact::Cost).find(is_free)
    })
}

/// The charge in a statement of cost, unless it has several or a threshold for free shipping.
pub(crate) fn sole_charge(statement: &Prose) -> Option<Mention> {
    let [sentence] = statement.sentences() else { return None };
    let mut prices = sentence.prices();
    let is_plain = sentence.has(&SHIPPING) && !ships_free(sentence) && opens_with_shipping(sentence);
    prices.next().filter(|_| is_plain && prices.next().is_none())
}

/// The most days in a statement of delivery time, unless it has several periods.
pub(crate) fn sole_days(statement: &Prose) -> Option<u32> {
    let mut days = statement.sentences().iter().flat_map(|sentence| periods(&sentence.folded));
    days.next().filter(|_| days.next().is_none()).map(|period| period.days())
}

fn outside_returns(prose: &Prose) -> impl Iterator<Item = &Sentence> {
    let mut is_in_returns = false;
    prose.sentences().iter().filter(move |sentence| {
        let (names_shipping, names_returns) = (sentence.has(&SHIPPING), sentence.has(&NOT_OUTBOUND));
        if names_shipping != names_returns && (sentence.is_label() || names_returns) {
            is_in_returns = names_returns;
        }
        !names_returns && (names_shipping || !is_in_returns)
    })
}

fn states(sentence: &Sentence, fact: ShippingFact, is_policy: bool) -> bool {
    // A table's cell or a list's entry takes its subject from the page. A sentence has to name it.
    let is_on_topic = sentence.has(&SHIPPING) || is_policy && sentence.is_label();
    match fact {
        ShippingFact::Cost => {
            ships_free(sentence)
                || is_policy && FREE.whole(&sentence.folded).is_some()
                || states_charge(sentence, is_policy)
        }
        ShippingFact::Time => {
            has_delivery_period(sentence)
                && (is_on_topic
                    || is_policy && periods(&sentence.folded).any(|period| period.is_range)
                    || [WORKING_DAYS, NOT_A_WINDOW, QUICK_DELIVERY].iter().any(|words| sentence.has(words)))
                && !sentence.has(&DAMAGE)
                && sentence.clauses().any(|clause| is_transit(&clause))
        }
        ShippingFact::Destination => {
            (is_on_topic
                || sentence.has(&FREE_SHIPPING)
                || states_charge(sentence, is_policy)
                || has_delivery_period(sentence))
                && (sentence.has(&DESTINATIONS) || sentence.has(&BEFORE_DESTINATION))
                && undenied_clauses(sentence).any(|clause| names_destination(&clause))
        }
    }
}

/// A denial runs on through a list, as in "We do not ship to Canada, Mexico or Europe".
fn undenied_clauses(sentence: &Sentence) -> impl Iterator<Item = Sentence> {
    let mut is_denied = false;
    sentence.clauses().filter(move |clause| {
        is_denied = clause.has(&NOT_SHIPPED) || is_denied && !clause.has(&SHIPPING);
        !is_denied
    })
}

/// True of "Delivery is always free", and not of "We do not offer free shipping" or "Plastic-free parcels".
fn ships_free(sentence: &Sentence) -> bool {
    const FREE_WORDS: Lexicon<bool> = Lexicon::new(&[(false, FREE_OF_OTHER), (true, FREE)]);
    /// How far, in bytes, "free" may stand from a word for shipping.
    const FREE_REACH: usize = 30;
    let is_denied = |start: usize| {
        NOT_SHIPPED.overlapping(&sentence.folded).any(|denial| (denial.start..denial.end).contains(&start))
    };
    let is_beside_shipping = |free: &Hit<bool>| {
        let mut words = SHIPPING.overlapping(&sentence.folded);
        free.meaning
            && words
                .any(|word| word.start.abs_diff(free.end).min(word.end.abs_diff(free.start)) <= FREE_REACH)
    };
    let loose = FREE_WORDS.hits(&sentence.folded).into_iter().filter(is_beside_shipping);
    let loose = loose.filter(|_| !sentence.has(&NOT_OUTBOUND)).map(|free| free.start);
    FREE_SHIPPING
        .overlapping(&sentence.folded)
        .map(|free| free.start)
        .chain(loose)
        .any(|start| !is_denied(start))
}

fn states_charge(sentence: &Sentence, is_policy: bool) -> bool {
    let names_shipping = sentence.has(&SHIPPING);
    let is_charge = || {
        sentence.has(&SHIPPING_CHARGE)
            || opens_with_shipping(sentence)
            || is_policy
                && (names_shipping
                    || sentence.is_label()
                    || sentence.has(&PRICE_WORDS)
                    || sentence.has(&DESTINATIONS))
    };
    let has_amount = |part: &Sentence| part.prices().any(|price| names_shipping || !price.amount.is_zero());
    has_amount(sentence)
        && is_charge()
        && sentence.clauses().any(|clause| has_amount(&clause) && !is_other_amount(&clause))
}

/// "Insured up to £100" gives no charge, but "Insured delivery is £6" does.
fn is_other_amount(clause: &Sentence) -> bool {
    let text = clause.folded.as_str();
    let amount = text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len());
    let last_before = |words: &Lexicon| {
        words.overlapping(&clause.folded).map(|hit| hit.start).filter(|&start| start < amount).max()
    };
    match last_before(&SHIPPING) {
        Some(shipping) => last_before(&NOT_A_CHARGE) > Some(shipping),
        None => clause.has(&NOT_A_CHARGE),
    }
}

fn has_delivery_period(sentence: &Sentence) -> bool {
    sentence.has(&QUICK_DELIVERY)
        || periods(&sentence.folded).any(|period| period.days() <= MAX_DELIVERY_DAYS)
}

/// Whether a period in the clause belongs to a word for shipping before it, and not to a nearer word for another wait.
fn is_transit(clause: &Sentence) -> bool {
    let quick = QUICK_DELIVERY.overlapping(&clause.folded).map(|hit| hit.start);
    let counted = periods(&clause.folded).filter(|period| period.days() <= MAX_DELIVERY_DAYS);
    quick.chain(counted.map(|period| period.position)).any(|at| {
        let others = NOT_TRANSIT
            .overlapping(&clause.folded)
            .map(|hit| hit.start.abs_diff(at).min(hit.end.abs_diff(at)));
        let shipping = SHIPPING.overlapping(&clause.folded).filter_map(|hit| at.checked_sub(hit.end)).min();
        others.min().is_none_or(|other| shipping.is_some_and(|shipping| shipping < other))
    })
}

/// A place that is neither part of a carrier's name nor where the goods come from.
fn names_destination(sentence: &Sentence) -> bool {
    const PLACES: Lexicon<bool> = Lexicon::new(&[(true, DESTINATIONS), (false, CARRIERS)]);
    /// How far, in bytes, "ships from" reaches: "ships from our warehouse in Spain".
    const ORIGIN_REACH: usize = 24;
    let mut places: Vec<_> =
        PLACES.hits(&sentence.folded).into_iter().filter(|place| place.meaning).collect();
    for origin in ORIGINS.hits(&sentence.folded) {
        let after =
            places.iter().position(|place| (origin.end..origin.end + ORIGIN_REACH).contains(&place.start));
        // Where the verb comes last, the origin is the place before it.
        if let Some(index) = after.or((places.len() == 1).then_some(0)) {
            places.remove(index);
        }
    }
    !places.is_empty() || sentence.has_name_after(&BEFORE_DESTINATION)
}

/// "Shipping: $5" is a charge, but in "$49 plus shipping" the amount is the product's.
pub(super) fn opens_with_shipping(sentence: &Sentence) -> bool {
    let first_digit = sentence.folded.as_str().find(|c: char| c.is_ascii_digit());
    SHIPPING
        .overlapping(&sentence.folded)
        .any(|hit| first_digit.is_some_and(|digit| (hit.end..hit.end + 30).contains(&digit)))
}
