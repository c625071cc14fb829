//! What the words before and after an amount say about it.

use crate::words::Lexicon;
use crate::words::lists::{after_price, before_price, price_qualifier};

/// What an amount is the price of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PriceWord {
    /// Only "price".
    Plain,
    /// What is charged now.
    Current,
    /// The price before a reduction, or the recommended one.
    Former,
    /// The usual price, which is the former one when a lower price stands beside it.
    Regular,
    /// The lowest of several.
    From,
    /// Without tax.
    Net,
    /// With tax.
    Gross,
    /// For members, subscribers, a quantity or a used item.
    Conditional,
    /// For a kilogram, a litre or a month.
    Rate,
    /// A saving, a fee, a threshold or a total.
    Other,
}

use PriceWord::*;

pub(crate) const BEFORE: Lexicon<PriceWord> = Lexicon::new(&[
    (Plain, before_price::PLAIN),
    (Current, before_price::CURRENT),
    (Former, before_price::FORMER),
    (Regular, before_price::REGULAR),
    (From, before_price::FROM),
    (Net, before_price::NET),
    (Gross, before_price::GROSS),
    (Conditional, before_price::CONDITIONAL),
    (Rate, before_price::RATE),
    (Other, before_price::OTHER),
]);

/// Counts only at the very start of what follows the amount.
pub(crate) const AFTER: Lexicon<PriceWord> = Lexicon::new(&[
    (From, after_price::FROM),
    (Former, after_price::FORMER),
    (Net, after_price::NET),
    (Gross, after_price::GROSS),
    (Conditional, after_price::CONDITIONAL),
    (Rate, after_price::RATE),
    (Other, after_price::OTHER),
]);

/// Words after an amount that open a rate or a condition, whatever follows them.
pub(crate) const QUALIFIERS: Lexicon<PriceWord> = Lexicon::new(&[
    (Rate, price_qualifier::RATE),
    (Conditional, price_qualifier::CONDITIONAL),
    (Plain, price_qualifier::PLAIN),
]);
