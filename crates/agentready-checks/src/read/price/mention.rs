//! Every amount in a text, each with the currency beside it.

use std::ops::Range;

use rust_decimal::Decimal;

use super::Currency;
use super::number::{Number, is_digit, opens_with_cents};
use crate::words::Folded;
use crate::words::lists::number::RANGE_JOIN;

/// The signs that join the two ends of a range.
const RANGE_SIGNS: [&str; 6] = ["-", "–", "—", "~", "〜", "～"];
const MAX_JOIN_BYTES: usize = 12;

/// Words that multiply the number before them, as in "12万8,000円" and "₹5.5 Lakh".
const MAGNITUDES: [(&str, u32); 7] = [
    ("万", 10_000),
    ("萬", 10_000),
    ("만", 10_000),
    (" Lakh", 100_000),
    (" lakh", 100_000),
    (" Crore", 10_000_000),
    (" crore", 10_000_000),
];

/// Hundredths as they follow a number, and the sign of their currency.
const SMALL_CHANGE: [(&str, &str); 3] = [("¢", "$"), (" ¢", "$"), ("p", "£")];

/// One amount in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mention {
    pub(crate) amount: Decimal,
    pub(crate) currency: Option<Currency>,
    /// The bytes of the amount and its currency.
    pub(crate) span: Range<usize>,
}

impl Mention {
    /// Whether this and `next` are the ends of a range in `text`.
    pub(crate) fn ranges_to(&self, next: &Self, text: &str) -> bool {
        let between = text.get(self.span.end..next.span.start).unwrap_or_default().trim();
        let is_word = || {
            between.len() <= MAX_JOIN_BYTES
                && between.chars().all(char::is_alphabetic)
                && RANGE_JOIN.whole(&Folded::new(between)).is_some()
        };
        self.amount < next.amount && (RANGE_SIGNS.contains(&between) || is_word())
    }

    /// The same amount in dollars or pounds, when `text` writes it as "99¢" or "75p".
    pub(crate) fn as_small_change(&self, text: &str) -> Option<Self> {
        let after = text.get(self.span.end..)?;
        let (rest, sign) =
            SMALL_CHANGE.iter().find_map(|(unit, sign)| Some((after.strip_prefix(unit)?, sign)))?;
        let is_change = self.currency.is_none()
            && self.amount < Decimal::ONE_HUNDRED
            && self.amount.scale() < 2
            && !rest.starts_with(|next: char| next.is_alphanumeric() || next == '.' && rest.len() > 1);
        is_change.then(|| Self {
            amount: self.amount * Decimal::new(1, 2),
            currency: Currency::named(sign),
            span: self.span.start..text.len() - rest.len(),
        })
    }
}

/// The amounts in `text`, in order, without percentages and dates.
pub(crate) fn mentions(text: &str) -> impl Iterator<Item = Mention> {
    mentions_with(text, None)
}

pub(super) fn mentions_with(text: &str, decimal_mark: Option<char>) -> impl Iterator<Item = Mention> {
    let mut scanner = Scanner { text, position: 0, decimal_mark };
    let mut found = std::iter::from_fn(move || scanner.next_mention()).peekable();
    std::iter::from_fn(move || {
        let mut mention = found.next()?;
        // In "26 to 50 €" the sign serves both ends.
        if mention.currency.is_none()
            && let Some(next) = found.peek().filter(|next| mention.ranges_to(next, text))
        {
            mention.currency = next.currency;
        }
        Some(mention)
    })
}

struct Scanner<'a> {
    text: &'a str,
    position: usize,
    decimal_mark: Option<char>,
}

