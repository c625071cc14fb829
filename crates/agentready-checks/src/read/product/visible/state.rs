//! What a page tells its own scripts about the product: values under keys such as `price` and `sku`.
//!
//! Scripts are searched and not parsed, since the keys stand in JSON, in JavaScript and in JSON inside strings alike.

use std::sync::LazyLock;

use memchr::memmem::Finder;
use rust_decimal::Decimal;

use super::codes::code;
use super::hints::of_name;
use crate::html::{Element, prefix};
use crate::read::Page;
use crate::read::price::{Currency, mentions, parse_plain};
use crate::read::product::tables::class_names::Hints;

/// A page that names a price more often is listing other products by then.
const MAX_KEYS: usize = 500;
const MAX_KEY_BYTES: usize = 32;
const MAX_VALUE_BYTES: usize = 48;

/// A number under a key with "price" in its name.
#[derive(Clone, Copy, Debug)]
pub(super) struct ScriptPrice {
    pub(super) value: Decimal,
    /// The key names no former price, rate or fee.
    pub(super) is_selling: bool,
    /// The key is `price` alone.
    pub(super) is_plain: bool,
}

impl ScriptPrice {
    /// What it may stand for, since scripts hold whole amounts or hundredths.
    pub(super) fn amounts(self) -> impl Iterator<Item = Decimal> {
        let hundredths = self.value.try_into().ok().filter(|count| self.value.scale() == 0 && *count >= 50);
        [Some(self.value), hundredths.map(|count| Decimal::new(count, 2))].into_iter().flatten()
    }
}

/// The prices in the page's scripts, in their order.
pub(super) fn prices(page: &Page) -> Vec<ScriptPrice> {
    static STEM: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new("rice"));
    let read = |(key, value): (&str, &str)| {
        let hints = Some(of_name(key)).filter(|hints| hints.has(Hints::PRICE))?;
        Some(ScriptPrice {
            value: number(value).filter(|value| !value.is_zero())?,
            is_selling: !hints.has(Hints::NOT_SELLING),
            is_plain: key == "price",
        })
    };
    entries(page, &STEM).filter_map(read).collect()
}

/// The one price that the scripts give, when its decimals show that it is no count of hundredths.
pub(super) fn sole_price(prices: &[ScriptPrice]) -> Option<Decimal> {
    let mut selling = prices.iter().filter(|price| price.is_selling);
    let written = selling.clone().find(|price| price.value.scale() == 2)?.value;
    selling.all(|price| price.amounts().any(|amount| amount == written)).then_some(written)
}

/// The one currency that the scripts name.
pub(crate) fn sole_currency(page: &Page) -> Option<Currency> {
    static STEM: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new("urrency"));
    let mut named = entries(page, &STEM).filter_map(|(_, value)| Currency::from_code(quoted(value)?));
    let first = named.next()?;
    named.all(|other| other == first).then_some(first)
}

/// The one code that the scripts give under the key `sku`.
pub(crate) fn sole_sku(page: &Page) -> Option<String> {
    static STEM: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new("sku"));
    let named = entries(page, &STEM).filter(|(key, _)| matches!(*key, "sku" | "product_sku"));
    let mut codes = named.filter_map(|(_, value)| code(quoted(value).filter(|text| !text.contains(' '))?));
    let first = codes.next()?;
    codes.all(|other| other == first).then_some(first)
}

/// Each key that holds `stem`, with the opening of its value.
fn entries<'p>(page: &'p Page, stem: &'p Finder<'static>) -> impl Iterator<Item = (&'p str, &'p str)> {
    let found = page
        .inline_scripts()
        .map(Element::code)
        .flat_map(move |code| stem.find_iter(code.as_bytes()).map(move |at| (code, at)));
    found.take(4 * MAX_KEYS).filter_map(|(code, at)| entry_at(code, at)).take(MAX_KEYS)
}

fn entry_at(code: &str, at: usize) -> Option<(&str, &str)> {
    let is_in_key = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
    let (before, after) = code.as_bytes().split_at_checked(at)?;
    let end = at + after.iter().take(MAX_KEY_BYTES).take_while(is_in_key).count();
    let start = at - before.iter().rev().take(MAX_KEY_BYTES).take_while(is_in_key).count();
    let rest = prefix(code.get(end..)?, MAX_VALUE_BYTES);
    let value = rest.trim_start_matches(['\\', '"', '\'', ' ']).strip_prefix([':', '='])?;
    Some((code.get(start..end)?, value.trim_start_matches([' ', '[', '\\'])))
}

fn quoted(value: &str) -> Option<&str> {
    value.strip_prefix(['"', '\''])?.split(['"', '\'', '\\']).next()
}

/// A number, a price in quotes, or the first number in an object such as `{"amount": 12.5}`.
fn number(value: &str) -> Option<Decimal> {
    let value = match value.strip_prefix('{') {
        Some(object) => object.split_once(':')?.1.trim_start_matches([' ', '\\']),
        None => value,
    };
    match quoted(value) {
        Some(text) if text.len() > 20 => None,
        Some(text) => parse_plain(text).or_else(|| Some(mentions(text).next()?.amount)),
        None => parse_plain(value.split(|next: char| !next.is_ascii_digit() && next != '.').next()?),
    }
}
