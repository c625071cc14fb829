//! What a control is for, from its labels, its destination and what its programmers called it.

use agentready_words::{LabelMeaning, TextCue};

use super::{Address, Control, ControlRole};
use crate::{NetworkRequest, RequestKind};

const ORDER_HINTS: &[&str] = &[
    "place order",
    "placeorder",
    "submit order",
    "confirm order",
    "complete order",
    "buy now",
    "buynow",
    "pay now",
    "one click",
    "oneclick",
    "1 click",
    "instant buy",
    "quick buy",
    "payment button",
    "paypal",
    "apple pay",
];
const ADD_HINTS: &[&str] =
    &["add to cart", "addtocart", "add to basket", "add to bag", "add cart", "cart add"];
const CART_HINTS: &[&str] = &["cart", "minicart", "basket", "bag"];
const CART_EDIT_HINTS: &[&str] =
    &["add", "remove", "delete", "clear", "update", "submit", "checkout", "buy", "qty"];
const CLOSE_HINTS: &[&str] = &["close", "dismiss"];
const AGREE_HINTS: &[&str] = &["accept", "agree", "allow", "reject", "decline", "deny"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Orders or pays, or might.
    Order,
    Add,
    Cart,
    Checkout,
    Guest,
    LogIn,
    Continue,
    Close,
    Accept,
    Reject,
    SoldOut,
    Book,
    Contact,
    /// Known, and of no use on the way to checkout.
    Other,
    Unknown,
}

impl Control {
    pub(crate) fn address(&self) -> Address {
        Address::new(self.url.as_deref().unwrap_or_default())
    }

    pub(crate) fn purpose(&self) -> Purpose {
        *self.purpose.get_or_init(|| self.read_purpose())
    }

    fn read_purpose(&self) -> Purpose {
        if matches!(self.role, ControlRole::Field | ControlRole::Captcha | ControlRole::Checkbox) {
            return Purpose::Other;
        }
        let meanings: Vec<_> = self.labels().map(LabelMeaning::of).collect();
        if meanings.contains(&LabelMeaning::OrderOrPay) || self.hints(ORDER_HINTS) || self.sends_order() {
            return Purpose::Order;
        }
        match meanings.into_iter().find(|meaning| *meaning != LabelMeaning::Unknown) {
            // Magento's cart is `/checkout/cart`, and some "Checkout" links lead to the cart.
            Some(LabelMeaning::GoToCheckout) if self.is_link() && self.address().is_cart() => Purpose::Cart,
            Some(LabelMeaning::GoToCheckout) => Purpose::Checkout,
            Some(LabelMeaning::OpenCart) if self.address().adds_to_cart() => Purpose::Add,
            // A product may be called "Shopping basket".
            Some(LabelMeaning::OpenCart) if self.address().is_product() => Purpose::Unknown,
            Some(LabelMeaning::OpenCart) => Purpose::Cart,
            Some(LabelMeaning::AddToCart) => Purpose::Add,
            Some(LabelMeaning::Guest) => Purpose::Guest,
            Some(LabelMeaning::LogIn) => Purpose::LogIn,
            Some(LabelMeaning::Continue) => Purpose::Continue,
            Some(LabelMeaning::Dismiss) => Purpose::Close,
            Some(LabelMeaning::Accept) => Purpose::Accept,
            Some(LabelMeaning::Reject) => Purpose::Reject,
            Some(LabelMeaning::SoldOut) if self.role == ControlRole::Choice => Purpose::Unknown,
            Some(LabelMeaning::SoldOut) => Purpose::SoldOut,
            Some(LabelMeaning::Book) => Purpose::Book,
            Some(LabelMeaning::Contact) => Purpose::Contact,
            Some(_) => Purpose::Other,
            None => self.unlabelled_purpose(),
        }
    }

