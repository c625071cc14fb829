//! Which addresses may be opened. Opening one is a plain GET that runs none of the control's scripts.

use agentready_words::{LabelMeaning, TextCue};

use super::Guard;
use crate::page::{Address, Purpose, Region};
use crate::{Control, Intent};

impl Guard<'_> {
    /// The page that may be opened for `intent` on the strength of `control`.
    pub(crate) fn destination(&self, intent: Intent, control: &Control) -> Option<Address> {
        control.url.as_ref()?;
        let link = || control.is_link().then(|| control.address());
        let address = match intent {
            Intent::GoToCheckout if self.may_leave_cart_by(control) => control.checkout_page(),
            _ if self.in_checkout => None,
            Intent::Browse | Intent::OpenProduct => link().filter(|address| self.browses(control, address)),
            Intent::OpenCart if control.purpose() == Purpose::Cart => {
                let is_plain_link = control.is_link() && !self.is_armed;
                Some(control.address())
                    .filter(|address| address.is_cart() || (is_plain_link && !address.changes_cart()))
            }
            // PrestaShop's "Commander" only leads to the cart.
            Intent::OpenCart if control.says(TextCue::CheckoutOrOrder) && !control.sends_order() => {
                link().filter(|address| address.is_cart() && !self.is_armed && !self.page.is_cart())
            }
            Intent::OpenCart if self.page.is_add(control) => control.cart_page(),
            Intent::OpenForm if !self.is_armed => link().filter(|address| names_a_form(control, address)),
            _ => None,
        };
        address.filter(|address| self.is_in_reach(address))
    }

    /// A public site must not steer the browser to a private address.
    pub(super) fn is_in_reach(&self, address: &Address) -> bool {
        address.is_page() && (!address.is_private() || self.here.is_private())
    }

    fn may_leave_cart_by(&self, control: &Control) -> bool {
        let is_plain = control.labels().any(|label| LabelMeaning::of(label) == LabelMeaning::GoToCheckout);
        !self.is_armed || (is_plain && control.is_link() && !self.in_checkout)
    }

    fn browses(&self, control: &Control, address: &Address) -> bool {
        let is_catalogue = address.has(TextCue::CatalogueName) && !self.on_product && !control.after_price;
        let is_near = address.is_same_site(&self.here) || control.says(TextCue::CatalogueName);
        if !is_near
            || control.sends_order()
            || address.changes_cart()
            || address.is_cart()
            || address.is_in_checkout()
        {
            return false;
        }

        match control.purpose() {
            // A tile may hold the words "Buy now", and still only lead to its product.
            Purpose::Order => address.is_item() && !address.has_query() && address.last() != self.here.last(),
            Purpose::Checkout | Purpose::LogIn | Purpose::Other | Purpose::Accept | Purpose::Reject => false,
            _ if control.title
                || control.region >= Region::Navigation
                || control.says(TextCue::CatalogueName) =>
            {
                true
            }
            _ if address.last() != self.here.last() && (address.is_item() || is_catalogue) => true,
            // An unknown word after a price may well mean "buy".
            _ => {
                address.is_variant_of(&self.here)
                    || !(self.on_product || self.is_armed || control.after_price)
            }
        }
    }
}

fn names_a_form(control: &Control, address: &Address) -> bool {
    let is_named = |cue| control.says(cue) || address.ends_with(cue);
    match control.purpose() {
        Purpose::Book | Purpose::Contact => true,
        Purpose::Unknown => is_named(TextCue::BookingName) || is_named(TextCue::ContactName),
        _ => false,
    }
}
