//! Reads a path segment or a field name as a few known words.

use super::route_words::{Sense, VOCABULARY};

/// No name made only of known words is longer.
const MAX_NAME_BYTES: usize = 48;

/// The senses of the words in one name or in several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Senses(u16);

impl Senses {
    /// The senses of `name` if it consists of known words alone. So `placeOrder` and `place-order`
    /// read alike, and `made-to-order-sofa` says nothing.
    pub(super) fn of(name: &str) -> Self {
        let name = compact(name);
        if name.len() > MAX_NAME_BYTES {
            return Self::default();
        }
        let mut prefixes = vec![None; name.len() + 1];
        prefixes[0] = Some(Self::default());
        for (start, _) in name.char_indices() {
            let Some(before) = prefixes[start] else { continue };
            for (sense, words) in VOCABULARY {
                for word in words.iter().filter(|word| name[start..].starts_with(**word)) {
                    let known = prefixes[start + word.len()].get_or_insert_default();
                    *known = known.and(before).and(Self(1 << *sense as u16));
                }
            }
        }
        prefixes[name.len()].unwrap_or_default()
    }

    pub(super) fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(super) fn has(self, senses: &[Sense]) -> bool {
        senses.iter().any(|sense| self.0 & (1 << *sense as u16) != 0)
    }

    pub(super) fn is_known(self) -> bool {
        self.0 != 0
    }

    /// Whether the words together say "order" or "pay" as a verb.
    pub(super) fn commits(self) -> bool {
        use Sense::{Booking, Cart, Checkout, Finish, Make, Order, Payment, Purchase, Send};
        self.has(&[Purchase])
            || (self.has(&[Order, Booking, Payment]) && self.has(&[Finish, Make, Send]))
            || (self.has(&[Checkout, Cart]) && self.has(&[Finish]))
    }
}

/// `name` in lower case, without separators.
pub(super) fn compact(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
