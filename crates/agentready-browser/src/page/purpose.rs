//! What a control is for, from its labels, its destination and what its programmers called it.

use super::TextCue;
use agentready_words::LabelMeaning;

use agentready_words::lists::{code, walk};

use super::{Address, Control, ControlRole, Observation, has};
use crate::guard::Sense;
use crate::{NetworkRequest, RequestKind};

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

    /// The address that it links or submits to, or else the one that its script is written to open.
    pub(crate) fn target(&self) -> Address {
        Address::new(self.url.as_deref().or(self.script_url.as_deref()).unwrap_or_default())
    }

    pub(crate) fn purpose(&self) -> Purpose {
        *self.purpose.get_or_init(|| self.read_purpose())
    }

    fn read_purpose(&self) -> Purpose {
        if matches!(self.role, ControlRole::Field | ControlRole::Captcha | ControlRole::Checkbox) {
            return Purpose::Other;
        }
        let meanings: Vec<_> = self.labels().map(LabelMeaning::of).collect();
        // "No thanks, I'd rather pay full price" pays nothing.
        let declines = self.overlay.is_some()
            && self.has(walk::DECLINE)
            && self
                .labels()
                .all(|label| has(walk::DECLINE, label) || LabelMeaning::of(label) == LabelMeaning::Dismiss)
            && !meanings.contains(&LabelMeaning::GoToCheckout);
        if declines && !self.sends_order() {
            return Purpose::Close;
        }
        // Picking "One-time purchase" buys nothing.
        if self.role == ControlRole::Choice && self.has(walk::ONE_TIME) {
            return Purpose::Unknown;
        }
        if meanings.contains(&LabelMeaning::OrderOrPay) || self.hints(code::ORDER_HINT) || self.sends_order()
        {
            return Purpose::Order;
        }
        match meanings.into_iter().find(|meaning| *meaning != LabelMeaning::Unknown) {
            // Magento's cart is `/checkout/cart`, and some "Checkout" links lead to the cart.
            Some(LabelMeaning::GoToCheckout) if self.is_link() && self.address().is_cart() => Purpose::Cart,
            Some(LabelMeaning::GoToCheckout) => Purpose::Checkout,
            Some(LabelMeaning::OpenCart) if self.address().adds_to_cart() || self.puts_in_the_cart() => {
                Purpose::Add
            }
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
        let is_cart_icon = (is_icon || !self.is_content())
            && self.hints(code::CART_HINT)
            && !self.hints(code::CART_EDIT_HINT);
        if self.role == ControlRole::Choice {
            Purpose::Unknown
        } else if self.hints(code::ADD_HINT) && !self.says(TextCue::Choose)
            || self.says(TextCue::Add)
            || self.names_an_item_to_add()
        {
            Purpose::Add
        } else if self.is_link()
            && (address.is_cart()
                || (self.says(TextCue::CartName) && !address.is_product() && self.card.is_none()))
        {
            Purpose::Cart
        } else if self.overlay.is_some()
            && (self.hints(code::CLOSE_HINT) || ["×", "✕", "✖", "✗", "╳", "x", "X"].contains(&label))
        {
            Purpose::Close
        } else if self.overlay.is_some() && (self.hints(code::AGREE_HINT) || self.says(TextCue::Affirm)) {
            Purpose::Accept
        } else if is_button && self.url.is_none() && (shows_cart || is_cart_icon) {
            Purpose::Cart
        } else {
            Purpose::Unknown
        }
    }

    /// Reads "Pop it in my basket", which names the cart and does not lead to it.
    fn puts_in_the_cart(&self) -> bool {
        let leads_on = self.has(walk::ONWARD) || self.has(walk::AVAILABILITY);
        !self.is_link()
            && self.after_price
            && self.overlay.is_none()
            && self.has(walk::CART_WORD)
            && !leads_on
    }

    /// Reads "Add Green Tea to cart", whose middle no word list can hold.
    fn names_an_item_to_add(&self) -> bool {
        self.labels().any(|label| {
            let words: Vec<_> = label.split_whitespace().collect();
            matches!(words[..], [first, .., last] if TextCue::Add.is_in(first) && TextCue::CartName.is_in(last))
        })
    }

    /// Whether its label says both "add" and "to the cart".
    pub(crate) fn plainly_adds(&self) -> bool {
        self.means(LabelMeaning::AddToCart) || self.names_an_item_to_add()
    }

    /// Whether its label may well mean "add to cart". A word that no list holds may as well mean "buy at once".
    fn may_say_add(&self) -> bool {
        let is_icon = !self.name().contains(char::is_alphabetic);
        is_icon
            || self.plainly_adds()
            || self.says(TextCue::Add)
            || self.has(walk::CART_WORD)
            || self.has(walk::WANTS)
    }

    /// Whether it says only "buy", and nothing else about it says that it goes past the cart.
    fn is_buy_into_cart(&self) -> bool {
        let is_bare = self.says(TextCue::Buy) && self.labels().all(|label| TextCue::Buy.is_in(label));
        let may_add = self.url.is_none() || self.hints(code::ADD_HINT) || self.posts_to_cart();
        is_bare
            && may_add
            && !(self.hints(code::ORDER_HINT) || self.hints(code::CHECKOUT_HINT) || self.sends_order())
    }

    fn posts_to_cart(&self) -> bool {
        let fields = Address::new(&format!("http://form/?{}", self.payload.as_deref().unwrap_or_default()));
        let address = self.address();
        // Whatever the verb, `/cart/put?id=4` does something with an item and the cart.
        let names_an_item = self.payload.is_some() || address.has_parameters();
        address.adds_to_cart()
            || fields.adds_to_cart()
            || (names_an_item
                && address.has(TextCue::CartName)
                && !address.words().has(&[Sense::Instant, Sense::Join, Sense::Checkout]))
    }

    /// Whether its name or its address tells of a wallet or another shortcut past the checkout.
    pub(crate) fn is_express(&self, page: &Observation) -> bool {
        let says = self.own_words(page);
        // Without its accent, the French for "ordered" is also "the order" in "Passer la commande".
        let is_usual =
            self.note.is_empty() && self.labels().all(|label| TextCue::CheckoutOrOrder.is_in(label));
        self.hints(code::EXPRESS_HINT)
            || self.address().words().has(&[Sense::Instant])
            || says.is_instant
            || (says.commits && !is_usual)
            || says.holds_payment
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
        let address = self.target();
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
        if !meanings.iter().all(fits) {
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
        let is_backed = (is_clear || is_ambiguous) && address.may_be_checkout();
        ((address.starts_checkout() || is_backed) && address.is_no_order()).then_some(address)
    }

    /// The cart page beside the address that an add-to-cart form posts to.
    pub(crate) fn cart_page(&self) -> Option<Address> {
        let address = self.address();
        address.replacing("/cart/add", "/cart").or_else(|| address.replacing("/basket/add", "/basket/"))
    }
}

impl Observation {
    /// Whether `control` is there to add to the cart, as far as its label and its form tell.
    pub(crate) fn is_add(&self, control: &Control) -> bool {
        let is_rival =
            |other: &Control| other.id != control.id && other.payload.is_some() && other.form == control.form;
        let is_only_way = || self.offers(Purpose::Add).is_none_or(|add| add.card != control.card);
        match control.purpose() {
            Purpose::Add => control.may_say_add(),
            Purpose::Unknown if control.role == ControlRole::Choice => false,
            Purpose::Unknown if control.url.is_none() => {
                control.after_price
                    && (control.has(walk::WANTS) || control.has(walk::CART_WORD))
                    && is_only_way()
            }
            Purpose::Unknown => {
                control.posts_to_cart()
                    && control.may_say_add()
                    && !self.is_cart()
                    && !self.controls.iter().any(is_rival)
            }
            // Beside a plain way to add, "Buy" is the shortcut past the cart.
            Purpose::Order => control.is_buy_into_cart() && is_only_way(),
            _ => false,
        }
    }
}
