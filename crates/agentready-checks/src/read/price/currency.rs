//! Currency signs, words and codes.

use std::fmt;
use std::sync::LazyLock;

use foldhash::HashMap;

use super::currency_table::{ALSO_WORDS, ROUND_MARKS, SHOP_SIGNS, SHOWN_ROUNDED, TOMAN};
use crate::words::{self, is_invisible};

/// No sign in the table has more characters.
const LONGEST_SIGN: usize = 7;

static BY_SIGN: LazyLock<HashMap<&str, Currency>> = LazyLock::new(|| {
    let codes = words::Currency::all().map(|currency| (currency.code(), currency.code()));
    let of_shops = SHOP_SIGNS.iter().flat_map(|(codes, signs)| signs.split('|').map(|sign| (sign, *codes)));
    let signs = codes.chain(words::Currency::signs()).chain(of_shops);
    signs.map(|(symbol, codes)| (symbol, Currency { symbol, codes })).collect()
});

/// A currency as it was written, which may stand for several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Currency {
    symbol: &'static str,
    /// ISO 4217 codes, separated by spaces.
    codes: &'static str,
}

impl Currency {
    /// The currency with this ISO 4217 code, in any letter case.
    pub(crate) fn from_code(code: &str) -> Option<Self> {
        let code = code.trim().to_ascii_uppercase();
        BY_SIGN.get(code.as_str()).copied().filter(|currency| currency.code() == Some(&code))
    }

    /// The currency that the whole of `text` names, by code, sign or word.
    pub(crate) fn named(text: &str) -> Option<Self> {
        BY_SIGN.get(text.trim_matches(is_blank)).copied().or_else(|| Self::from_code(text))
    }

    /// The currency that `text` opens with, and the bytes up to its end.
    pub(super) fn opening(text: &str) -> Option<(Self, usize)> {
        let round = ROUND_MARKS.iter().find_map(|mark| text.strip_prefix(mark));
        let rest = round.unwrap_or(text);
        // A footnote mark may follow the cents: "17,49* €".
        let rest = rest.strip_prefix('*').unwrap_or(rest).trim_start_matches(is_blank);
        let ends = rest.char_indices().take(LONGEST_SIGN).map(|(index, last)| index + last.len_utf8());
        ends.filter_map(|end| {
            let (sign, after) = rest.split_at_checked(end)?;
            let currency = (!splits_a_word(sign, after)).then(|| BY_SIGN.get(sign))??;
            Some((*currency, text.len() - after.len()))
        })
        .last()
    }

    /// The currency that `text` ends with, and the bytes from its start.
    pub(super) fn ending(text: &str) -> Option<(Self, usize)> {
        let rest = text.trim_end_matches(|last: char| is_blank(last) || last == ':');
        let starts = rest.char_indices().rev().take(LONGEST_SIGN).map(|(index, _)| index);
        starts
            .filter_map(|start| {
                let (before, sign) = rest.split_at_checked(start)?;
                let currency = (!splits_a_word(before, sign)).then(|| BY_SIGN.get(sign))??;
                Some((*currency, text.len() - start))
            })
            .last()
    }

    pub(crate) fn symbol(self) -> &'static str {
        self.symbol
    }

    /// The ISO 4217 code, unless the sign is shared, as "$" and "kr" are, or the currency has none.
    pub(crate) fn code(self) -> Option<&'static str> {
        (self.codes.len() == 3 && self.codes != TOMAN).then_some(self.codes)
    }

    /// Whether the sign can stand for the currency with this code.
    pub(crate) fn may_be(self, code: &str) -> bool {
        self.codes.split(' ').any(|own| own == code)
    }

    /// Whether both can stand for the same currency.
    pub(crate) fn agrees_with(self, other: Self) -> bool {
        other.codes.split(' ').any(|code| self.may_be(code))
    }

    /// Whether it has other meanings beside a number, as in "TOP 10" and "16 ft".
    pub(crate) fn is_also_a_word(self) -> bool {
        ALSO_WORDS.contains(&self.symbol)
    }

    /// Whether shops commonly show its prices without their decimals.
    pub(crate) fn is_shown_rounded(self) -> bool {
        let lacks_coins =
            |known: words::Currency| known.cash_decimals() == 0 && known.minor_units() != Some(0);
        self.code().is_some_and(|code| {
            SHOWN_ROUNDED.contains(&code) || words::Currency::of(code).is_some_and(lacks_coins)
        })
    }

    /// How many decimals its prices have.
    pub(crate) fn minor_digits(self) -> u32 {
        let mut decimals = self.candidates().map(words::Currency::decimals);
        let first = decimals.next().unwrap_or(0);
        if decimals.all(|other| other == first) { first.into() } else { 2 }
    }

    /// The marks after which three digits are decimals: "45,500 DT" is 45.5 dinars.
    pub(super) fn thousandths_marks(self) -> &'static [char] {
        match self.minor_digits() {
            3 if self.candidates().all(words::Currency::has_decimal_comma) => &['.', ','],
            3 => &['.'],
            _ => &[],
        }
    }

    fn candidates(self) -> impl Iterator<Item = words::Currency> {
        self.codes.split(' ').filter_map(words::Currency::of)
    }
}

impl fmt::Display for Currency {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.code().unwrap_or(self.symbol))
    }
}

/// Arabic and Hebrew prices carry marks that set their direction.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || is_invisible(character)
}

/// Japanese, Korean and Thai do without spaces around a sign.
fn splits_a_word(before: &str, after: &str) -> bool {
    let is_spaced = |letter: char| {
        letter.is_alphabetic() && (letter < '\u{e00}' || letter.is_lowercase() || letter.is_uppercase())
    };
    before.ends_with(is_spaced) && after.starts_with(is_spaced)
}
