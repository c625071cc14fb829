//! Notices that an item did not arrive in the cart, or is not enough for the checkout. Each setback ends an attempt.

use agentready_words::Folded;
use agentready_words::lists::{commerce, walk};

use super::Journey;
use crate::page::{Purpose, Region, TextCue, Visitor, has, prices_in, value_of};
use crate::{Control, Intent, Observation};

/// No more items than this go in a cart to reach a minimum order.
const MAX_ITEMS: usize = 15;
/// After this many waits in a row the agent has found nothing else to do.
const STUCK_WAITS: u64 = 2;
const MAX_COMPLAINT_BYTES: usize = 200;
/// A shorter line with an amount is a total.
const MIN_DEMAND_WORDS: usize = 5;
/// So much of a tile's text tells it from the others of its list.
const TILE_NAME_CHARS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trouble {
    /// The page asks for a choice.
    Choice,
    /// The shop turned the item down.
    SoldOut,
    /// The cart is empty, or the shop answered with an error.
    Failed,
    /// The cart holds the item, and says that it is not in stock.
    Unstocked,
    /// The cart is below a minimum order.
    Minimum,
}

#[derive(Clone, Debug)]
pub(crate) struct Setback {
    /// The page from which the item was added.
    pub product: String,
    tile: String,
    pub trouble: Trouble,
    /// What went wrong, as the end of a sentence.
    pub complaint: String,
}

pub(super) fn tile_of(page: &Observation, button: &Control) -> String {
    page.section(button.card).chars().take(TILE_NAME_CHARS).collect()
}

impl Journey {
    /// Whether `button` may add its item: once an attempt, and the same item again only where that can help.
    pub(crate) fn may_add(&self, page: &Observation, button: &Control) -> bool {
        let (here, tile) = (page.address(), tile_of(page, button));
        let earlier: Vec<_> =
            self.setbacks.iter().filter(|own| own.product == here.as_str() && own.tile == tile).collect();
        !self.has_done(Intent::AddToCart)
            && earlier.last().is_none_or(|last| match last.trouble {
                Trouble::Choice => earlier.len() < 3,
                Trouble::SoldOut => earlier.len() < 3 && self.has_done(Intent::PickVariant),
                // A shop that knows the visitor may have taken the first press for an order.
                Trouble::Failed => earlier.len() < 2 && self.visitor < Visitor::Known,
                Trouble::Unstocked => false,
                Trouble::Minimum => earlier.len() < MAX_ITEMS,
            })
    }

    pub(super) fn look_for_setback(&mut self, page: &Observation) {
        let Some(product) = self.product().map(str::to_owned) else { return };
        if self.last_intent() == Some(Intent::AddToCart) && self.complaint.is_none() {
            self.complaint = self.complaint_about_add(page);
        }
        if let Some((trouble, complaint)) = self.setback(page) {
            self.setbacks.push(Setback { product, tile: self.tile.clone(), trouble, complaint });
            self.complaint = None;
        }
    }

    fn setback(&mut self, page: &Observation) -> Option<(Trouble, String)> {
        let has_just_added = self.last_intent() == Some(Intent::AddToCart);
        // A complaint may be about something else, so the cart decides wherever there is one to look at.
        let is_silent = self.last().is_some_and(|last| last.is_silent);
        let leads_on = page.offers(Purpose::Checkout).or(page.offers(Purpose::Cart)).is_some();
        if has_just_added && self.complaint.is_some() && !leads_on && (is_silent || !self.knows_cart) {
            return self.complaint.clone();
        }
        if page.is_pending() && !page.is_error() {
            return None;
        }
        if has_just_added && self.items_lacking > 0 && self.complaint.is_none() {
            self.items_lacking -= 1;
            return self
                .setbacks
                .last()
                .filter(|_| self.items_lacking > 0)
                .map(|last| (last.trouble, last.complaint.clone()));
        }
        // A script may show an empty cart until it has fetched the full one.
        if self.shows_empty_cart(page) {
            let failed = || (Trouble::Failed, "the cart is empty".to_owned());
            return (self.waits > 0 && !self.should_reload_cart(page))
                .then(|| self.complaint.clone().unwrap_or_else(failed));
        }
        self.is_held_back(page).then(|| self.why_held_back(page))?
    }

