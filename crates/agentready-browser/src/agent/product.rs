//! Finds a product that is in stock, and adds it to the cart.

use crate::page::TextCue;
use agentready_model::Sector;

use super::leads::{Promise, plain_promise};
use super::{Agent, Decision, LAST_WAITS, Turn};
use crate::journey::{Setback, Trouble};
use crate::obstacle::Cause;
use crate::page::{Address, Visitor};
use crate::{Action, Control, Intent};

/// A fault that shows on this many products is the shop's.
const MAX_FAULTY_PRODUCTS: usize = 3;
const MAX_MENU_PRESSES: usize = 6;
const MAX_FAILED_ADDS: usize = 5;
/// Adding an item and going to the checkout takes this many steps.
const STEPS_TO_FINISH: usize = 5;
/// After this many sold-out products, the agent looks less closely at the others.
const FEW_SOLD_OUT: usize = 2;

impl Agent {
    pub(super) fn fill_cart(&mut self, turn: &Turn) -> Decision {
        let on_product = turn.journey.is_on_product(turn.page);
        self.leads.restore_missed(turn);
        self.leads.gather(turn, |link, address| turn.promise_of(link, address, on_product));
        self.remember_cart(turn);
        if turn.steps_left < STEPS_TO_FINISH
            && !self.dead_ends.is_empty()
            && !turn.journey.has_done(Intent::PickVariant)
        {
            return Err(self.worst_dead_end(turn, Sector::Store));
        }
        let sold_out = self.dead_ends.iter().filter(|(_, obstacle)| obstacle.cause == Cause::SoldOut).count();
        let promise = self.leads.promise(turn);
        let has_product_lead = promise.is_some_and(|promise| promise <= Promise::Product);
        if let Some(decision) = turn.buy_here(on_product, has_product_lead, sold_out >= FEW_SOLD_OUT) {
            return decision;
        }
        let dead_end = turn.dead_end(on_product);
        self.leads.has_passed_over |= turn
            .page
            .content()
            .any(|control| control.after_price || (!control.is_link() && control.form.is_none()));
        let is_settled = dead_end.as_ref().is_some_and(|end| {
            matches!(end.cause, Cause::SoldOut | Cause::LoginRequired | Cause::UnsafeControl)
        });
        let may_change =
            !is_settled && promise != Some(Promise::Variant) && (on_product || !has_product_lead);
        if may_change && let Some(decision) = turn.linger(on_product, promise) {
            return decision;
        }
        let dead_end = dead_end.or_else(|| turn.page.loading.then(|| turn.timeout()));
        if let Some(obstacle) = dead_end.filter(|_| promise != Some(Promise::Variant)) {
            self.note(turn, obstacle);
        }
        let is_fault = |cause| !matches!(cause, Cause::SoldOut | Cause::InputRequired | Cause::NoAddToCart);
        let faults = self.dead_ends.iter().filter(|(_, obstacle)| is_fault(obstacle.cause)).count();
        let is_picked_over =
            sold_out >= FEW_SOLD_OUT && promise.is_none_or(|promise| promise >= Promise::SoldOutProduct);
        if is_picked_over || (faults >= MAX_FAULTY_PRODUCTS && promise != Some(Promise::Variant)) {
            return Err(self.worst_dead_end(turn, Sector::Store));
        }
        let tile = turn.script_link(promise.is_none()).filter(|_| !has_product_lead);
        let onward = tile.or_else(|| self.leads.follow(turn));
        onward
            .or_else(|| turn.wait(if is_settled { 0 } else { LAST_WAITS }))
            .ok_or_else(|| self.worst_dead_end(turn, Sector::Store))
    }

    /// Notes what went wrong with the last item, takes it out if it blocks the cart, and goes back to its page.
    pub(super) fn after_setback(&mut self, turn: &Turn) -> Option<Decision> {
        let journey = turn.journey;
        let Setback { product, trouble, complaint, .. } = journey.setbacks.last()?;
        if journey.in_attempt().any(|done| !matches!(done.intent, Intent::RemoveItem | Intent::DismissBanner))
        {
            return None;
        }
        let cause = match trouble {
            Trouble::SoldOut | Trouble::Unstocked => Cause::SoldOut,
            Trouble::Choice | Trouble::Failed => Cause::AddToCartFailed,
            Trouble::Minimum => Cause::MinimumOrder,
        };
        let obstacle = cause.because(format!("After adding the product on {product}, {complaint}."));
        self.dead_ends.retain(|(url, _)| url != product);
        self.dead_ends.push((
            product.clone(),
            obstacle.certain_if(*trouble != Trouble::Choice && journey.visitor < Visitor::Known),
        ));
        self.left_on_a_guess = None;
        if journey.setbacks.iter().filter(|own| own.trouble != Trouble::Minimum).count() >= MAX_FAILED_ADDS {
            return Some(Err(self.worst_dead_end(turn, Sector::Store)));
        }
        if let Some(remove) =
            turn.page.content().find(|control| turn.may_try(Intent::RemoveItem, control) && !control.covered)
        {
            return Some(Ok(Action::Activate(Intent::RemoveItem, remove.id)));
        }
        let is_worth_it = match trouble {
            Trouble::Minimum => journey.can_reach_minimum(),
            Trouble::Choice => true,
            _ => {
                journey.setbacks.iter().filter(|own| own.product == *product).count() < 2
                    || !self.leads.has_product_left(turn)
            }
        };
        turn.open(Intent::OpenProduct, &Address::new(product)).filter(|_| is_worth_it).map(Ok)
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

    pub(super) fn is_in_sold_out_card(&self, control: &Control) -> bool {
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
            || (link.is_content() && link.text.parse::<u8>().is_ok())
            || address.has(TextCue::CatalogueName)
            || address.is_product()
        {
            Some(Promise::Catalogue).filter(|_| !address.has(TextCue::SidePage))
        } else {
            plain_promise(link, address)
        }
    }

    /// Picks variants and adds to the cart, if this page has something to add.
    fn buy_here(&self, on_product: bool, has_product_lead: bool, is_in_a_hurry: bool) -> Option<Decision> {
        if self.page.is_cart() && self.journey.attempt() > 0 {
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
            let is_spent = button.card.is_some() && !self.may_try(Intent::AddToCart, button);
            (has_link(button), is_spent, button.covered, button.disabled)
        };
        let add = buttons.iter().copied().filter(|button| is_own(button)).min_by_key(rank);
        if add.is_none() && !on_product {
            return None;
        }
        let has_choices = self.page.content().any(|control| control.group.is_some());
        if has_product_lead && (!has_choices || is_in_a_hurry) && self.page.is_sold_out() {
            return None;
        }
        let needs_typing = |add: &Control| {
            let mut fields = self.page.content().filter(|field| add.form.is_some() && field.form == add.form);
            fields.any(|field| field.unfilled && field.group.is_none())
        };
        let ready = add.filter(|add| self.may_try(Intent::AddToCart, add) && !needs_typing(add));
        if add.is_some_and(|add| ready.is_none() && !add.disabled && !has_choices) {
            return None;
        }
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
}