impl Scanner<'_> {
    fn next_mention(&mut self) -> Option<Mention> {
        loop {
            let unread = self.text.get(self.position..)?;
            let (before, from_number) = unread.split_at_checked(number_start(unread)?)?;
            let number = Number::read(from_number);
            let start = self.position + before.len();
            self.position = start + number.length;
            let magnitude = self.take_magnitude();
            let after = self.text.get(self.position..)?;
            if after.trim_start().starts_with(['%', '％', '٪']) {
                continue;
            }
            let prefix = Currency::ending(before);
            let suffix = Currency::opening(after).filter(|(currency, length)| {
                let follows = after.get(*length..).unwrap_or_default();
                claims_suffix(prefix.map(|(prefix, _)| prefix), *currency, after, follows)
            });
            let currency = suffix.or(prefix).map(|(currency, _)| currency);
            let thousandths_marks = currency.map_or(&[][..], Currency::thousandths_marks);
            let Some(mut amount) = number.value(self.decimal_mark, thousandths_marks) else { continue };
            if let Some((factor, rest)) = magnitude {
                amount = amount.saturating_mul(factor).saturating_add(rest).normalize();
            }
            self.position += suffix.map_or(0, |(_, length)| length);
            if amount.scale() == 0 && after.starts_with('€') && suffix.is_some() {
                amount = self.with_cents_after_sign(amount);
            }
            let start = start - prefix.map_or(0, |(_, length)| length);
            return Some(Mention { amount, currency, span: start..self.position });
        }
    }

    /// The factor that follows a number, and the smaller part written after it.
    fn take_magnitude(&mut self) -> Option<(Decimal, Decimal)> {
        let unread = self.text.get(self.position..)?;
        let (after, factor) = MAGNITUDES
            .iter()
            .find_map(|(word, factor)| Some((unread.strip_prefix(word)?, Decimal::from(*factor))))?;
        let digits = after.strip_prefix(' ').unwrap_or(after);
        let rest = digits.starts_with(is_digit).then(|| Number::read(digits)).and_then(|number| {
            let value = number.value(None, &[]).filter(|value| *value < factor)?;
            Some((value, after.len() - digits.len() + number.length))
        });
        let (rest, length) = rest.unwrap_or_default();
        self.position += unread.len() - after.len() + length;
        Some((factor, rest))
    }

    /// French shops write 35.99 as "35€99".
    fn with_cents_after_sign(&mut self, whole: Decimal) -> Decimal {
        let rest = self.text.get(self.position..).unwrap_or_default();
        let cents = rest.strip_prefix(' ').unwrap_or(rest);
        let is_another_price = cents.get(2..).and_then(Currency::opening).is_some();
        let value = cents.get(..2).and_then(|digits| digits.parse::<i64>().ok());
        match value.filter(|_| opens_with_cents(cents) && !is_another_price) {
            Some(value) => {
                self.position += rest.len() - cents.len() + 2;
                let mut amount = whole.saturating_add(Decimal::new(value, 2));
                amount.rescale(2);
                amount
            }
            None => whole,
        }
    }
}

/// Whether the sign after a number is its own, and not the next number's.
fn claims_suffix(prefix: Option<Currency>, suffix: Currency, after: &str, follows: &str) -> bool {
    match prefix {
        // "$20 CAD" says which dollar.
        Some(prefix) => {
            prefix != suffix
                && suffix.code().is_some_and(|code| prefix.may_be(code) || prefix.is_also_a_word())
                && !follows.trim_start().starts_with(is_digit)
        }
        None => !(after.starts_with(char::is_whitespace) && follows.starts_with(is_digit)),
    }
}

/// Where the first number starts: at its first digit, or at the mark of ".75" (but not of "Rs.75").
fn number_start(text: &str) -> Option<usize> {
    let first_digit = text.find(is_digit)?;
    let (before, digits) = text.split_at_checked(first_digit)?;
    let opens_with_mark = before.strip_suffix(['.', ',']).is_some_and(|earlier| {
        let is_whole_part = digits.trim_start_matches(is_digit).starts_with(['.', ',']);
        !is_whole_part && !earlier.ends_with(|last: char| last.is_alphabetic() || last == '/' || last == ')')
    });
    Some(first_digit - usize::from(opens_with_mark))
}
