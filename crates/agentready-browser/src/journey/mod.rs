//! What has been done so far, whichever agent chose it.

mod setback;

use std::collections::HashSet;

pub(crate) use setback::{Setback, Trouble};

use crate::page::{Address, Item, Purpose, Visitor, WARNING};
use crate::{Control, Intent, Observation};

/// A control that was missed this often counts as tried.
const MAX_MISSES: usize = 2;

#[derive(Clone, Debug)]
pub(crate) struct Move {
    pub intent: Intent,
    /// Names the control, or the address, in a way that outlasts a reload.
    pub key: String,
    pub from: String,
    pub fingerprint: u64,
    /// How many fields the page had.
    pub fields: usize,
    pub was_press: bool,
    pub attempt: usize,
    pub missed: bool,
    /// It is known to have sent no request.
    pub is_silent: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Journey {
    pub moves: Vec<Move>,
    pub visited: HashSet<String>,
    pub setbacks: Vec<Setback>,
    /// What was added last, and from which tile of its page.
    pub item: Item,
    tile: String,
    /// What the page said against that, until the cart shows whether it is true.
    complaint: Option<(Trouble, String)>,
    /// How many more items a minimum order needs.
    items_lacking: usize,
    knows_cart: bool,
    /// Some page had a cart, or a way to fill one.
    pub has_seen_shop: bool,
    /// The most that any page has shown of the visitor.
    pub visitor: Visitor,
    /// Some page offered a login, which a site does only to a stranger.
    offers_login: bool,
    /// The warnings that were about no control in particular. They hold for the rest of the run.
    pub warnings: Vec<String>,
    /// Those that were about whatever is put in the cart.
    pub warnings_of_adding: Vec<String>,
    /// The addresses of links that a warning was about.
    pub warned_of: HashSet<String>,
    /// Waits since the last move.
    pub waits: u64,
    /// The requests that were blocked since the last move.
    pub blocked: Vec<String>,
    /// The failed calls and the alerts since the last move.
    pub complaints: Vec<String>,
    text_before_move: String,
}

pub(crate) fn key_of(page: &Observation, control: &Control) -> String {
    // Choices share an address, which picking one may change.
    let place = if control.group.is_some() { &page.heading } else { &page.url };
    let first_of_group =
        page.controls.iter().find(|other| control.group.is_some() && other.group == control.group);
    let within = first_of_group.map_or(page.section(control.card), Control::name);
    format!("{place}|{within}|{:?}|{:?}|{}", control.region, control.url, control.name())
}

pub(crate) fn reload_key(address: &Address) -> String {
    format!("reload|{}", address.as_str())
}

/// Escape is worth one try on each page for each set of dialogs.
pub(crate) fn escape_key(page: &Observation) -> String {
    let mut dialogs: Vec<_> = page.content().filter_map(|control| control.overlay).collect();
    dialogs.dedup();
    format!("escape|{}|{dialogs:?}", page.url)
}

impl Journey {
    pub(crate) fn record_item(&mut self, page: &Observation, button: &Control) {
        (self.item, self.tile) = (Item::of(page, button), setback::tile_of(page, button));
    }

    pub(crate) fn record(&mut self, page: &Observation, intent: Intent, key: String, was_press: bool) {
        let (from, fingerprint, attempt) =
            (page.address().as_str().to_owned(), page.fingerprint(), self.attempt());
        self.moves.push(Move {
            intent,
            key,
            from,
            fingerprint,
            fields: page.field_count(),
            was_press,
            attempt,
            missed: false,
            is_silent: false,
        });
        self.text_before_move.clone_from(&page.text);
        self.waits = 0;
        self.blocked.clear();
        self.complaints.clear();
    }

    pub(crate) fn see(&mut self, page: &Observation, was_silent: bool) {
        self.visited.insert(page.address().as_str().to_owned());
        self.blocked.extend_from_slice(&page.blocked);
        self.complaints.extend_from_slice(&page.complaints);
        if let Some(last) = self.moves.last_mut() {
            last.missed |= page.missed;
            last.is_silent = was_silent;
        }
        let names_cart =
            |control: &Control| control.purpose() == Purpose::Cart || control.cart_page().is_some();
        self.knows_cart = self.knows_cart || page.controls.iter().any(names_cart);
        self.has_seen_shop = self.has_seen_shop
            || self.knows_cart
            || page.address().is_product()
            || page.has_type(&["product"])
            || page.content().any(|control| page.is_add(control) || control.purpose() == Purpose::Order);
        self.remember_warnings(page);
        self.look_for_setback(page);
    }

