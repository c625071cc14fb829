//! What has been done so far, whichever agent chose it.

use std::collections::HashSet;

use agentready_words::TextCue;

use crate::page::Purpose;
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
}

/// Why an item did not arrive in the cart.
#[derive(Clone, Debug)]
pub(crate) struct FailedAdd {
    pub product: String,
    pub complaint: String,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Journey {
    pub moves: Vec<Move>,
    pub visited: HashSet<String>,
    pub failed_adds: Vec<FailedAdd>,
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

impl Journey {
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
        });
        self.text_before_move.clone_from(&page.text);
        self.waits = 0;
        self.blocked.clear();
        self.complaints.clear();
    }

    pub(crate) fn see(&mut self, page: &Observation) {
        self.visited.insert(page.address().as_str().to_owned());
        self.blocked.extend_from_slice(&page.blocked);
        self.complaints.extend_from_slice(&page.complaints);
        if let Some(last) = self.moves.last_mut() {
            last.missed |= page.missed;
        }
        if let (Some(product), Some(complaint)) = (self.product(), self.complaint_about_add(page)) {
            self.failed_adds.push(FailedAdd { product: product.to_owned(), complaint });
        }
    }

    pub(crate) fn shows_empty_cart(&self, page: &Observation) -> bool {
        let shows_cart =
            page.is_cart() || self.has_done(Intent::OpenCart) || page.offers(Purpose::Checkout).is_some();
        shows_cart && page.says(TextCue::EmptyCart)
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

    fn complaint_about_add(&self, page: &Observation) -> Option<String> {
        // A script may show an empty cart until it has fetched the full one.
        if self.shows_empty_cart(page) && self.waits > 0 && !page.is_pending() {
            return Some("the cart is empty".to_owned());
        }
        let leads_on = page.offers(Purpose::Checkout).or(page.offers(Purpose::Cart)).is_some();
        if self.last_intent() != Some(Intent::AddToCart)
            || leads_on
            || self.product() != Some(page.address().as_str())
        {
            return None;
        }
        let before: HashSet<_> = self.text_before_move.lines().collect();
        let fresh = page.text.lines().filter(|line| !before.contains(line));
        let mut said = fresh.chain(self.complaints.iter().map(String::as_str));
        said.find(|line| line.len() < 160 && (TextCue::OutOfStock.is_in(line) || TextCue::Choose.is_in(line)))
            .map(|line| format!("the page says {line:?}"))
    }

    /// Whether the page had this line before the last move.
    pub(crate) fn showed_before(&self, line: &str) -> bool {
        self.text_before_move.lines().any(|before| before == line)
    }

    /// Each failed add begins another attempt, in which controls may be used again.
    pub(crate) fn attempt(&self) -> usize {
        self.failed_adds.len()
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
        (self.has_done(Intent::GoToCheckout) && !page.is_cart()) || page.address().is_in_checkout()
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
