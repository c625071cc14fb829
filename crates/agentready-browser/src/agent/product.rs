//! Finds a product that is in stock, and adds it to the cart.

use agentready_model::Sector;
use agentready_words::TextCue;

use super::leads::{Promise, plain_promise};
use super::{Agent, Decision, LAST_WAITS, Turn};
use crate::journey::FailedAdd;
use crate::obstacle::{Cause, Obstacle};
use crate::page::{Address, Purpose};
use crate::{Action, Control, Intent};

/// A fault that shows on this many products is the shop's.
const MAX_FAULTY_PRODUCTS: usize = 3;
const MAX_MENU_PRESSES: usize = 6;
const MAX_FAILED_ADDS: usize = 5;
const MAX_ADDS_PER_PRODUCT: usize = 2;

impl Agent {
    pub(super) fn fill_cart(&mut self, turn: &Turn) -> Decision {
        let on_product = turn.journey.is_on_product(turn.page);
        self.leads.restore_missed(turn);
        self.leads.gather(turn, |link, address| turn.promise_of(link, address, on_product));
        self.remember_cart(turn);
        if let Some(retry) = self.after_failed_add(turn) {
            return retry;
        }
        let promise = self.leads.promise(turn);
        let has_product_lead = promise.is_some_and(|promise| promise <= Promise::Product);
        if let Some(decision) = turn.buy_here(on_product, has_product_lead) {
            return decision;
        }
        let dead_end = turn.dead_end(on_product);
        let is_settled =
            dead_end.as_ref().is_some_and(|end| matches!(end.cause, Cause::SoldOut | Cause::LoginRequired));
        let may_change =
            !is_settled && promise != Some(Promise::Variant) && (on_product || !has_product_lead);
        if may_change && let Some(decision) = turn.linger(on_product, promise) {
            return decision;
        }
        let dead_end = dead_end.or_else(|| turn.page.loading.then(|| turn.timeout()));
        if let Some(obstacle) = dead_end.filter(|_| promise != Some(Promise::Variant)) {
            self.note(turn, obstacle);
        }
        let faults = self.dead_ends.iter().filter(|(_, obstacle)| obstacle.cause != Cause::SoldOut).count();
        if faults >= MAX_FAULTY_PRODUCTS && promise != Some(Promise::Variant) {
            return Err(self.worst_dead_end(Sector::Store));
        }
        let tile = turn.script_link(promise.is_none()).filter(|_| !has_product_lead);
        let onward = tile.or_else(|| self.leads.follow(turn));
        onward
            .or_else(|| turn.wait(if is_settled { 0 } else { LAST_WAITS }))
            .ok_or_else(|| self.worst_dead_end(Sector::Store))
    }

    /// Goes back once to a product that did not arrive in the cart.
    fn after_failed_add(&mut self, turn: &Turn) -> Option<Decision> {
        let FailedAdd { product, complaint } = turn.journey.failed_adds.last()?;
        if turn.journey.in_attempt().next().is_some() {
            return None;
        }
        let cause =
            if TextCue::OutOfStock.is_in(complaint) { Cause::SoldOut } else { Cause::AddToCartFailed };
        let obstacle = cause.because(format!("After adding the product on {product}, {complaint}."));
        self.dead_ends.retain(|(url, _)| url != product);
        self.dead_ends.push((product.clone(), obstacle));
        if turn.journey.attempt() >= MAX_FAILED_ADDS {
            return Some(Err(self.worst_dead_end(Sector::Store)));
        }
        turn.open(Intent::OpenProduct, &Address::new(product)).filter(|_| turn.may_add_from(product)).map(Ok)
    }
}

