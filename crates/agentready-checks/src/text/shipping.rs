//! What delivery costs, how long it takes and where it goes.

use super::period::periods;
use super::tables::commerce::{
    DESTINATIONS, FREE_SHIPPING, NOT_OUTBOUND, ORIGINS, QUICK_DELIVERY, SHIPPING, SHIPPING_CHARGE,
};
use super::{Prose, Sentence};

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

/// The first sentence that states `fact`. On the shipping policy itself, a figure under a label
/// about shipping counts. Elsewhere it has to share a sentence with the word, or the price of any
/// product near a "Delivery" tab would count.
pub(crate) fn shipping_fact(prose: &Prose, fact: ShippingFact, is_policy: bool) -> Option<&Sentence> {
    let mut sentences = prose.about(&SHIPPING, &NOT_OUTBOUND);
    let found = sentences.find(|sentence| {
        let is_plain = sentence.has(&SHIPPING) && sentence.folded.word_count() <= MAX_PROMISE_WORDS;
        (is_policy || is_plain) && !sentence.is_question() && states(sentence, fact, is_policy)
    });
    // "Free shipping and returns" names both topics.
    found.or_else(|| {
        let is_free = |sentence: &&Sentence| {
            sentence.is_label() && sentence.has(&FREE_SHIPPING) && !sentence.is_question()
        };
        prose.sentences().iter().filter(|_| fact == ShippingFact::Cost).find(is_free)
    })
}

fn states(sentence: &Sentence, fact: ShippingFact, is_policy: bool) -> bool {
    match fact {
        ShippingFact::Cost => {
            let is_charge = || is_policy || sentence.has(&SHIPPING_CHARGE) || opens_with_shipping(sentence);
            sentence.has(&FREE_SHIPPING) || (sentence.prices().next().is_some() && is_charge())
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
