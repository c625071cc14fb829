//! Which addresses may be opened. Opening one is a plain GET that runs none of the control's scripts.

use agentready_words::lists::walk;

use super::risk::Clarity::{Opaque, Plain, Vague};
use super::{Guard, Sense};
use crate::page::{Address, Notice, Purpose, Region, TextCue, Visitor, WARNING};
use crate::{Control, ControlRole, Intent, StoppedAt};

/// An address with one of these words may do more than show a page.
const ACTS: &[Sense] = &[Sense::Purchase, Sense::Instant, Sense::Join, Sense::Finish];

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

    /// The page after a goal that only asks whether to log in, only searches, or is only the site's contact form.
    pub(crate) fn beyond(&self, goal: StoppedAt) -> Option<(Intent, &Control, Address)> {
        let is_search = goal == StoppedAt::BookingForm && !self.page.asks_when_and_who();
        let is_in_passing = self.journey.last_intent() != Some(Intent::OpenForm);
        let may_book = is_in_passing && (is_search || goal == StoppedAt::ContactForm);
        let page_of = |control: &Control| match control.is_link() {
            _ if control.hidden || control.is_express(self.page) => None,
            _ if goal == StoppedAt::LoginOrGuest => (control.says(TextCue::Guest)
                && (control.is_link() || control.gets))
                .then(|| control.target()),
            true if may_book && control.purpose() == Purpose::Book => {
                self.destination(Intent::OpenForm, control)
            }
            // A search is opened without its dates, so that it is tied to none.
            false if is_search && control.role == ControlRole::Button && control.gets => {
                let searches = control.has(walk::AVAILABILITY) && !self.page.is_tied(control);
                searches.then(|| control.target().without_parameters())
            }
            _ => None,
        };
        let is_safe = |control: &Control, address: &Address| {
            self.is_in_reach(address)
                && address.is_no_order()
                && !address.words().has(ACTS)
                && !address.is_tied_booking(&self.here)
                && !self.journey.visited.contains(address.as_str())
                && self.page.is_readable()
                && self.bears(control, Vague)
        };
        let intent = if self.is_store { Intent::GoToCheckout } else { Intent::OpenForm };
        let ways = self.page.controls.iter().filter_map(|control| Some((intent, control, page_of(control)?)));
        ways.filter(|(_, control, address)| is_safe(control, address)).min_by_key(|way| !way.1.is_link())
    }

    /// A cart is a page like any other, unless a warning speaks of it.
    pub(super) fn may_show_cart(&self, control: &Control) -> bool {
        let warns = |Notice { says, .. }: &Notice| {
            (says.of_cart && says.has_stake()) || (self.has_item && says.weight == WARNING)
        };
        self.bears(control, Plain) || !self.page.notices().iter().any(warns)
    }

    /// Whether this page warns of the way to the cart, once there is something in it to pay for.
    pub(crate) fn doubts_the_cart(&self) -> bool {
        let mut ways = self.page.controls.iter().filter(|way| !way.hidden && way.purpose() == Purpose::Cart);
        self.has_item && !self.shows_cart && ways.any(|way| !self.may_show_cart(way))
    }

    fn cart_behind(&self, control: &Control) -> Option<Address> {
        let address = control.address();
        if control.purpose() == Purpose::Cart {
            let is_safe = match address.is_cart() && !address.has_parameters() {
                true => self.may_show_cart(control),
                false => {
                    (address.is_cart() || control.is_link())
                        && !address.changes_cart()
                        && self.bears(control, Plain)
                }
            };
            return is_safe.then_some(address);
        }
        // PrestaShop's "Commander" only leads to the cart.
        if control.is_link() && control.says(TextCue::CheckoutOrOrder) && !control.sends_order() {
            return (address.is_cart() && !self.page.is_cart() && self.bears(control, Plain))
                .then_some(address);
        }
        control.cart_page().filter(|_| self.page.is_add(control))
    }

    fn checkout_behind(&self, control: &Control) -> Option<Address> {
        // A button that waits for a tick still names its page. One that waits for anything else holds the cart back.
        if control.disabled && self.page.terms_box().is_none() {
            return None;
        }
        let leads_on = match control.purpose() {
            Purpose::Checkout | Purpose::Guest => true,
            // An offer between the cart and the checkout has a link that passes it by.
            Purpose::Continue | Purpose::Close if self.in_checkout => control.address().is_in_checkout(),
            Purpose::Continue => self.page.is_cart(),
            _ => self.is_only_way_on(control),
        };
        let may_lead_on = leads_on || (control.says(TextCue::CheckoutOrOrder) && self.page.is_cart());
        let address = control
            .checkout_page()
            .or_else(|| (may_lead_on && control.is_link()).then(|| control.address()))
            .or_else(|| self.here.usual_checkout().filter(|_| may_lead_on))?;
        let is_named = address.starts_checkout() || address.may_be_checkout();
        let is_safe = match address.has_parameters() {
            _ if self.in_checkout && self.journey.visitor == Visitor::Known => false,
            false if is_named => self.bears(control, Plain),
            _ if !(leads_on || is_named) => self.bears(control, Opaque) && address.is_no_order(),
            false => self.bears(control, Vague),
            true if address.is_in_checkout() || address.is_login() => self.bears(control, Vague),
            true => self.bears(control, Opaque),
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
            && self.bears(control, Opaque)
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
        (books || control.purpose() == Purpose::Contact || is_named(TextCue::ContactName))
            && self.may_open_page(control, true)
    }

    fn browses(&self, control: &Control, address: &Address) -> bool {
        let is_catalogue = address.has(TextCue::CatalogueName) && !self.on_product && !control.after_price;
        // A bookshop keeps its products under `/book/`.
        let is_goods = self.is_store && control.title && control.card.is_some() && !address.has_query();
        let is_near = address.is_same_site(&self.here) || control.says(TextCue::CatalogueName);
        let is_named = |cue| control.says(cue) || address.ends_with(cue);
        let is_safe = || match self.is_store {
            true => !self.could_commit_by_browsing(control),
            false => {
                self.may_open_page(control, is_named(TextCue::RoomsName) || is_named(TextCue::ServicesName))
            }
        };
        if !is_near
            || control.sends_order()
            || address.changes_cart()
            || address.is_cart()
            || address.is_in_checkout()
            || address.words().has(ACTS)
            || (!is_goods && (address.words().has(&[Sense::Booking]) || self.page.is_tied(control)))
            || !is_safe()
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
                    || !(self.on_product || self.journey.visitor == Visitor::Known || control.after_price)
            }
        }
    }
}
