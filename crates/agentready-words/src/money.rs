//! Currencies, digits and number marks, as CLDR and ISO 4217 give them.

use crate::cldr;

/// A currency in use, or withdrawn since 2020.
///
/// ```
/// use agentready_words::Currency;
///
/// let dinar = Currency::of("IQD").expect("a known code");
/// assert_eq!((dinar.minor_units(), dinar.decimals()), (Some(3), 0));
/// assert!(Currency::of("iqd").is_none());
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Currency {
    code: &'static str,
    minor_units: Option<u8>,
    decimals: u8,
    cash_decimals: u8,
    has_decimal_comma: bool,
}

impl Currency {
    /// The currency with this ISO 4217 code, in capitals.
    pub fn of(code: &str) -> Option<Self> {
        cldr::CURRENCIES.binary_search_by(|row| row.0.bytes().cmp(code.bytes())).ok().map(Self::in_row)
    }

    /// Every currency, by code.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..cldr::CURRENCIES.len()).map(Self::in_row)
    }

    /// Each sign that CLDR knows, with the codes that it may stand for, parted by spaces.
    pub fn signs() -> impl Iterator<Item = (&'static str, &'static str)> {
        cldr::SIGNS.iter().flat_map(|&(codes, signs)| signs.split('|').map(move |sign| (sign, codes)))
    }

    fn in_row(row: usize) -> Self {
        let (code, minor_units, decimals, cash_decimals, has_decimal_comma) = cldr::CURRENCIES[row];
        Self { code, minor_units, decimals, cash_decimals, has_decimal_comma }
    }

    /// Its ISO 4217 code.
    pub fn code(self) -> &'static str {
        self.code
    }

    /// The decimals that ISO 4217 gives it. A withdrawn currency has none.
    pub fn minor_units(self) -> Option<u8> {
        self.minor_units
    }

    /// The decimals that its prices have in practice.
    pub fn decimals(self) -> u8 {
        self.decimals
    }

    /// The decimals that can be paid in cash.
    pub fn cash_decimals(self) -> u8 {
        self.cash_decimals
    }

    /// Whether some of the people who pay with it write a comma before the decimals.
    pub fn has_decimal_comma(self) -> bool {
        self.has_decimal_comma
    }
}

/// The value of a digit in any script that shops write numbers in.
#[inline]
pub fn digit(c: char) -> Option<u32> {
    if c.is_ascii() {
        return c.to_digit(10);
    }
    cldr::zero_of(c).map(|zero| u32::from(c) - u32::from(zero))
}

/// The ASCII form of another script's decimal or grouping mark: `.` for the Arabic `٫`.
#[inline]
pub fn plain_mark(c: char) -> Option<char> {
    cldr::plain_mark(c)
}
