//! One number, with whatever grouping and decimal marks its locale uses.

use rust_decimal::Decimal;

use crate::words::{digit, plain_mark};

/// More digits than this are an identifier, not an amount.
const MAX_DIGITS: usize = 28;

/// A run of digits and separators whose meaning is not settled yet.
pub(super) struct Number {
    digits: i128,
    digit_count: usize,
    first_group: usize,
    last_group: usize,
    starts_with_zero: bool,
    last_separator: Option<char>,
    earlier_separator: Option<char>,
    /// Bytes of text that it covers.
    pub(super) length: usize,
}

pub(super) fn is_digit(character: char) -> bool {
    digit(character).is_some()
}

fn separator(character: char) -> Option<char> {
    match character {
        '.' | '．' => Some('.'),
        ',' | '，' => Some(','),
        '\'' | '’' | '`' | '´' => Some('\''),
        ' ' | '\u{2009}' => Some(' '),
        _ => plain_mark(character),
    }
}

fn leading_digits(text: &str) -> usize {
    text.chars().take(MAX_DIGITS).take_while(|character| is_digit(*character)).count()
}

/// Whether `text` opens with two digits that no other number or percentage claims.
pub(super) fn opens_with_cents(text: &str) -> bool {
    let mut after = text.chars().skip(2);
    leading_digits(text) == 2
        && match after.next() {
            Some('.' | ',') => !after.next().is_some_and(is_digit),
            Some(' ') => after.next() != Some('%'),
            next => next != Some('%'),
        }
}

impl Number {
    /// Reads the number that `text` opens with, which may start at a decimal mark.
    pub(super) fn read(text: &str) -> Self {
        let mut number = Self {
            digits: 0,
            digit_count: 0,
            first_group: 0,
            last_group: 0,
            starts_with_zero: text.chars().next().and_then(digit).unwrap_or(0) == 0,
            last_separator: None,
            earlier_separator: None,
            length: 0,
        };
        let mut rest = number.take_group(text);
        number.first_group = number.last_group;
        while let Some((mark, after)) = number.continuation(rest) {
            number.earlier_separator = number.last_separator.replace(mark);
            rest = number.take_group(after);
        }
        number.length = text.len() - rest.len();
        number
    }

    fn take_group<'a>(&mut self, text: &'a str) -> &'a str {
        let rest = text.trim_start_matches(is_digit);
        self.last_group = 0;
        for value in text.chars().map_while(digit) {
            self.digits = self.digits.saturating_mul(10).saturating_add(value.into());
            self.last_group += 1;
        }
        self.digit_count += self.last_group;
        rest
    }

    /// The next separator and the text after it, if the number goes on.
    fn continuation<'a>(&self, text: &'a str) -> Option<(char, &'a str)> {
        let mut characters = text.chars();
        let mark = separator(characters.next()?)?;
        let after = characters.as_str();
        let is_whole = self.last_separator.is_none() || self.last_group == 3;
        let goes_on = match (mark, leading_digits(after)) {
            (' ', 3) => self.first_group <= 3 && matches!(self.last_separator, None | Some(' ')),
            ('\'', 2 | 3) => is_whole,
            ('.' | ',', 0) => {
                // "119. 95": the cents were an element of their own.
                let cents = after.strip_prefix([' ', '\u{a0}'])?;
                return (is_whole && opens_with_cents(cents)).then_some((mark, cents));
            }
            ('.' | ',', _) => true,
            _ => false,
        };
        goes_on.then_some((mark, after))
    }

    /// The amount, or `None` for a date, a version or an identifier. Three digits after one of the
    /// `thousandths_marks` are decimals.
    pub(super) fn value(&self, decimal_mark: Option<char>, thousandths_marks: &[char]) -> Option<Decimal> {
        let repeats_mark = self.earlier_separator.is_some() && self.earlier_separator == self.last_separator;
        let middle = self.digit_count.saturating_sub(self.first_group + self.last_group);
        // ",45" is printed with a zero before its mark.
        let printed_digits = self.digit_count + usize::from(self.first_group == 0);
        if printed_digits > MAX_DIGITS || (repeats_mark && middle < 3 && self.last_group != 3) {
            return None;
        }
        let has_fraction = match (self.last_separator, decimal_mark) {
            (None | Some(' '), _) => false,
            (Some(last), Some(mark)) => last == mark,
            (Some(_), None) if self.last_group != 3 => true,
            (Some('\''), None) => false,
            (Some(_), None) if self.earlier_separator.is_some() => !repeats_mark,
            (Some(last), None) => {
                self.starts_with_zero
                    || thousandths_marks.contains(&last)
                    || (last == '.' && self.first_group > 3)
            }
        };
        let scale = if has_fraction { u32::try_from(self.last_group).ok()? } else { 0 };
        Decimal::try_from_i128_with_scale(self.digits, scale).ok()
    }
}
