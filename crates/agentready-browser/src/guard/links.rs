//! Which addresses may be opened. Opening one is a plain GET that runs none of the control's scripts.

use agentready_words::LabelMeaning;

use super::{Guard, Sense};
use crate::page::{Address, Purpose, Region, TextCue};
use crate::{Control, Intent};

impl Guard<'_> {
    /// The page that may be opened for `intent` on the strength of `control`.
    pub(crate) fn destination(&self, intent: Intent, control: &Control) -> Option<Address> {
        let link = || control.is_link().then(|| control.address());
        let address = match intent {
            _ if !self.page.is_readable() => None,
            Intent::GoToCheckout if self.is_store => self.checkout_behind(control),
            _ if self.in_checkout || control.url.is_none() => None,
            Intent::Browse | Intent::OpenProduct => link().filter(|address| self.browses(control, address)),
            Intent::OpenCart if self.is_store => self.cart_behind(control),
            Intent::OpenForm if !self.is_store => {
                link().filter(|address| self.shows_a_form(control, address))
            }
            _ => None,
        };
        address
            .filter(|address| self.is_in_reach(address) && !self.journey.warned_of.contains(address.as_str()))
    }

    /// A public site must not steer the browser to a private address.
    pub(super) fn is_in_reach(&self, address: &Address) -> bool {
        address.is_page() && (!address.is_private() || self.here.is_private())
    }

    fn cart_behind(&self, control: &Control) -> Option<Address> {
        let address = control.address();
        if control.purpose() == Purpose::Cart {
            let is_plain_link =
                || control.is_link() && !address.changes_cart() && self.risk(control).allows_opening();
            return (address.is_cart() || is_plain_link()).then_some(address);
        }
        // PrestaShop's "Commander" only leads to the cart.
        if control.is_link() && control.says(TextCue::CheckoutOrOrder) && !control.sends_order() {
            return (address.is_cart() && !self.page.is_cart() && self.risk(control).allows_opening())
                .then_some(address);
        }
        control.cart_page().filter(|_| self.page.is_add(control))
    }

    fn checkout_behind(&self, control: &Control) -> Option<Address> {
        let is_plain = control.is_link() && matches!(control.purpose(), Purpose::Checkout | Purpose::Guest);
        let goes_on = control.is_link()
            && control.purpose() == Purpose::Continue
            && self.page.is_cart()
            && self.risk(control).is_calm();
        // An offer between the cart and the checkout has a link that passes it by.
        let passes_by = self.in_checkout
            && control.is_link()
            && matches!(control.purpose(), Purpose::Continue | Purpose::Close)
            && control.address().is_in_checkout();
        // A button that waits for a tick names no page, and most shops call it this.
        let waits = control.means(LabelMeaning::GoToCheckout) && self.page.terms_box().is_some();
        let address = control
            .checkout_page()
            .or_else(|| {
                (is_plain || goes_on || passes_by || self.is_only_way_on(control)).then(|| control.address())
            })
            .or_else(|| {
                self.here
                    .replacing("/cart", "/checkout")
                    .or_else(|| self.here.replacing("/basket", "/checkout"))
                    .filter(|_| waits)
            })?;
        let risk = self.risk(control);
        // To a known visitor, or beside doubtful words, any other address may be the last step.
        let is_first_step = address.starts_checkout() && !address.has_query() && !self.in_checkout;
        let is_safe = match self.in_checkout {
            true => risk.is_calm(),
            false => {
                let may_be_last = risk.knows_visitor
                    || risk.is_doubtful_nearby
                    || (risk.is_unexplained && address.has_query() && !address.starts_checkout());
                risk.allows_opening() && (is_first_step || !may_be_last)
            }
        };
        (is_safe && !control.is_express(self.page) && !address.changes_cart()).then_some(address)
    }

    /// Whether a link with an unknown label is all that leads on from a cart that has nothing else to say.
    fn is_only_way_on(&self, control: &Control) -> bool {
        let may_lead_on = |link: &Control| {
            if !link.is_link() || link.purpose() != Purpose::Unknown || !link.after_price {
                return false;
            }
            let address = link.address();
            let is_named = |cue| link.says(cue) || address.has(cue);
            link.is_content()
                && link.card.is_none()
                && address.is_same_site(&self.here)
                && !(address.has_query() || address.last().is_empty() || address.is_product())
                && !(is_named(TextCue::CatalogueName) || is_named(TextCue::SidePage))
                && !address.words().has(&[Sense::Edit, Sense::Join, Sense::Finish, Sense::Purchase])
                && !self.journey.visited.contains(address.as_str())
        };
        let is_rival = |other: &Control| {
            matches!(other.purpose(), Purpose::Checkout | Purpose::Order)
                || (other.url != control.url && may_lead_on(other))
        };
        self.has_item
            && self.here.is_cart()
            && may_lead_on(control)
            && !self.page.content().any(is_rival)
            && self.risk(control).is_clear()
    }

    fn shows_a_form(&self, control: &Control, address: &Address) -> bool {
        let is_named = |cue| control.says(cue) || address.ends_with(cue);
        let books = control.purpose() == Purpose::Book || is_named(TextCue::BookingName);
        if !matches!(control.purpose(), Purpose::Book | Purpose::Contact | Purpose::Unknown)
            || self.page.is_tied(control)
            || address.words().has(&[Sense::Instant, Sense::Join])
        {
            return false;
        }
        if books {
            let risk = self.risk(control);
            return risk.allows_opening()
                && !(risk.knows_visitor && address.has_query())
                && !self.could_commit_by_browsing(control);
        }
        (control.purpose() == Purpose::Contact || is_named(TextCue::ContactName))
            && !self.could_commit_by_browsing(control)
    }

    fn browses(&self, control: &Control, address: &Address) -> bool {
        let is_catalogue = address.has(TextCue::CatalogueName) && !self.on_product && !control.after_price;
        // A bookshop keeps its products under `/book/`.
        let is_goods = self.is_store && control.title && control.card.is_some() && !address.has_query();
        let is_near = address.is_same_site(&self.here) || control.says(TextCue::CatalogueName);
        if !is_near
            || control.sends_order()
            || address.changes_cart()
            || address.is_cart()
            || address.is_in_checkout()
            || address.words().has(&[Sense::Purchase, Sense::Instant, Sense::Join, Sense::Finish])
            || (!is_goods && (address.words().has(&[Sense::Booking]) || self.page.is_tied(control)))
            || self.could_commit_by_browsing(control)
            || self.stands_out(control)
        {
            return false;
        }

        match control.purpose() {
            // A tile may hold the words "Buy now", and still only lead to its product.
            Purpose::Order => address.is_item() && !address.has_query() && address.last() != self.here.last(),
            Purpose::Book if !address.is_item() => false,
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
                    || !(self.on_product || self.journey.is_known || control.after_price)
            }
        }
    }
}
