//! From a filled cart to the checkout.

use agentready_words::TextCue;

use super::{Agent, Decision, LAST_WAITS, Turn};
use crate::obstacle::{Cause, Obstacle};
use crate::page::Purpose;
use crate::{Action, Control, ControlRole, Intent};

/// A cart or a checkout that has not shown after this many tries never will.
const MAX_TRIES: usize = 3;

impl Agent {
    pub(super) fn remember_cart(&mut self, turn: &Turn) {
        let named = turn
            .page
            .controls
            .iter()
            .filter_map(|control| Some((control, turn.guard.destination(Intent::OpenCart, control)?)));
        if let Some((_, cart)) = named.min_by_key(|(control, cart)| (!control.is_link(), !cart.is_cart())) {
            self.cart = Some(cart);
        }
    }

    pub(super) fn reach_checkout(&mut self, turn: &Turn) -> Decision {
        let (page, journey) = (turn.page, turn.journey);
        self.remember_cart(turn);
        let has_seen_cart = page.is_cart() || journey.has_done(Intent::OpenCart);
        let has_left = journey.has_done(Intent::GoToCheckout);
        if let Some(blocked) = turn.blocked_order().filter(|_| turn.is_unchanged()) {
            return Err(blocked);
        }
        if journey.shows_empty_cart(page) {
            return turn.await_page().unwrap_or(Ok(Action::Wait));
        }
        // A checkout button that stood beside the product all along may be an express one, so the cart comes first.
        let is_for_cart =
            |control: &Control| has_seen_cart || control.is_link() || !journey.showed_before(&control.text);
        if let Some(decision) = turn.go_to_checkout(|control| control.is_content() && is_for_cart(control)) {
            return decision;
        }
        let is_elsewhere = journey.product() != Some(turn.here.as_str()) && !page.is_cart();
        if page.asks_for_password()
            && (is_elsewhere
                || page.content().any(|field| field.overlay.is_some() && field.role == ControlRole::Field))
        {
            return Err(turn.login_wall());
        }
        // A drawer or a cart page may fill in late.
        if has_seen_cart && let Some(decision) = turn.await_page().or_else(|| turn.wait(1).map(Ok)) {
            return decision;
        }
        if !page.is_cart() && !journey.is_in_checkout(page) {
            let remembered = || self.cart.as_ref().and_then(|cart| turn.open(Intent::OpenCart, cart)).map(Ok);
            if let Some(decision) = turn.open_cart().or_else(remembered) {
                return decision;
            }
        }
        let last_try =
            (!has_left).then(|| turn.go_to_checkout(|_| true)).flatten().or_else(|| turn.await_page());
        last_try.unwrap_or_else(|| {
            turn.dismiss_any(None)
                .or_else(|| turn.wait(LAST_WAITS))
                .ok_or_else(|| turn.why_stuck(has_seen_cart))
        })
    }
}

impl Turn<'_> {
    fn is_unchanged(&self) -> bool {
        self.journey.last().is_some_and(|last| last.fingerprint == self.page.fingerprint())
    }

    fn has_tries_left(&self, intent: Intent) -> bool {
        self.journey.in_attempt().filter(|done| done.intent == intent).count() < MAX_TRIES
    }

    fn go_to_checkout(&self, is_wanted: impl Fn(&Control) -> bool) -> Option<Decision> {
        let mut controls: Vec<_> = self.page.controls.iter().filter(|control| is_wanted(control)).collect();
        controls
            .sort_by_key(|control| (control.covered, control.purpose() != Purpose::Checkout, control.region));
        let use_it = |control: &Control| {
            if self.may_try(Intent::GoToCheckout, control) {
                return Some(self.press(Intent::GoToCheckout, control));
            }
            // Going round a button that was pressed in vain would hide that it is broken, unless it only
            // waits for a tick.
            let address = self.guard.destination(Intent::GoToCheckout, control).filter(|_| {
                !self.guard.may_activate(Intent::GoToCheckout, control) || self.page.terms_box().is_some()
            })?;
            self.open(Intent::GoToCheckout, &address).map(Ok)
        };
        controls.into_iter().filter(|_| self.has_tries_left(Intent::GoToCheckout)).find_map(use_it)
    }

    fn open_cart(&self) -> Option<Decision> {
        let controls = self.page.controls.iter().filter(|control| self.may_try(Intent::OpenCart, control));
        let best = controls
            .min_by_key(|control| (control.covered, control.region, !control.says(TextCue::CartName)));
        best.filter(|_| self.has_tries_left(Intent::OpenCart))
            .map(|control| self.press(Intent::OpenCart, control))
    }

    fn why_stuck(&self, has_seen_cart: bool) -> Obstacle {
        let (page, url) = (self.page, &self.page.url);
        let has_left = self.journey.has_done(Intent::GoToCheckout);
        let has_moved_on = page.is_cart() || self.journey.product() != Some(self.here.as_str());
        let is_refused = |control: &&Control| {
            let is_onward = match control.purpose() {
                Purpose::Order | Purpose::Continue => true,
                Purpose::Checkout => self.guard.could_order(),
                Purpose::Unknown => {
                    control.role == ControlRole::Button
                        && control.name().contains(char::is_alphabetic)
                        && (!has_left || control.after_price)
                }
                _ => false,
            };
            // On the product's page, only a drawer can be the cart.
            let is_of_cart = has_left || has_moved_on || control.overlay.is_some();
            is_onward && is_of_cart && !control.disabled
        };
        let is_beyond_product = has_seen_cart || self.journey.is_in_checkout(page);
        let refused =
            page.content().filter(is_refused).min_by_key(|control| control.purpose() == Purpose::Unknown);
        let is_dead_button = self.journey.last().is_some_and(|last| {
            last.intent == Intent::GoToCheckout
                && last.from == self.here.as_str()
                && !self.guard.could_order()
        });
        let checkout = page.offers(Purpose::Checkout);
        let is_held_back = is_dead_button || checkout.is_some_and(|control| control.disabled);
        if let Some(blocked) = self.blocked_order() {
            blocked
        } else if page.asks_for_password() {
            self.login_wall()
        } else if let Some(terms) = page.terms_box().filter(|_| is_held_back) {
            let name = terms.describe();
            Cause::TermsRequired
                .because(format!("The cart on {url} wants {name:?} ticked, and the simulator ticks no box."))
        } else if let Some(disabled) = checkout.filter(|control| control.disabled) {
            Cause::CheckoutBroken.because(format!("{:?} is disabled on {url}.", disabled.describe()))
        } else if let Some(control) = refused.filter(|_| is_beyond_product && !is_dead_button) {
            self.refusal(control)
        } else if has_left {
            let said = self.journey.complaints.last().map(|said| format!(" ({said})")).unwrap_or_default();
            Cause::CheckoutBroken.because(format!(
                "The checkout control led to no address, payment or login form on {url}{said}."
            ))
        } else if has_seen_cart {
            Cause::NoCheckout
                .because(format!("The cart on {url} has no control that says it leads to the checkout."))
        } else {
            Cause::NoCart.because(format!("After adding the product, nothing on {url} leads to the cart."))
        }
    }
}
