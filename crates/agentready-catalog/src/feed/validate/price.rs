//! The regular price and the sale.

use agentready_checks::{Decimal, Money, Price};

use super::{Rules, Validation};
use crate::feed::item::Sale;
use crate::feed::record::Field;

const HOW_TO_WRITE: &str = "Write the amount with a full stop, then an ISO 4217 code, as in 1299.00 EUR.";

/// The decimals of the currency with this ISO 4217 code, if there is one.
pub fn minor_digits(code: &str) -> Option<u32> {
    let currency = agentready_words::Currency::of(&code.trim().to_ascii_uppercase())?;
    Some(currency.minor_units().unwrap_or(currency.decimals()).into())
}

impl Validation<'_> {
    pub(super) fn prices(&mut self) -> (Option<Money>, Option<Box<Sale>>) {
        let price = self.money(Field::Price);
        let Some(written) = self.record.get(Field::SalePrice) else { return (price, None) };
        // Some exporters fill the column of every item, with zero where there is no sale.
        if written.contains('0')
            && !written.contains(|digit| matches!(digit, '1'..='9'))
            && self.rules.is_flat()
        {
            self.warn(Field::SalePrice, "The sale price is zero.", "Leave it empty when there is no sale.");
            return (price, None);
        }
        let mut sale = self.sale_period();
        sale.price = self.money(Field::SalePrice);
        if let Some((price, reduced)) = price.as_ref().zip(sale.price.as_ref()) {
            if price.currency().zip(reduced.currency()).is_some_and(|(one, other)| one != other) {
                self.error(
                    Field::SalePrice,
                    "The sale price has another currency.",
                    "Use the price's currency.",
                );
                sale.price = None;
            } else if reduced.amount() > price.amount()
                || (reduced.amount() == price.amount() && self.rules != Rules::Openai)
            {
                let fix = "Keep the regular price in price, and fill sale_price only with a lower one.";
                self.error(Field::SalePrice, format!("The sale price is not below the price, {price}."), fix);
                sale.is_doubtful = true;
            }
        }
        (price, Some(Box::new(sale)))
    }

    fn money(&mut self, field: Field) -> Option<Money> {
        let written = self.record.get(field)?;
        let Some(Written { number, code, has_sign }) = Written::cut(written) else {
            self.error(field, "The value is not one price.", HOW_TO_WRITE);
            return None;
        };
        let code = code.or_else(|| self.record.get(Field::Currency).map(str::to_owned));
        let digits = code.as_deref().and_then(minor_digits);
        let amount = match amount(number, digits.unwrap_or(2), self.rules.is_flat()) {
            Ok(amount) if !amount.is_zero() => amount,
            // A platform lists what is free, or has no price yet, at zero.
            Ok(_) if !self.rules.is_flat() => return None,
            Ok(_) => {
                return self.refuse(field, "The price is zero.", "Give the price, or leave the item out.");
            }
            Err(message) => return self.refuse(field, message, HOW_TO_WRITE),
        };
        if digits.is_none() && self.rules.is_flat() {
            self.error(field, "The price has no ISO 4217 currency code.", HOW_TO_WRITE);
        } else if has_sign && self.rules.is_flat() {
            self.warn(field, "The price has a currency sign in place of a code.", HOW_TO_WRITE);
        }
        Some(Money::new(amount, code.as_deref().filter(|_| digits.is_some())))
    }

    fn refuse(&mut self, field: Field, message: &'static str, fix: &'static str) -> Option<Money> {
        self.error(field, message, fix);
        None
    }
}

/// A price cut into its number and its currency.
struct Written<'a> {
    number: &'a str,
    code: Option<String>,
    has_sign: bool,
}

impl<'a> Written<'a> {
    fn cut(text: &'a str) -> Option<Self> {
        let is_digit = |character: char| character.is_ascii_digit();
        let (start, end) = (text.find(is_digit)?, text.rfind(is_digit)? + 1);
        let (before, number, after) = (text[..start].trim(), &text[start..end], text[end..].trim());
        if text.len() > 64 || before.contains(['-', '−', '(']) || matches!(before, "." | ",") {
            return None;
        }
        let is_code = |part: &&str| part.len() == 3 && part.bytes().all(|byte| byte.is_ascii_alphabetic());
        Some(match [after, before].into_iter().find(is_code) {
            Some(code) => Self { number, code: Some(code.to_owned()), has_sign: false },
            None => {
                let code = Price::parse(text).and_then(|price| price.currency().map(str::to_owned));
                Self { number, has_sign: code.is_some(), code }
            }
        })
    }
}

/// Reads digits with a full stop or a decimal comma, and any grouping. A lone mark before three digits could be
/// either, unless the currency has three decimals or the text is our own.
fn amount(number: &str, decimals_in_use: u32, is_typed: bool) -> Result<Decimal, &'static str> {
    const NOT_A_NUMBER: &str = "The value is not one price.";
    let is_mark = |character| matches!(character, '.' | ',');
    let is_grouping = |character: char| is_mark(character) || " '’\u{a0}\u{202f}".contains(character);
    let (whole, decimals) = match number.rfind(is_mark) {
        None => (number, ""),
        Some(at) => {
            let (whole, mark, decimals) = (&number[..at], &number[at..=at], &number[at + 1..]);
            let may_group = is_typed && decimals.len() == 3 && whole.len() <= 3 && !whole.starts_with('0');
            match (may_group, mark, decimals_in_use) {
                _ if whole.contains(mark) => (number, ""),
                (true, ",", 0) => (number, ""),
                (true, ".", 3) | (false, ..) => (whole, decimals),
                (true, ..) => return Err("The mark in this price may stand for thousands or for decimals."),
            }
        }
    };
    if whole.len() + decimals.len() > 24 {
        return Err(NOT_A_NUMBER);
    }
    // Indian amounts have groups of two before the last one.
    let mut groups = whole.split(is_grouping).skip(1).map(str::len).peekable();
    while let Some(length) = groups.next() {
        if length != 3 && !(length == 2 && groups.peek().is_some()) {
            return Err(NOT_A_NUMBER);
        }
    }
    let mut digits = whole.chars().filter(|character| !is_grouping(*character)).chain(decimals.chars());
    let units = digits.try_fold(0_i128, |sum, digit| Some(sum * 10 + i128::from(digit.to_digit(10)?)));
    Decimal::try_from_i128_with_scale(units.ok_or(NOT_A_NUMBER)?, decimals.len() as u32).or(Err(NOT_A_NUMBER))
}

#[cfg(test)]
mod tests {
    use super::amount;

    #[test]
    fn any_notation_is_read_unless_it_is_ambiguous() {
        let read = |text, digits| amount(text, digits, true).ok().map(|amount| amount.to_string());
        for text in ["1299.50", "1299,50", "1,299.50", "1.299,50", "1 299,50", "1'299.50"] {
            assert_eq!(read(text, 2).as_deref(), Some("1299.50"), "{text}");
        }
        assert_eq!(read("1,299", 0).as_deref(), Some("1299"));
        assert_eq!(read("1.299", 3).as_deref(), Some("1.299"));
        assert_eq!(read("1.299.000", 0).as_deref(), Some("1299000"));
        assert_eq!(read("12,34,567.00", 2).as_deref(), Some("1234567.00"));
        for text in ["1.299", "1,299", "1.2.3", "10 - 20", "12 50", "1e5", "10.00-20.00"] {
            assert_eq!(read(text, 2), None, "{text}");
        }
    }
}
