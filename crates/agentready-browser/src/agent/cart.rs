//! From a filled cart to the checkout.

use super::{Agent, Decision, LAST_WAITS, Turn};
use crate::journey::key_of;
use crate::page::{Address, Purpose, TextCue};
use crate::{Action, Control, ControlRole, Intent};

/// A cart or a checkout that has not shown after this many tries never will.
const MAX_TRIES: usize = 4;

impl Agent {
    pub(super) fn remember_cart(&mut self, turn: &Turn) {
        let named = turn
            .page
            .controls
            .iter()
            .filter_map(|control| Some((control, turn.guard.destination(Intent::OpenCart, control)?)));
        let best = named.min_by_key(|(control, cart)| (!control.is_link(), !cart.is_cart()));
        if let Some((control, cart)) = best.filter(|(control, _)| control.is_link() || !self.is_cart_linked) {
            (self.cart, self.is_cart_linked) = (Some(cart), control.is_link());
        }
    }

    pub(super) fn reach_checkout(&mut self, turn: &Turn) -> Decision {
        let (page, journey) = (turn.page, turn.journey);
        self.remember_cart(turn);
        let has_seen_cart = page.is_cart() || journey.has_done(Intent::OpenCart);
        let has_left = journey.has_done(Intent::GoToCheckout);
        let added_nothing =
            journey.last().is_some_and(|last| last.intent == Intent::AddToCart && last.is_silent);
        if let Some(blocked) = turn.blocked_request().filter(|_| added_nothing && turn.is_unchanged()) {
            return Err(blocked);
        }
        if journey.shows_empty_cart(page) {
            let reloads = journey.waits >= LAST_WAITS && journey.should_reload_cart(page);
            let reload = Action::Open(Intent::OpenCart, turn.here.as_str().to_owned());
            return turn.await_page().unwrap_or(Ok(if reloads { reload } else { Action::Wait }));
        }
        // The cart's page comes first: it has the price, and any warning.
        let cart_link = |control: &Control| control.is_link() && control.is_usable();
        let is_before_cart = !has_seen_cart && !has_left && !journey.is_in_checkout(page);
        if is_before_cart
            && !page.asks_for_password()
            && let Some(decision) = turn.open_cart(cart_link)
        {
            self.checkout = page
                .content()
                .filter(|control| control.is_link())
                .find_map(|link| turn.guard.destination(Intent::GoToCheckout, link));
            return decision;
        }
        if page.is_cart()
            && let Some(choice) = turn.open_choice_in_cart()
        {
            return turn.press(Intent::PickVariant, choice);
        }
        // A checkout button that stood beside the product all along may be an express one.
        let is_for_cart =
            |control: &Control| has_seen_cart || control.is_link() || !journey.showed_before(&control.text);
        if let Some(decision) =
            self.go_to_checkout(turn, |control| control.is_content() && is_for_cart(control))
        {
            return decision;
        }
        if let Some(back) = self.return_to_cart(turn) {
            return Ok(back);
        }
        let is_elsewhere = journey.product() != Some(turn.here.as_str()) && !page.is_cart();
        let asks_in_dialog =
            page.content().any(|field| field.overlay.is_some() && field.role == ControlRole::Field);
        if page.asks_for_password() && (is_elsewhere || asks_in_dialog) {
            return Err(turn.login_wall());
        }
        // A drawer or a cart page may fill in late.
        if has_seen_cart && let Some(decision) = turn.await_page().or_else(|| turn.wait(1).map(Ok)) {
            return decision;
        }
        if !page.is_cart() && !journey.is_in_checkout(page) {
            let remembered = || self.open_remembered_cart(turn).map(Ok);
            let linked = remembered().filter(|_| self.is_cart_linked && journey.has_done(Intent::OpenCart));
            if let Some(decision) = linked.or_else(|| turn.open_cart(|_| true)).or_else(remembered) {
                return decision;
            }
        }
        // A page that says "Added to your basket" has the cart's heading, and only links to it.
        if page.is_cart() && !turn.here.is_cart() && !has_left && !journey.has_done(Intent::OpenCart) {
            let is_elsewhere = |link: &Control| link.is_link() && link.address().is_cart();
            if let Some(decision) = turn.open_cart(is_elsewhere) {
                return decision;
            }
        }
        let last_try =
            (!has_left).then(|| self.go_to_checkout(turn, |_| true)).flatten().or_else(|| turn.await_page());
        last_try.unwrap_or_else(|| {
            turn.dismiss_any(None)
                .or_else(|| turn.wait(LAST_WAITS))
                .ok_or_else(|| turn.why_stuck(has_seen_cart))
        })
    }

