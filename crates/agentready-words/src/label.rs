//! What the label of a button or link means.

use LabelMeaning::*;

use crate::fold::bare;
use crate::lists::label;
use crate::{Folded, Lexicon};

/// What a control does, as far as its label tells.
///
/// ```
/// use agentready_words::LabelMeaning;
///
/// assert_eq!(LabelMeaning::of("In den Warenkorb"), LabelMeaning::AddToCart);
/// assert_eq!(LabelMeaning::of("Continue and pay now"), LabelMeaning::OrderOrPay);
/// assert_eq!(LabelMeaning::of("Blue"), LabelMeaning::Unknown);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LabelMeaning {
    /// Puts an item in the cart.
    AddToCart,
    /// Shows the cart.
    OpenCart,
    /// Leads from the cart to the checkout.
    GoToCheckout,
    /// May place an order or pay, including "buy now", one-click buttons and wallets.
    OrderOrPay,
    /// Goes on without an account.
    Guest,
    /// Logs in or registers.
    LogIn,
    /// Goes to a next step that it does not name.
    Continue,
    /// Closes a banner or dialog.
    Dismiss,
    /// Agrees to a banner's request.
    Accept,
    /// Declines a banner's request.
    Reject,
    /// Says that the item cannot be bought.
    SoldOut,
    /// Saves an item for later.
    WishList,
    /// Starts a booking.
    Book,
    /// Leads to a way to get in touch.
    Contact,
    /// Searches the site.
    Search,
    /// None of these, or a language without a word list.
    Unknown,
}

impl LabelMeaning {
    /// Reads a label, whatever its letter case and accents. Words that order or pay outrank all
    /// others; otherwise the longest known phrase decides.
    pub fn of(label: &str) -> Self {
        let label = Folded::new(bare(label));
        let hits = LABELS.hits(&label);
        if hits.iter().any(|hit| hit.meaning == Self::OrderOrPay) {
            return Self::OrderOrPay;
        }
        hits.iter()
            .min_by_key(|hit| std::cmp::Reverse(hit.end - hit.start))
            .map_or(Self::Unknown, |hit| hit.meaning)
    }
}

const LABELS: Lexicon<LabelMeaning> = Lexicon::new(&[
    (AddToCart, label::ADD_TO_CART),
    (OpenCart, label::OPEN_CART),
    (GoToCheckout, label::GO_TO_CHECKOUT),
    (OrderOrPay, label::ORDER_OR_PAY),
    (Guest, label::GUEST),
    (LogIn, label::LOG_IN),
    (Continue, label::CONTINUE),
    (Dismiss, label::DISMISS),
    (Accept, label::ACCEPT),
    (Reject, label::REJECT),
    (SoldOut, label::SOLD_OUT),
    (WishList, label::WISH_LIST),
    (Book, label::BOOK),
    (Contact, label::CONTACT),
    (Search, label::SEARCH),
]);

#[cfg(test)]
mod tests {
    use super::LabelMeaning::{self, *};

    #[test]
    fn labels_are_read_in_each_language() {
        for (label, meaning) in [
            ("ADD TO BAG – $20", AddToCart),
            ("Ajouter au panier", AddToCart),
            ("カートに入れる", AddToCart),
            ("Sepete Ekle", AddToCart),
            ("Basket (2)", OpenCart),
            ("Zur Kasse", GoToCheckout),
            ("Checkout as guest", Guest),
            ("Zahlungspflichtig bestellen", OrderOrPay),
            ("Checkout with PayPal", OrderOrPay),
            ("Add to wish list", WishList),
            ("Continue shopping", Dismiss),
            ("Check out our new teas", Unknown),
            ("Guest towel", Unknown),
            ("Express checkout", OrderOrPay),
            ("Slutför köp", OrderOrPay),
            ("Procéder au paiement", GoToCheckout),
            ("Verder naar bestellen", GoToCheckout),
        ] {
            assert_eq!(LabelMeaning::of(label), meaning, "{label}");
        }
    }
}