    /// The purpose of an icon, or of a label in a language without a word list.
    fn unlabelled_purpose(&self) -> Purpose {
        let (address, label) = (self.address(), self.name().trim());
        let is_button = self.role == ControlRole::Button;
        let is_icon = !label.contains(char::is_alphabetic);
        let shows_cart = label.contains(['🛒', '🛍', '🧺']) || self.says(TextCue::CartName);
        let is_cart_icon =
            (is_icon || !self.is_content()) && self.hints(CART_HINTS) && !self.hints(CART_EDIT_HINTS);
        if self.role == ControlRole::Choice {
            Purpose::Unknown
        } else if self.hints(ADD_HINTS) && !self.says(TextCue::Choose)
            || self.says(TextCue::Add)
            || self.names_an_item_to_add()
        {
            Purpose::Add
        } else if self.is_link() && address.is_cart() {
            Purpose::Cart
        } else if is_button
            && self.overlay.is_some()
            && (self.hints(CLOSE_HINTS) || ["×", "✕", "✖", "✗", "╳", "x", "X"].contains(&label))
        {
            Purpose::Close
        } else if is_button
            && self.overlay.is_some()
            && (self.hints(AGREE_HINTS) || self.says(TextCue::Affirm))
        {
            Purpose::Accept
        } else if is_button && self.url.is_none() && (shows_cart || is_cart_icon) {
            Purpose::Cart
        } else {
            Purpose::Unknown
        }
    }

    /// Reads "Add Green Tea to cart", whose middle no word list can hold.
    fn names_an_item_to_add(&self) -> bool {
        self.labels().any(|label| {
            let words: Vec<_> = label.split_whitespace().collect();
            matches!(words[..], [first, .., last] if TextCue::Add.is_in(first) && TextCue::CartName.is_in(last))
        })
    }

    /// Whether it says only "buy", and all else about it says that it posts to the cart.
    pub(super) fn is_buy_into_cart(&self) -> bool {
        let posts = self.role == ControlRole::Button && self.payload.is_some() && !self.gets;
        posts
            && self.says(TextCue::Buy)
            && self.labels().all(|label| TextCue::Buy.is_in(label))
            && (self.hints(ADD_HINTS) || self.address().adds_to_cart())
            && !(self.hints(ORDER_HINTS) || self.hints(&["checkout"]) || self.sends_order())
    }

    /// Whether the network guard would stop what this control asks for.
    pub(crate) fn sends_order(&self) -> bool {
        let Some(url) = self.url.as_deref().filter(|url| url.starts_with("http")) else { return false };
        let method = if self.is_link() || self.gets { "GET" } else { "POST" };
        let body = self.payload.as_deref().unwrap_or_default();
        !NetworkRequest::new(RequestKind::Page, method, url).with_body(body).is_allowed()
    }

    /// The checkout page that this control names. Opening that page is safe even where pressing the control is not.
    pub(crate) fn checkout_page(&self) -> Option<Address> {
        let address = self.address();
        let meanings: Vec<_> = self.labels().map(LabelMeaning::of).collect();
        let is_clear = meanings.contains(&LabelMeaning::GoToCheckout);
        let is_ambiguous = self.says(TextCue::CheckoutOrOrder);
        let fits = |meaning: &LabelMeaning| match meaning {
            LabelMeaning::OrderOrPay => is_ambiguous,
            other => matches!(
                other,
                LabelMeaning::GoToCheckout
                    | LabelMeaning::Continue
                    | LabelMeaning::Guest
                    | LabelMeaning::Unknown
            ),
        };
        if !meanings.iter().all(fits) || self.disabled {
            return None;
        }
        if is_clear && self.is_link() && address.last() == "confirm" {
            // Shopware links to its last step, which sends a visitor with no account to this one.
            return address.replacing("/checkout/confirm", "/checkout/register");
        }
        let is_cart_submit = self
            .payload
            .as_deref()
            .is_some_and(|sent| sent.split('&').any(|field| field.starts_with("checkout=")));
        if is_cart_submit && address.is_cart() {
            // Shopify's cart form redirects here.
            return address.replacing("/cart", "/checkout");
        }
        let is_backed = (is_clear || is_ambiguous) && self.is_link() && address.may_be_checkout();
        (!self.sends_order() && (address.starts_checkout() || is_backed)).then_some(address)
    }

    /// The cart page beside the address that an add-to-cart form posts to.
    pub(crate) fn cart_page(&self) -> Option<Address> {
        let address = self.address();
        address.replacing("/cart/add", "/cart").or_else(|| address.replacing("/basket/add", "/basket/"))
    }
}