impl Turn<'_> {
    /// Gives a page on which nothing was found the chance to show more.
    fn linger(&self, on_product: bool, promise: Option<Promise>) -> Option<Decision> {
        if on_product || promise.is_none() {
            return self.await_page().or_else(|| self.dismiss_any(None).or_else(|| self.wait(1)).map(Ok));
        }
        let waits =
            if self.page.is_pending() { LAST_WAITS } else { u64::from(promise != Some(Promise::Catalogue)) };
        self.dismiss_any(None).or_else(|| self.wait(waits)).map(Ok)
    }

    fn may_add_from(&self, url: &str) -> bool {
        self.journey.failed_adds.iter().filter(|failed| failed.product == url).count() < MAX_ADDS_PER_PRODUCT
    }

    fn is_in_sold_out_card(&self, control: &Control) -> bool {
        TextCue::OutOfStock.is_in(self.page.section(control.card))
    }

    fn promise_of(&self, link: &Control, address: &Address, on_product: bool) -> Option<Promise> {
        let is_variant = (on_product || link.after_price)
            && link.is_content()
            && link.card.is_none()
            && address.is_variant_of(&self.here);
        let is_product = (link.card.is_some() && link.title) || (address.is_product() && link.is_content());
        if (is_variant || is_product) && (self.is_in_sold_out_card(link) || link.says(TextCue::OutOfStock)) {
            Some(Promise::SoldOutProduct)
        } else if is_variant {
            Some(Promise::Variant)
        } else if is_product || (link.card.is_some() && link.says(TextCue::CatalogueName)) {
            Some(Promise::Product)
        } else if link.says(TextCue::CatalogueName)
            || address.has(TextCue::CatalogueName)
            || address.is_product()
        {
            Some(Promise::Catalogue).filter(|_| !address.has(TextCue::SidePage))
        } else {
            plain_promise(link, address)
        }
    }

    /// Picks variants and adds to the cart, if this page has something to add.
    fn buy_here(&self, on_product: bool, has_product_lead: bool) -> Option<Decision> {
        if !self.may_add_from(self.here.as_str()) || (self.page.is_cart() && self.journey.attempt() > 0) {
            return None;
        }
        let buttons: Vec<_> = self.page.content().filter(|control| self.page.is_add(control)).collect();
        let has_link = |button: &Control| {
            self.page
                .content()
                .any(|link| button.card.is_some() && link.card == button.card && link.is_link() && link.title)
        };
        // A tile's own page says more about the shop than its quick-add button.
        let is_own =
            |button: &Control| !has_link(button) || !has_product_lead || (on_product && buttons.len() == 1);
        let rank = |button: &&Control| {
            (has_link(button), button.card.is_some() && button.disabled, button.covered, button.disabled)
        };
        let add = buttons.iter().copied().filter(|button| is_own(button)).min_by_key(rank);
        if add.is_none() && !on_product {
            return None;
        }
        let has_choices = self.page.content().any(|control| control.group.is_some());
        if has_product_lead && !has_choices && self.page.is_sold_out() {
            return None;
        }
        let ready = add.filter(|add| self.may_try(Intent::AddToCart, add));
        match self.variant_to_pick(add, ready.is_some()) {
            Some(choice) => Some(self.press(Intent::PickVariant, choice)),
            None => ready.map(|add| self.press(Intent::AddToCart, add)),
        }
    }

    /// A tile or a button that leads on by script alone. Those in menus count as a `last_resort`.
    fn script_link(&self, last_resort: bool) -> Option<Action> {
        let intent =
            |control: &Control| if control.card.is_some() { Intent::OpenProduct } else { Intent::Browse };
        let candidates = self.page.controls.iter().filter(|control| {
            !control.is_link() && control.is_usable() && (last_resort || control.is_content())
        });
        let presses =
            self.journey.done().filter(|done| done.was_press && done.intent == Intent::Browse).count();
        let best = candidates
            .filter(|control| control.card.is_some() || presses < MAX_MENU_PRESSES)
            .filter(|control| self.may_try(intent(control), control) && !self.is_in_sold_out_card(control))
            .min_by_key(|control| (control.card.is_none(), !control.says(TextCue::CatalogueName)))?;
        Some(Action::Activate(intent(best), best.id))
    }

    /// Why nothing can be added from this page, if that says something about the shop.
    fn dead_end(&self, on_product: bool) -> Option<Obstacle> {
        let (page, url) = (self.page, &self.page.url);
        let is_login = |control: &Control| {
            control.purpose() == Purpose::LogIn
                || (control.is_link() && control.address().last().replace('-', "").ends_with("login"))
        };
        let order =
            page.offers(Purpose::Order).filter(|order| !order.disabled && (on_product || order.after_price));
        if !self.may_add_from(self.here.as_str()) || (page.is_cart() && self.journey.attempt() > 0) {
            None
        } else if on_product && page.is_sold_out() {
            Some(Cause::SoldOut.because(format!("Every product that was tried is sold out, such as {url}.")))
        } else if (page.asks_for_password() && !page.content().any(|control| control.card.is_some()))
            || (on_product && page.content().any(is_login))
        {
            Some(self.login_wall())
        } else if let Some(order) = order.filter(|order| !(order.is_link() && order.address().is_item())) {
            Some(self.refusal(order))
        } else if on_product && self.has_only_sold_out_variants() {
            Some(Cause::SoldOut.because(format!("Every variant on {url} is sold out.")))
        } else if on_product && page.offers(Purpose::Add).is_some_and(|add| add.disabled) {
            Some(
                Cause::NoAddToCart
                    .because(format!("The control that adds to the cart is disabled on {url}.")),
            )
        } else if on_product {
            Some(
                Cause::NoAddToCart
                    .because(format!("{url} has no working control that says it adds to the cart.")),
            )
        } else {
            let is_listed = page.says(TextCue::OutOfStock)
                && !page.content().any(|tile| tile.card.is_some() && !self.is_in_sold_out_card(tile));
            is_listed.then(|| Cause::SoldOut.because(format!("The products on {url} are sold out.")))
        }
    }
}
