//! Says why the agent can go no further, and whether that is certainly the site's fault.

use agentready_words::lists::walk;

use super::Turn;
use crate::journey::key_of;
use crate::obstacle::{Cause, Obstacle};
use crate::page::{Purpose, TextCue, has};
use crate::{Control, ControlRole, Intent};

impl Turn<'_> {
    /// Why there is no page to work with.
    pub(super) fn failure(&self) -> Option<Obstacle> {
        let url = &self.page.url;
        let is_checkout = matches!(self.journey.last_intent(), Some(Intent::OpenCart | Intent::GoToCheckout));
        let (cause, detail) = match (&self.page.failure, self.page.status) {
            (Some(_), _) if self.page.loading => return Some(self.timeout()),
            (Some(_), _) if !self.journey.blocked.is_empty() => return self.blocked_request(),
            (Some(error), _) => (Cause::Unreachable, format!("{url} could not be loaded: {error}.")),
            (_, Some(401)) if !self.journey.moves.is_empty() => {
                (Cause::LoginRequired, format!("{url} asks for a login."))
            }
            (_, Some(status @ (401 | 403 | 429 | 451))) => {
                (Cause::AccessRefused, format!("{url} refused with HTTP {status}."))
            }
            (_, Some(status @ 400..)) => (Cause::HttpError, format!("{url} answered HTTP {status}.")),
            _ => return None,
        };
        let obstacle = match cause {
            _ if self.page.asks_for_password() => return Some(self.login_wall()),
            Cause::HttpError if is_checkout => Cause::CheckoutBroken.because(detail),
            Cause::HttpError if self.journey.last_intent() == Some(Intent::AddToCart) => {
                Cause::AddToCartFailed.because(detail)
            }
            _ => cause.because(detail),
        };
        // These answer a request that lacked something, came too soon, or met a passing overload.
        Some(
            obstacle
                .certain_if(!matches!(self.page.status, Some(400 | 405 | 408 | 409 | 419 | 422 | 429 | 503))),
        )
    }

    pub(super) fn timeout(&self) -> Obstacle {
        Cause::LoadTimeout.because(format!("{} did not finish loading.", self.page.url))
    }

    pub(super) fn blocked_request(&self) -> Option<Obstacle> {
        let url = self.journey.blocked.last()?;
        Some(
            Cause::OrderBlocked.because(format!("The site asked for {url}, which could order, pay or book.")),
        )
    }

    pub(super) fn login_wall(&self) -> Obstacle {
        let url = &self.page.url;
        if has(walk::SESSION_LOST, &self.page.text) {
            return Cause::SessionLost.because(format!("{url} says that the visit has no session."));
        }
        Cause::LoginRequired.because(format!("{url} asks for a login before the checkout."))
    }

    pub(super) fn refusal(&self, control: &Control) -> Obstacle {
        let (url, name) = (&self.page.url, control.describe());
        let warning = self.guard.warning_about(control).map(|text| format!(" The site says {text:?}"));
        Cause::UnsafeControl.because(format!(
            "The way on from {url} is {name:?}, which is not known to be harmless.{}",
            warning.unwrap_or_default()
        ))
    }

    /// A button that the agent does not understand, and that a person might know to press.
    fn unknown_button(&self) -> Option<&Control> {
        self.page.content().find(|control| {
            let is_unknown = matches!(control.purpose(), Purpose::Unknown | Purpose::Continue);
            is_unknown && control.role == ControlRole::Button && !control.disabled
        })
    }

    fn has_something_to_fill_in(&self) -> Option<&Control> {
        self.page
            .content()
            .find(|field| field.unfilled && !TextCue::SideForm.is_in(self.page.section(field.form)))
    }

    /// Why nothing can be added from this page, if that says something about the shop.
    pub(super) fn dead_end(&self, on_product: bool) -> Option<Obstacle> {
        let (page, url) = (self.page, &self.page.url);
        let is_login = |control: &Control| {
            control.purpose() == Purpose::LogIn || (control.is_link() && control.address().is_login())
        };
        let is_refused = |control: &&Control| match control.purpose() {
            _ if control.disabled => false,
            Purpose::Add => {
                !self.guard.may_activate(Intent::AddToCart, control) && self.is_own_add(control, on_product)
            }
            Purpose::Order => {
                (on_product || control.after_price) && !(control.is_link() && control.address().is_item())
            }
            _ => false,
        };
        let has_setback = self.journey.setbacks.iter().any(|setback| setback.product == self.here.as_str());
        if has_setback || page.is_cart() || self.here.changes_cart() {
            None
        } else if on_product && page.is_sold_out() {
            Some(Cause::SoldOut.because(format!("Every product that was tried is sold out, such as {url}.")))
        } else if let Some(refused) = page.content().find(is_refused) {
            Some(self.refusal(refused))
        } else if (page.asks_for_password() && !page.content().any(|control| control.card.is_some()))
            || (on_product && page.content().any(is_login))
        {
            Some(
                self.login_wall().certain_if(
                    self.unknown_button().is_none() && (on_product || self.journey.moves.is_empty()),
                ),
            )
        } else if on_product && self.has_only_sold_out_variants() {
            Some(Cause::SoldOut.because(format!("Every variant on {url} is sold out.")))
        } else if let Some(field) = self.has_something_to_fill_in().filter(|_| on_product) {
            Some(self.input_required(field))
        } else if on_product {
            let what = match page.offers(Purpose::Add) {
                Some(_) => format!("The control that adds to the cart is disabled on {url}."),
                None => format!("{url} has no control that says it adds to the cart."),
            };
            let may_be_the_way =
                |control: &Control| !control.disabled && (!control.is_link() || control.after_price);
            Some(Cause::NoAddToCart.because(what).certain_if(!page.content().any(may_be_the_way)))
        } else {
            let is_listed = page.says(TextCue::OutOfStock)
                && !page.content().any(|tile| tile.card.is_some() && !self.is_in_sold_out_card(tile));
            is_listed.then(|| Cause::SoldOut.because(format!("The products on {url} are sold out.")))
        }
    }

    fn is_own_add(&self, button: &Control, on_product: bool) -> bool {
        button.card.is_none() || !on_product
    }

    fn input_required(&self, field: &Control) -> Obstacle {
        let (url, name) = (&self.page.url, field.describe());
        Cause::InputRequired
            .because(format!("{url} wants {name:?} filled in or ticked, which the simulator never does."))
    }

    /// Why a filled cart leads to no checkout.
    pub(super) fn why_stuck(&self, has_seen_cart: bool) -> Obstacle {
        let (page, url) = (self.page, &self.page.url);
        let has_left = self.journey.has_done(Intent::GoToCheckout);
        let has_moved_on = page.is_cart() || self.journey.product() != Some(self.here.as_str());
        let is_refused = |control: &&Control| {
            let is_onward = match control.purpose() {
                Purpose::Order | Purpose::Continue | Purpose::Checkout | Purpose::Guest => true,
                Purpose::Unknown => {
                    control.role == ControlRole::Button
                        && control.name().contains(char::is_alphabetic)
                        && (!has_left || control.after_price)
                }
                _ => false,
            };
            // On the product's page, only a drawer can be the cart.
            let is_of_cart = has_left || has_moved_on || control.overlay.is_some();
            is_onward && is_of_cart && !control.disabled && !self.journey.has_tried(&key_of(page, control))
        };
        let is_beyond_product = has_seen_cart || self.journey.is_in_checkout(page);
        let refused =
            page.content().filter(is_refused).min_by_key(|control| control.purpose() == Purpose::Unknown);
        let checkout = page.offers(Purpose::Checkout);
        let is_dead = checkout.is_some_and(|control| self.journey.has_tried(&key_of(page, control)));
        let is_held_back = is_dead || checkout.is_some_and(|control| control.disabled);
        // A box, a choice or a sentence that the agent passed over may be what the cart is waiting for.
        let may_wait = |control: &Control| {
            matches!(control.role, ControlRole::Checkbox | ControlRole::Choice | ControlRole::Picker)
        };
        let is_unexplained = !page.content().any(may_wait) && self.journey.complaints.is_empty();
        if let Some(blocked) = self.blocked_request() {
            blocked
        } else if has(walk::SESSION_LOST, &page.text) || (page.asks_for_password() && !page.is_cart()) {
            self.login_wall()
        } else if let Some(terms) = page.terms_box().filter(|_| is_held_back) {
            let name = terms.describe();
            Cause::TermsRequired
                .because(format!("The cart on {url} wants {name:?} ticked, and the simulator ticks no box."))
        } else if let Some(field) = self.has_something_to_fill_in().filter(|_| is_held_back) {
            self.input_required(field)
        } else if let Some(disabled) = checkout.filter(|control| control.disabled) {
            Cause::CheckoutBroken
                .because(format!("{:?} is disabled on {url}.", disabled.describe()))
                .certain_if(false)
        } else if let Some(control) = refused.filter(|_| is_beyond_product && !is_dead) {
            self.refusal(control)
        } else if let Some(cart) = page.offers(Purpose::Cart).filter(|_| self.guard.doubts_the_cart()) {
            self.refusal(cart)
        } else if has_left {
            let said = self.journey.complaints.last().map(|said| format!(" ({said})")).unwrap_or_default();
            let did_nothing =
                is_dead && self.is_unchanged() && self.journey.last().is_some_and(|last| last.is_silent);
            Cause::CheckoutBroken
                .because(format!(
                    "The checkout control led to no address, payment or login form on {url}{said}."
                ))
                .certain_if(did_nothing && is_unexplained)
        } else if has_seen_cart {
            let has_other_way =
                page.content().any(|link| link.purpose() == Purpose::Unknown && link.after_price);
            let is_explained = page.text.lines().any(|line| line.split_whitespace().count() > 6);
            Cause::NoCheckout
                .because(format!("The cart on {url} has no control that says it leads to the checkout."))
                .certain_if(self.here.is_cart() && is_unexplained && !has_other_way && !is_explained)
        } else {
            let may_be_cart = |control: &Control| {
                !control.hidden && control.purpose() == Purpose::Unknown && !control.title
            };
            Cause::NoCart
                .because(format!("After adding the product, nothing on {url} leads to the cart."))
                .certain_if(!page.controls.iter().any(may_be_cart))
        }
    }
}
