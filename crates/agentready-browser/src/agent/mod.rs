//! The built-in agent. It is deterministic, and asks the guard before it chooses.

mod banners;
mod cart;
mod leads;
mod product;
mod request;
mod sector;
mod stuck;
mod variants;

use std::time::Duration;

use agentready_model::Sector;

pub(crate) use request::came_to_book;
pub(crate) use sector::{sector_of, takes_requests};

use crate::guard::Guard;
use crate::journey::{Journey, key_of};
use crate::obstacle::{Cause, Obstacle};
use crate::page::Address;
use crate::{Action, Control, Intent, Observation};

/// Waits before the agent concludes that a loaded page will show nothing more.
const LAST_WAITS: u64 = 3;

/// An overlay may close by itself, or show its close button only after a countdown.
const OVERLAY_WAITS: u64 = 8;

/// A site is left alone once this many of its links have led to no page.
const MAX_BROKEN_LINKS: usize = 6;

type Decision = Result<Action, Obstacle>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Agent {
    leads: leads::Leads,
    /// What was wrong with each page that led nowhere.
    dead_ends: Vec<(String, Obstacle)>,
    broken_links: usize,
    /// A cart page that an earlier page named.
    cart: Option<Address>,
    /// A link named it, and not only the address of a form.
    is_cart_linked: bool,
    /// A checkout page that was linked to before the cart.
    checkout: Option<Address>,
    /// The cart that was left for an address read off a button.
    left_on_a_guess: Option<Address>,
}

/// One page, with everything that a decision about it rests on.
struct Turn<'a> {
    page: &'a Observation,
    here: Address,
    journey: &'a Journey,
    guard: Guard<'a>,
    /// How many waits a page that is still loading gets.
    patience: u64,
    steps_left: usize,
}

impl Agent {
    pub(crate) fn decide(
        &mut self,
        page: &Observation,
        journey: &Journey,
        sector: Sector,
        page_limit: Duration,
        steps_left: usize,
    ) -> Decision {
        let guard = Guard::new(page, journey, sector);
        let turn = Turn {
            page,
            here: page.address(),
            journey,
            guard,
            patience: page_limit.as_secs().max(LAST_WAITS),
            steps_left,
        };
        if let Some(decision) = self.after_setback(&turn) {
            return decision;
        }
        if let Some(obstacle) = turn.failure() {
            return self.after_failure(&turn, obstacle, sector);
        }
        if !page.is_readable() {
            let detail =
                format!("{} is in a language in which the simulator would not notice a warning.", page.url);
            return Err(Cause::UnknownLanguage.because(detail));
        }
        if let Some(action) = turn.dismiss_consent().or_else(|| turn.await_effect()) {
            return Ok(action);
        }
        match sector {
            Sector::Store if journey.product().is_some() => self.reach_checkout(&turn),
            Sector::Store => self.fill_cart(&turn),
            _ => self.find_form(&turn, sector),
        }
    }

    fn after_failure(&mut self, turn: &Turn, obstacle: Obstacle, sector: Sector) -> Decision {
        if obstacle.cause == Cause::LoadTimeout || turn.journey.moves.is_empty() {
            return Err(obstacle);
        }
        if turn.journey.product().is_some() {
            // The address of a cart that no page linked to was a guess.
            let was_guess = turn.journey.last_intent() == Some(Intent::OpenCart) && !self.is_cart_linked;
            return self.leave_error_page(turn).ok_or(obstacle.certain_if(!was_guess));
        }
        if !matches!(
            turn.journey.last_intent(),
            Some(Intent::AddToCart | Intent::RemoveItem | Intent::GoToCheckout)
        ) {
            self.note(turn, obstacle);
        }
        self.broken_links += 1;
        let onward = (self.broken_links < MAX_BROKEN_LINKS).then(|| self.leads.follow(turn));
        onward.flatten().ok_or_else(|| self.worst_dead_end(turn, sector))
    }

    pub(crate) fn name_of(&self, url: &str) -> Option<&str> {
        self.leads.name_of(url)
    }

    fn note(&mut self, turn: &Turn, obstacle: Obstacle) {
        self.dead_ends.retain(|(url, _)| url != turn.here.as_str());
        self.dead_ends.push((turn.here.as_str().to_owned(), obstacle));
    }

    /// The site is blamed for finding nothing only when nothing was left untried.
    fn worst_dead_end(&self, turn: &Turn, sector: Sector) -> Obstacle {
        let ends = self.dead_ends.iter().rev().map(|(_, obstacle)| obstacle).chain(&self.leads.refusal);
        let worst =
            ends.clone().max_by_key(|obstacle| obstacle.cause).cloned().unwrap_or_else(|| match sector {
                Sector::Store => {
                    Cause::NoProduct.because("No link led to a product. If this is no shop, name its sector.")
                }
                _ => Cause::NoForm.because("No link led to a booking or contact form."),
            });
        let is_exhausted = match worst.cause {
            Cause::NoProduct | Cause::NoForm | Cause::HttpError => {
                self.leads.is_exhausted(turn) && !self.leads.has_passed_over
            }
            Cause::SoldOut => !self.leads.has_product_left(turn),
            _ => true,
        };
        worst.certain_if(is_exhausted && ends.clone().all(|obstacle| obstacle.is_certain))
    }
}

impl Turn<'_> {
    fn wait(&self, waits: u64) -> Option<Action> {
        (self.journey.waits < waits).then_some(Action::Wait)
    }

    /// Waits out a page that is still loading.
    fn await_page(&self) -> Option<Decision> {
        // What it waits for may be a request that was blocked.
        let blocked = self.blocked_request();
        let waits = if blocked.is_some() { 2 * LAST_WAITS } else { self.patience };
        self.page
            .is_pending()
            .then(|| self.wait(waits).ok_or_else(|| blocked.unwrap_or_else(|| self.timeout())))
    }

    /// A script may act on a click only after a delay.
    fn await_effect(&self) -> Option<Action> {
        let last = self.journey.in_attempt().next_back()?;
        let waits = match last.intent {
            _ if self.page.is_pending() && last.intent == Intent::AddToCart => self.patience,
            Intent::PickVariant | Intent::DismissBanner => 0,
            _ if last.fingerprint != self.page.fingerprint() => 0,
            Intent::AddToCart if last.is_silent => LAST_WAITS,
            _ => 1,
        };
        self.wait(waits)
    }

    fn is_unchanged(&self) -> bool {
        self.journey.last().is_some_and(|last| last.fingerprint == self.page.fingerprint())
    }

    fn may_try(&self, intent: Intent, control: &Control) -> bool {
        self.guard.may_activate(intent, control) && !self.journey.has_tried(&key_of(self.page, control))
    }

    /// Activates a control, after clearing away what covers it.
    fn press(&self, intent: Intent, control: &Control) -> Decision {
        if !control.covered {
            return Ok(Action::Activate(intent, control.id));
        }
        let escape = || self.escape().filter(|_| control.overlay.is_none());
        self.dismiss_any(control.overlay).or_else(escape).or_else(|| self.wait(OVERLAY_WAITS)).ok_or_else(
            || {
                if self.page.asks_for_password() {
                    return self.login_wall();
                }
                let (url, name) = (&self.page.url, control.describe());
                Cause::Overlay
                    .because(format!("Something covers {name:?} on {url}, with no safe way to close it."))
                    .certain_if(!self.has_untried_answer(control.overlay))
            },
        )
    }
}