    fn open_remembered_cart(&self, turn: &Turn) -> Option<Action> {
        let cart = self.cart.as_ref().filter(|cart| !turn.journey.warned_of.contains(cart.as_str()))?;
        turn.open(Intent::OpenCart, cart)
    }

    /// Another way on from a page that is an error.
    pub(super) fn leave_error_page(&mut self, turn: &Turn) -> Option<Action> {
        match turn.journey.last_intent()? {
            Intent::AddToCart if !turn.page.asks_for_password() => self.open_remembered_cart(turn),
            Intent::OpenCart => turn.open(Intent::GoToCheckout, self.checkout.as_ref()?),
            _ => self.return_to_cart(turn),
        }
    }

    /// Goes back from an address that was only read off a button and showed no checkout.
    fn return_to_cart(&mut self, turn: &Turn) -> Option<Action> {
        let cart = self.left_on_a_guess.take_if(|_| !turn.page.is_pending() || turn.page.is_error())?;
        (cart.as_str() != turn.here.as_str())
            .then(|| Action::Open(Intent::OpenCart, cart.as_str().to_owned()))
    }

    /// Links come before buttons, a form's address before its button, and a button before a guess.
    fn go_to_checkout(&mut self, turn: &Turn, is_wanted: impl Fn(&Control) -> bool) -> Option<Decision> {
        let mut controls: Vec<_> = turn.page.controls.iter().filter(|control| is_wanted(control)).collect();
        controls.sort_by_cached_key(|control| {
            let is_vague = control.purpose() != Purpose::Checkout;
            (
                is_vague,
                !control.is_link(),
                !control.address().starts_checkout(),
                control.covered,
                control.region,
            )
        });
        let use_it = |control: &Control| {
            let address = turn.guard.destination(Intent::GoToCheckout, control);
            let open = address.as_ref().and_then(|address| turn.open(Intent::GoToCheckout, address));
            let press = turn
                .may_try(Intent::GoToCheckout, control)
                .then(|| turn.press(Intent::GoToCheckout, control));
            // Going round a control that was pressed in vain would hide that it is broken, unless the guard was why.
            let is_hindered = !turn.journey.blocked.is_empty()
                || !(turn.guard.may_activate(Intent::GoToCheckout, control)
                    || turn.journey.has_tried(&key_of(turn.page, control)));
            if control.is_link() {
                return press.or_else(|| open.filter(|_| is_hindered).map(Ok));
            }
            let is_written = control.url.is_some() && control.checkout_page().is_some();
            let can_return = !turn.here.changes_cart();
            let open = open.filter(|_| {
                if press.is_some() { is_written && can_return } else { is_written || is_hindered }
            });
            if open.is_some() && can_return {
                self.left_on_a_guess = Some(turn.here.clone());
            }
            open.map(Ok).or(press)
        };
        controls.into_iter().filter(|_| turn.has_tries_left(Intent::GoToCheckout)).find_map(use_it)
    }
}

impl Turn<'_> {
    fn has_tries_left(&self, intent: Intent) -> bool {
        self.journey.in_attempt().filter(|done| done.intent == intent).count() < MAX_TRIES
    }

    fn open_cart(&self, is_wanted: impl Fn(&Control) -> bool) -> Option<Decision> {
        let controls = self
            .page
            .controls
            .iter()
            .filter(|control| is_wanted(control) && self.may_try(Intent::OpenCart, control));
        let best = controls
            .min_by_key(|control| (control.covered, control.region, !control.says(TextCue::CartName)));
        best.filter(|_| self.has_tries_left(Intent::OpenCart))
            .map(|control| self.press(Intent::OpenCart, control))
    }

    /// A question such as "Delivery or collection?" that the cart's own form wants answered.
    fn open_choice_in_cart(&self) -> Option<&Control> {
        let has_link = |control: &Control| {
            control.is_link() && control.purpose() == Purpose::Checkout && !control.disabled
        };
        let names_a_page = |control: &Control| {
            let address = control.checkout_page().and(self.guard.destination(Intent::GoToCheckout, control));
            address.is_some_and(|address| self.open(Intent::GoToCheckout, &address).is_some())
        };
        let choices = self.page.content().filter(|control| control.group.is_some() && control.card.is_none());
        self.first_open_choice(choices.collect())
            .filter(|_| !self.page.content().any(|control| has_link(control) || names_a_page(control)))
    }

    pub(super) fn open(&self, intent: Intent, address: &Address) -> Option<Action> {
        let url = address.as_str();
        (url != self.here.as_str() && !self.journey.has_tried(url))
            .then(|| Action::Open(intent, url.to_owned()))
    }
}
