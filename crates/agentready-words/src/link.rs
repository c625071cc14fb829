//! What a link leads to, from its text and its path.

use LinkTopic::*;
use percent_encoding::percent_decode_str;

use crate::fold::bare;
use crate::lists::link;
use crate::{Languages, Lexicon};

/// A longer text or path segment is a headline or a product's name, not a page's label.
const MAX_LABEL_WORDS: usize = 6;
const MAX_LABEL_BYTES: usize = 160;
const MAX_OWN_WORD_BYTES: usize = 24;

/// Folders whose entries are named after goods or articles, so their words mean nothing here.
const ITEM_FOLDERS: &[&str] = &[
    "products",
    "product",
    "product-page",
    "produkt",
    "produit",
    "producto",
    "prodotto",
    "produto",
    "p",
    "dp",
    "item",
    "collections",
    "category",
    "product-category",
    "tag",
    "tags",
    "blog",
    "blogs",
    "news",
    "post",
    "posts",
    "glossary",
];

/// A page that most sites have.
#[allow(missing_docs, reason = "most names say it all")]
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum LinkTopic {
    Cart,
    Checkout,
    Shipping,
    Returns,
    Cancellation,
    Privacy,
    Terms,
    Imprint,
    Contact,
    About,
    Rooms,
    Booking,
    Services,
    Pricing,
    Faq,
    Login,
    Logout,
    Search,
    WishList,
    Catalogue,
    /// Where a customer of software starts an account or a trial.
    SignUp,
    /// A chain's list of hotels.
    Properties,
    /// A look-alike such as "contact lenses". No set of topics holds it.
    Nothing,
}

const TOPICS: Lexicon<LinkTopic> = Lexicon::new(&[
    (Cart, link::CART),
    (Checkout, link::CHECKOUT),
    (Shipping, link::SHIPPING),
    (Returns, link::RETURNS),
    (Cancellation, link::CANCELLATION),
    (Privacy, link::PRIVACY),
    (Terms, link::TERMS),
    (Imprint, link::IMPRINT),
    (Contact, link::CONTACT),
    (About, link::ABOUT),
    (Rooms, link::ROOMS),
    (Booking, link::BOOKING),
    (Services, link::SERVICES),
    (Pricing, link::PRICING),
    (Faq, link::FAQ),
    (Login, link::LOGIN),
    (Logout, link::LOGOUT),
    (Search, link::SEARCH),
    (WishList, link::WISH_LIST),
    (Catalogue, link::CATALOGUE),
    (Nothing, link::LOOK_ALIKE),
    (SignUp, link::SIGN_UP),
    (Properties, link::PROPERTIES),
]);

/// The topics of one link: "Shipping & returns" has two.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct LinkTopics(u32);

impl LinkTopics {
    /// What the text and the URL's path say together.
    pub fn of(text: &str, path: &str) -> Self {
        Self(Self::of_text(text).0 | Self::of_path(path).0)
    }

    /// What the text of a link says.
    pub fn of_text(text: &str) -> Self {
        Self::within(text, MAX_LABEL_WORDS, Languages::UNKNOWN)
    }

    /// Adds what a short text says only in the page's own language: the Romanian "Coș" is a brand elsewhere.
    #[must_use]
    pub fn with_own_words(self, text: &str, languages: Languages) -> Self {
        let may_add = text.len() <= MAX_OWN_WORD_BYTES && languages.go_beyond_english();
        if may_add { Self(self.0 | Self::within(text, MAX_LABEL_WORDS, languages).0) } else { self }
    }

    /// What a question or a headline speaks of.
    pub fn mentioned_in(text: &str) -> Self {
        Self::within(text, usize::MAX, Languages::UNKNOWN)
    }

    fn within(text: &str, max_words: usize, languages: Languages) -> Self {
        if text.len() > MAX_LABEL_BYTES {
            return Self::default();
        }
        let label = languages.fold(bare(text));
        if label.word_count() > max_words {
            return Self::default();
        }
        let topics = TOPICS.hits(&label).into_iter().map(|hit| hit.meaning);
        Self(topics.filter(|&topic| topic != LinkTopic::Nothing).fold(0, |set, topic| set | bit(topic)))
    }

    /// What the last segment of a (percent-encoded) path says.
    pub fn of_path(path: &str) -> Self {
        let mut segments =
            path.rsplit('/').filter(|segment| !segment.is_empty() && !segment.starts_with("index."));
        let Some(last) = segments.next() else {
            return Self::default();
        };
        if segments.any(|folder| ITEM_FOLDERS.contains(&folder)) {
            return Self::default();
        }
        let stem = last.rsplit_once('.').map_or(last, |(stem, _)| stem);
        Self::of_text(&percent_decode_str(stem).decode_utf8_lossy())
    }

    /// Whether `topic` is among them.
    pub fn has(self, topic: LinkTopic) -> bool {
        self.0 & bit(topic) != 0
    }

    /// Whether they hold a topic that is none of `topics`.
    pub fn has_other_than(self, topics: &[LinkTopic]) -> bool {
        topics.iter().fold(self.0, |set, topic| set & !bit(*topic)) != 0
    }

    /// Whether the link leads to no standard page.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

fn bit(topic: LinkTopic) -> u32 {
    1 << topic as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_are_known_by_text_or_by_path() {
        for (text, path, topic) in [
            ("Cart (2)", "/x", Cart),
            ("", "/checkout/cart/", Cart),
            ("", "/content/1-delivery", Shipping),
            ("Shipping & Returns", "/x", Returns),
            ("", "/policies/refund-policy", Returns),
            ("", "/ileti%C5%9Fim.html", Contact),
            ("Polityka prywatności", "/x", Privacy),
            ("特定商取引法に基づく表記", "/x", Imprint),
            ("特定商取引法に基づく表記", "/x", Shipping),
        ] {
            assert!(LinkTopics::of(text, path).has(topic), "{text} {path}");
        }
    }

    #[test]
    fn goods_and_headlines_are_no_standard_pages() {
        for (text, path) in [
            ("Leather bag", "/leather-bag"),
            ("Contact lenses", "/contact-lenses"),
            ("Mug", "/products/delivery-van-mug"),
            ("Ten things we learnt about shipping our first app", "/x"),
        ] {
            assert!(LinkTopics::of(text, path).is_empty(), "{text}");
        }
    }
}