    fn remember_warnings(&mut self, page: &Observation) {
        self.offers_login = self.offers_login || page.offers_login();
        self.visitor = self.visitor.max(page.visitor(self.offers_login));
        for notice in page.notices() {
            let says = notice.says;
            let explained =
                page.controls.iter().filter(|link| link.is_link() && notice.explained.contains(&link.id));
            self.warned_of.extend(explained.map(|link| link.address().as_str().to_owned()));
            if (notice.is_aside && !says.is_explicit())
                || (says.weight == WARNING && page.is_of_a_signup(notice))
            {
                continue;
            }
            let is_free = notice.owner.is_none() && notice.named.is_empty();
            let is_of_adding = is_free && says.of_cart && (says.has_stake() || says.is_instant);
            if is_of_adding && !self.warnings_of_adding.contains(&notice.text) {
                self.warnings_of_adding.push(notice.text.clone());
            }
            if !(says.binds || (says.weight == WARNING && says.has_stake() && !self.offers_login)) {
                continue;
            }
            let is_subject = |control: &&Control| match notice.owner {
                Some(owner) => owner == control.id,
                None if !notice.named.is_empty() => notice.named.contains(&control.id),
                None => {
                    let acts = matches!(control.purpose(), Purpose::Order | Purpose::Add | Purpose::Checkout);
                    notice.is_beside(control) && (acts || control.card.is_some())
                }
            };
            let subjects: Vec<_> = page.controls.iter().filter(is_subject).collect();
            let links = subjects.iter().filter(|link| link.is_link() && notice.is_beside(link));
            let meant = links.filter(|link| notice.owner.is_some() || link.purpose() != Purpose::Unknown);
            self.warned_of.extend(meant.map(|link| link.address().as_str().to_owned()));
            // A site books in one way whichever control is used, and what a cart says holds for adding more to it.
            let is_general = (page.is_cart() && is_free)
                || (subjects.iter().all(|control| control.purpose() == Purpose::Book)
                    && (says.is_explicit() || !self.offers_login || notice.overlay.is_some()));
            if is_general && !self.warnings.contains(&notice.text) {
                self.warnings.push(notice.text.clone());
            }
        }
    }

    /// Whether a checkout control led somewhere new. A dead one leaves the page as it was, and a broken one may lead home.
    pub(crate) fn has_come_through_checkout(&self, page: &Observation) -> bool {
        let here = page.address();
        match self.in_attempt().rfind(|done| done.intent == Intent::GoToCheckout) {
            Some(last) if last.from == here.as_str() => page.field_count() > last.fields,
            Some(_) => !page.is_cart() && !self.moves.iter().any(|done| done.from == here.as_str()),
            None => false,
        }
    }

    /// Whether the page had this line before the last move.
    pub(crate) fn showed_before(&self, line: &str) -> bool {
        self.text_before_move.lines().any(|before| before == line)
    }

    /// Each setback begins another attempt, in which controls may be used again.
    pub(crate) fn attempt(&self) -> usize {
        self.setbacks.len()
    }

    pub(crate) fn done(&self) -> impl DoubleEndedIterator<Item = &Move> {
        self.moves.iter().filter(|done| !done.missed)
    }

    pub(crate) fn in_attempt(&self) -> impl DoubleEndedIterator<Item = &Move> {
        self.done().filter(|done| done.attempt == self.attempt())
    }

    pub(crate) fn has_done(&self, intent: Intent) -> bool {
        self.in_attempt().any(|done| done.intent == intent)
    }

    pub(crate) fn has_tried(&self, key: &str) -> bool {
        let tries = self.moves.iter().filter(|done| done.key == key && done.attempt == self.attempt());
        tries.map(|done| if done.missed { 1 } else { MAX_MISSES }).sum::<usize>() >= MAX_MISSES
    }

    /// The page from which an item was added, unless that is known to have failed.
    pub(crate) fn product(&self) -> Option<&str> {
        self.in_attempt().rfind(|done| done.intent == Intent::AddToCart).map(|done| done.from.as_str())
    }

    /// The last move that was not about a banner.
    pub(crate) fn last(&self) -> Option<&Move> {
        self.done().rfind(|done| done.intent != Intent::DismissBanner)
    }

    pub(crate) fn last_intent(&self) -> Option<Intent> {
        self.last().map(|done| done.intent)
    }

    /// Whether the page lies beyond the cart.
    pub(crate) fn is_in_checkout(&self, page: &Observation) -> bool {
        let left = self.in_attempt().find(|done| done.intent == Intent::GoToCheckout);
        let has_left = left.is_some_and(|left| left.from != page.address().as_str())
            && self.last_intent() != Some(Intent::OpenCart);
        (has_left && !page.is_cart()) || page.address().is_in_checkout()
    }

    /// Whether a button for the checkout has been pressed in this attempt.
    pub(crate) fn has_pressed_checkout(&self) -> bool {
        self.in_attempt().any(|done| done.intent == Intent::GoToCheckout && done.was_press)
    }

    pub(crate) fn is_on_product(&self, page: &Observation) -> bool {
        matches!(self.last_intent(), Some(Intent::OpenProduct | Intent::PickVariant))
            || page.address().is_product()
            || page.content().any(|control| {
                control.card.is_none()
                    && (page.is_add(control) || (control.purpose() == Purpose::SoldOut && !control.is_link()))
            })
            || (page.has_type(&["product", "productgroup"]) && !page.has_type(&["itemlist"]))
    }
}
