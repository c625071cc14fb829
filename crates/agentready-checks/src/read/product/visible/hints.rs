//! The hints in an element's class, id and test attributes.

use crate::html::Element;
use crate::read::product::tables::class_names::{self, Hints};

/// Attributes in which themes name an element for scripts and tests.
const NAMING_ATTRIBUTES: [&str; 8] =
    ["class", "id", "data-testid", "data-test", "data-test-id", "data-qa", "data-hook", "data-price-type"];

/// Longer words are hashes, and longer attributes are utility classes.
const MAX_WORD_BYTES: usize = 24;
const MAX_ATTRIBUTE_BYTES: usize = 400;

pub(super) fn own_hints(element: Element<'_>) -> Hints {
    naming_values(element).map(of_value).fold(Hints::NONE, Hints::and)
}

/// The values of the attributes that name an element.
pub(super) fn naming_values(element: Element<'_>) -> impl Iterator<Item = &str> {
    element.attrs().filter(|(name, _)| NAMING_ATTRIBUTES.contains(name)).map(|(_, value)| value)
}

pub(super) fn of_value(value: &str) -> Hints {
    let names = value.get(..MAX_ATTRIBUTE_BYTES).unwrap_or(value).split_ascii_whitespace();
    names
        .map(|name| if is_utility(name) { of_utility(name) } else { of_name(name) })
        .fold(Hints::NONE, Hints::and)
}

/// Classes that give a style or a state, such as `text-base` and `has-discount`, name no content.
fn is_utility(name: &str) -> bool {
    const PREFIXES: [&str; 16] = [
        "text-",
        "font-",
        "w-",
        "h-",
        "max-",
        "min-",
        "leading-",
        "tracking-",
        "whitespace-",
        "rounded-",
        "list-un",
        "no-",
        "has-",
        "with-",
        "product_cat-",
        "product_tag-",
    ];
    const WORDPRESS_STATES: [&str; 2] = ["shipping-taxable", "a-size-base"];
    name.bytes().any(|byte| matches!(byte, b':' | b'['))
        || WORDPRESS_STATES.contains(&name)
        || (PREFIXES.iter().any(|prefix| name.starts_with(prefix)) && !name.contains("price"))
}

/// The type sizes of Tailwind and its like.
fn of_utility(name: &str) -> Hints {
    match name.rsplit_once("text-").map(|(_, size)| size) {
        Some("xs" | "sm" | "small" | "muted") => Hints::SMALL,
        Some("lg" | "xl" | "2xl" | "3xl" | "4xl" | "5xl" | "large") => Hints::LARGE,
        _ => Hints::NONE,
    }
}

/// Splits `price__old`, `price-old` and `priceOld` alike.
pub(super) fn of_name(name: &str) -> Hints {
    let (mut hints, mut word, mut length) = (Hints::NONE, [0; MAX_WORD_BYTES], 0);
    let mut after_lower_case = false;
    for byte in name.bytes().chain([b' ']) {
        if length > 0 && (!byte.is_ascii_alphabetic() || (byte.is_ascii_uppercase() && after_lower_case)) {
            hints = hints.and(word.get(..length).map_or(Hints::NONE, class_names::of_word));
            length = 0;
        }
        if byte.is_ascii_alphabetic() {
            if let Some(slot) = word.get_mut(length) {
                *slot = byte.to_ascii_lowercase();
            }
            length += 1;
        }
        after_lower_case = byte.is_ascii_lowercase();
    }
    // "Sold out" and "out of stock" are several words.
    if hints.has(Hints::OUT) && hints.has(Hints::STOCK.and(Hints::SOLD)) {
        hints.and(Hints::SOLD_OUT)
    } else {
        hints
    }
}
