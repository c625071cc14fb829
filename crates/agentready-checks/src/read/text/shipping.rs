//! What delivery costs, how long it takes and where it goes.

use super::period::periods;
use super::{Prose, Sentence};
use crate::read::price::Mention;
use crate::words::lists::commerce::{
    DESTINATIONS, FREE_SHIPPING, NOT_OUTBOUND, ORIGINS, QUICK_DELIVERY, SHIPPING, SHIPPING_CHARGE,
};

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
        let is_free = |sentence: &&Sentence| {
            sentence.is_label() && sentence.has(&FREE_SHIPPING) && !sentence.is_question()
        };
        prose.sentences().iter().filter(|_| fact == ShippingFact::Cost).find(is_free)
    })
}

/// The charge in a statement of cost, unless it has several or a threshold for free shipping.
pub(crate) fn sole_charge(statement: &Prose) -> Option<Mention> {
    let [sentence] = statement.sentences() else { return None };
    let mut prices = sentence.prices();
    let is_plain = sentence.has(&SHIPPING) && !sentence.has(&FREE_SHIPPING) && opens_with_shipping(sentence);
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
    match fact {
        ShippingFact::Cost => {
            let names_shipping = sentence.has(&SHIPPING);
            let is_charge = || is_policy || sentence.has(&SHIPPING_CHARGE) || opens_with_shipping(sentence);
            sentence.has(&FREE_SHIPPING)
                || (sentence.prices().any(|price| names_shipping || !price.amount.is_zero()) && is_charge())
        }
        ShippingFact::Time => {
            sentence.has(&QUICK_DELIVERY)
                || periods(&sentence.folded).any(|period| period.days() <= MAX_DELIVERY_DAYS)
        }
        ShippingFact::Destination => sentence.has(&DESTINATIONS) && !sentence.has(&ORIGINS),
    }
}

/// "Shipping: $5" is a charge, but in "$49 plus shipping" the amount is the product's.
fn opens_with_shipping(sentence: &Sentence) -> bool {
    let first_digit = sentence.folded.as_str().find(|c: char| c.is_ascii_digit());
    SHIPPING
        .overlapping(&sentence.folded)
        .any(|hit| first_digit.is_some_and(|digit| (hit.end..hit.end + 30).contains(&digit)))
}
