//! Prices and currencies as people write them.

mod currency;
mod currency_table;
mod mention;
mod number;
#[cfg(test)]
mod tests;

use std::fmt;

use rust_decimal::Decimal;

pub(crate) use currency::Currency;
pub(crate) use currency_table::ROUND_MARKS;
pub(crate) use mention::{Mention, mentions};

/// An amount of money read from text, in any locale's notation.
///
/// ```
/// use agentready_checks::Price;
///
/// let price = Price::parse("ab 1.299,00 € inkl. MwSt.").expect("a price");
/// assert_eq!(price.amount(), "1299.00");
/// assert_eq!(price.currency(), Some("EUR"));
///
/// // Many currencies are written "$", so it gives no code.
/// let price = Price::parse("3 mugs from $27").expect("a price");
/// assert_eq!((price.currency(), price.currency_symbol()), (None, Some("$")));
/// assert_eq!(price.to_string(), "27 $");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Price {
    pub(crate) amount: Decimal,
    pub(crate) currency: Option<Currency>,
}

impl Price {
    /// The first price in `text`. Counts, percentages and dates are passed over.
    pub fn parse(text: &str) -> Option<Self> {
        Self::first(text, None)
    }

    /// Like [`parse`](Self::parse), for a caller who knows the decimal mark, which settles `1.299`.
    ///
    /// ```
    /// use agentready_checks::Price;
    ///
    /// let amount = |mark| Price::parse_with_decimal_mark("1.299", mark).map(|price| price.amount());
    /// assert_eq!(amount('.').as_deref(), Some("1.299"));
    /// assert_eq!(amount(',').as_deref(), Some("1299"));
    /// ```
    pub fn parse_with_decimal_mark(text: &str, mark: char) -> Option<Self> {
        Self::first(text, Some(mark))
    }

    /// The amount as a decimal string with a full stop, such as `1299.00`.
    pub fn amount(&self) -> String {
        self.amount.to_string()
    }

    /// The amount and its currency as a value to compare, sort or store.
    pub fn money(&self) -> crate::Money {
        crate::Money::new(self.amount, self.currency().or(self.currency_symbol()))
    }

    /// The ISO 4217 code, when the text names exactly one currency.
    pub fn currency(&self) -> Option<&str> {
        self.currency.and_then(Currency::code)
    }

    /// The sign, word or code that stands beside the amount.
    pub fn currency_symbol(&self) -> Option<&str> {
        self.currency.map(Currency::symbol)
    }

    fn first(text: &str, decimal_mark: Option<char>) -> Option<Self> {
        let mut found = mention::mentions_with(text, decimal_mark);
        let first = found.next()?;
        let may_be_a_count = first.currency.is_none() && first.amount.scale() == 0;
        let priced = if may_be_a_count { found.find(|later| later.currency.is_some()) } else { None };
        let Mention { amount, currency, .. } = priced.unwrap_or(first);
        Some(Self { amount, currency })
    }
}

impl fmt::Display for Price {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.currency {
            Some(currency) => write!(formatter, "{} {currency}", self.amount),
            None => write!(formatter, "{}", self.amount),
        }
    }
}

/// A price in the notation that schema.org asks for: digits and at most one full stop.
pub(crate) fn parse_plain(text: &str) -> Option<Decimal> {
    let text = text.trim();
    let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    is_plain.then(|| text.parse().ok()).flatten()
}