    fn complaint_about_add(&self, page: &Observation) -> Option<(Trouble, String)> {
        let fresh = page.text.lines().filter(|line| !self.showed_before(line));
        let mut said = fresh
            .chain(self.complaints.iter().map(String::as_str))
            .filter(|line| line.len() < MAX_COMPLAINT_BYTES);
        let said = said.find_map(|line| match line {
            _ if TextCue::OutOfStock.is_in(line) => Some((Trouble::SoldOut, line)),
            _ if TextCue::Choose.is_in(line) && !page.is_cart() => Some((Trouble::Choice, line)),
            _ => None,
        });
        let error = page.status.filter(|_| page.is_error());
        said.map(|(trouble, line)| (trouble, format!("the page says {line:?}")))
            .or_else(|| Some((Trouble::Failed, format!("{} answered HTTP {}", page.url, error?))))
    }

    pub(crate) fn shows_empty_cart(&self, page: &Observation) -> bool {
        let shows_cart =
            page.is_cart() || self.has_done(Intent::OpenCart) || page.offers(Purpose::Checkout).is_some();
        let has_item = |line: &str| self.item.is_named_in(line) || prices_in(line).next().is_some();
        let is_bare = || {
            let leads_on = |control: &Control| {
                !control.is_link()
                    || control.purpose() == Purpose::Order
                    || control.checkout_page().is_some()
                    || (control.address().is_cart() && !page.address().is_cart())
            };
            page.is_cart()
                && !page.is_error()
                && !page.text.lines().any(has_item)
                && !page.content().any(leads_on)
        };
        (shows_cart && page.says(TextCue::EmptyCart))
            || (is_bare() && page.offers(Purpose::Checkout).is_none())
    }

    /// A shop may take a moment to fill the cart, so an empty one is loaded once more before anything is added again.
    pub(crate) fn should_reload_cart(&self, page: &Observation) -> bool {
        let here = page.address();
        here.is_cart() && self.complaint.is_none() && !self.has_tried(&super::reload_key(&here))
    }

    /// Whether the way on from the cart was tried in vain, or is not offered.
    fn is_held_back(&self, page: &Observation) -> bool {
        let has_left = self.has_done(Intent::GoToCheckout);
        let leads_on = |control: &Control| {
            !control.disabled && (control.purpose() == Purpose::Checkout || control.checkout_page().is_some())
        };
        let has_seen_cart = page.is_cart() || self.has_done(Intent::OpenCart);
        (self.waits >= STUCK_WAITS || page.is_error())
            && (has_left || (has_seen_cart && !page.content().any(leads_on)))
    }

    fn why_held_back(&mut self, page: &Observation) -> Option<(Trouble, String)> {
        let passages = page.passages().iter().map(|passage| passage.text.as_str());
        let said: Vec<_> = self.complaints.iter().map(String::as_str).chain(passages).collect();
        let find = |says: &dyn Fn(&str) -> bool| {
            said.iter().find(|text| text.len() < 2 * MAX_COMPLAINT_BYTES && says(text))
        };
        if let Some(text) = find(&|text| TextCue::OutOfStock.is_in(text) || has(walk::UNSTOCKED, text)) {
            return Some((Trouble::Unstocked, format!("the cart says {text:?}")));
        }
        // In whatever words, a cart with no way on that has a sentence with another amount is below a minimum.
        let price = self.item.price.as_ref().map(value_of);
        let asks_for_more = |text: &str| {
            page.is_cart()
                && self.visitor < Visitor::Known
                && !page
                    .content()
                    .any(|way| !way.disabled && matches!(way.purpose(), Purpose::Checkout | Purpose::Order))
                && Folded::new(text).word_count() >= MIN_DEMAND_WORDS
                && !has(commerce::FREE_SHIPPING, text)
                && !self.item.is_named_in(text)
                && prices_in(text).any(|amount| price.is_some_and(|price| value_of(&amount) != price))
        };
        let is_content = |text: &str| {
            page.passages()
                .iter()
                .any(|line| line.text == text && line.region <= Region::Main && line.owner.is_none())
        };
        let text = find(&|text| has(walk::MINIMUM_ORDER, text))
            .or_else(|| find(&|text| asks_for_more(text) && is_content(text)))?;
        let minimum = prices_in(text).map(|price| value_of(&price)).fold(0.0, f64::max);
        let needed = price.map_or(0.0, |price| (minimum / price).ceil());
        let in_cart = 1 + self.setbacks.iter().filter(|own| own.trouble == Trouble::Minimum).count();
        let complaint = format!("the cart says {text:?}");
        self.items_lacking = (needed as usize).saturating_sub(in_cart).max(1);
        Some((Trouble::Minimum, complaint))
    }

    /// Whether the minimum order can be reached with the item that was added last.
    pub(crate) fn can_reach_minimum(&self) -> bool {
        self.items_lacking < MAX_ITEMS
    }
}
