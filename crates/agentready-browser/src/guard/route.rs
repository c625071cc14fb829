//! Reads a path segment or a field name as a few known words.

use std::collections::HashMap;
use std::sync::LazyLock;

use agentready_words::lists::{code, route};
use agentready_words::{Folded, Lexicon};

/// No name made only of known words is longer.
const MAX_NAME_BYTES: usize = 48;

/// What a word says about a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sense {
    /// Orders or pays with no other word beside it.
    Purchase,
    Order,
    Booking,
    Payment,
    Checkout,
    Cart,
    /// Makes whatever it is applied to final.
    Finish,
    /// Makes an order or a payment, but only begins a checkout.
    Make,
    /// Hands something in.
    Send,
    Filler,
    Add,
    /// Takes something out of a cart, or changes it there.
    Edit,
    /// Skips the steps of a checkout, as one-click and wallet buttons do.
    Instant,
    /// Signs someone up.
    Join,
    /// Only asks, or opens a session, whatever the method.
    Read,
    /// Opens a session, or begins something else.
    Start,
    /// Names something to show, which a GET only fetches.
    Content,
    /// Records the answer to a banner.
    Consent,
    /// Reports to an analytics service.
    Tracking,
}

/// The words by which an order is recognised come first.
const WORDS: [(Sense, Lexicon); 20] = [
    (Sense::Purchase, route::PURCHASE),
    (Sense::Order, route::ORDER),
    (Sense::Booking, route::BOOKING),
    (Sense::Payment, route::PAYMENT),
    (Sense::Checkout, route::CHECKOUT),
    (Sense::Cart, route::CART),
    (Sense::Finish, route::FINISH),
    (Sense::Make, code::MAKE),
    (Sense::Send, code::SEND),
    (Sense::Filler, code::FILLER),
    (Sense::Add, route::ADD),
    (Sense::Edit, route::EDIT),
    (Sense::Instant, route::INSTANT),
    (Sense::Join, route::JOIN),
    (Sense::Read, code::READ),
    (Sense::Read, code::START),
    (Sense::Start, code::START),
    (Sense::Content, code::CONTENT),
    (Sense::Consent, route::CONSENT),
    (Sense::Tracking, code::TRACKING),
];
const ORDER_WORD_LISTS: usize = 10;

type Vocabulary = LazyLock<HashMap<String, Senses>>;

static ORDER_WORDS: Vocabulary = LazyLock::new(|| vocabulary(&WORDS[..ORDER_WORD_LISTS]));
static ALL_WORDS: Vocabulary = LazyLock::new(|| vocabulary(&WORDS));

fn vocabulary(lists: &[(Sense, Lexicon)]) -> HashMap<String, Senses> {
    let mut words = HashMap::<String, Senses>::new();
    for (sense, list) in lists {
        for phrase in list.phrases() {
            words.entry(compact(phrase)).or_default().0 |= 1 << *sense as u32;
        }
    }
    words
}

/// The senses of the words in one name or in several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Senses(u32);

impl Senses {
    /// The senses of `name` if it consists of the words of orders alone. So `placeOrder` and `place-order`
    /// read alike, and `made-to-order-sofa` says nothing.
    pub(super) fn of_order_words(name: &str) -> Self {
        Self::split(name, &ORDER_WORDS)
    }

    /// The senses of `name` if it consists of known words alone.
    pub(crate) fn of_whole(name: &str) -> Self {
        Self::split(name, &ALL_WORDS)
    }

    /// The senses of whichever words of `name` are known.
    pub(crate) fn of_any(name: &str) -> Self {
        let mut spaced = String::new();
        for letter in name.chars() {
            if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
                spaced.push(' ');
            }
            spaced.push(letter);
        }
        let words = spaced.split(|letter: char| !letter.is_alphanumeric());
        words.map(Self::of_whole).fold(Self::of_whole(name), Self::and)
    }

    fn split(name: &str, words: &Vocabulary) -> Self {
        if name.len() > 2 * MAX_NAME_BYTES {
            return Self::default();
        }
        let name = compact(name);
        // One word outranks a chance reading as several.
        if let Some(senses) = words.get(&name).copied().or((name.len() > MAX_NAME_BYTES).then(Self::default))
        {
            return senses;
        }
        let mut prefixes = vec![None; name.len() + 1];
        prefixes[0] = Some(Self::default());
        for start in 0..name.len() {
            let Some(before) = prefixes[start] else { continue };
            for (end, known) in prefixes.iter_mut().enumerate().skip(start + 1) {
                if let Some(word) = name.get(start..end).and_then(|word| words.get(word)) {
                    *known = Some(known.unwrap_or_default().and(before).and(*word));
                }
            }
        }
        prefixes[name.len()].unwrap_or_default()
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn has(self, senses: &[Sense]) -> bool {
        senses.iter().any(|sense| self.0 & (1 << *sense as u32) != 0)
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

/// `name` in lower case, without accents or separators.
pub(super) fn compact(name: &str) -> String {
    Folded::new(name).as_str().chars().filter(|letter| letter.is_alphanumeric()).collect()
}
