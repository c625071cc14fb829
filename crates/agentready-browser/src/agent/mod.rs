//! The built-in agent. It is deterministic, and asks the guard before it chooses.

mod banners;
mod cart;
mod leads;
mod product;
mod request;
mod sector;
mod variants;

use std::time::Duration;

use agentready_model::Sector;

pub(crate) use request::came_to_book;
pub(crate) use sector::sector_of;

use crate::guard::Guard;
use crate::journey::{Journey, key_of};
use crate::obstacle::{Cause, Obstacle};
use crate::page::Address;
use crate::{Action, Control, Intent, Observation};

/// Waits before the agent concludes that a loaded page will show nothing more.
const LAST_WAITS: u64 = 3;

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
}

/// One page, with everything that a decision about it rests on.
struct Turn<'a> {
    page: &'a Observation,
    here: Address,
    journey: &'a Journey,
    guard: Guard<'a>,
    /// How many waits a page that is still loading gets.
    patience: u64,
}

impl Agent {
    pub(crate) fn decide(
        &mut self,
        page: &Observation,
        journey: &Journey,
        sector: Sector,
        page_limit: Duration,
    ) -> Decision {
        let guard = Guard::new(page, journey);
        let turn = Turn {
            page,
            here: page.address(),
            journey,
            guard,
            patience: page_limit.as_secs().max(LAST_WAITS),
        };
        if let Some(obstacle) = turn.failure() {
            let is_one_of_many = matches!(
                journey.last_intent(),
                Some(Intent::Browse | Intent::OpenProduct | Intent::OpenForm)
            );
            if !is_one_of_many || obstacle.cause == Cause::LoadTimeout {
                return Err(obstacle);
            }
            self.note(&turn, obstacle);
            self.broken_links += 1;
            let onward = (self.broken_links < MAX_BROKEN_LINKS).then(|| self.leads.follow(&turn));
            return onward.flatten().ok_or_else(|| self.worst_dead_end(sector));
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

    pub(crate) fn name_of(&self, url: &str) -> Option<&str> {
        self.leads.name_of(url)
    }

    fn note(&mut self, turn: &Turn, obstacle: Obstacle) {
        self.dead_ends.retain(|(url, _)| url != turn.here.as_str());
        self.dead_ends.push((turn.here.as_str().to_owned(), obstacle));
    }

    fn worst_dead_end(&self, sector: Sector) -> Obstacle {
        let worst =
            self.dead_ends.iter().rev().map(|(_, obstacle)| obstacle).max_by_key(|obstacle| obstacle.cause);
        worst.cloned().unwrap_or_else(|| match sector {
            Sector::Store => {
                Cause::NoProduct.because("No link led to a product. If this is no shop, name its sector.")
            }
            _ => Cause::NoForm.because("No link led to a booking or contact form."),
        })
    }
}

impl Turn<'_> {
    /// Why there is no page to work with.
    fn failure(&self) -> Option<Obstacle> {
        let url = &self.page.url;
        let is_checkout = matches!(self.journey.last_intent(), Some(Intent::OpenCart | Intent::GoToCheckout));
        let (cause, detail) = match (&self.page.failure, self.page.status) {
            (Some(_), _) if self.page.loading => return Some(self.timeout()),
            (Some(_), _) if !self.journey.blocked.is_empty() => return self.blocked_order(),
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
        Some(match cause {
            _ if self.page.asks_for_password() => Cause::LoginRequired.because(detail),
            // The fault may be our own resolver's, as it is for every other host in a loopback-only run.
            Cause::Unreachable if detail.contains("NAME_NOT_RESOLVED") => cause.because(detail),
            Cause::Unreachable | Cause::HttpError if is_checkout => Cause::CheckoutBroken.because(detail),
            Cause::HttpError if self.journey.last_intent() == Some(Intent::AddToCart) => {
                Cause::AddToCartFailed.because(detail)
            }
            _ => cause.because(detail),
        })
    }

    fn timeout(&self) -> Obstacle {
        Cause::LoadTimeout.because(format!("{} did not finish loading.", self.page.url))
    }

    fn blocked_order(&self) -> Option<Obstacle> {
        let url = self.journey.blocked.last()?;
        Some(
            Cause::OrderBlocked
                .because(format!("The site asked for {url}, which looks like an order or a payment.")),
        )
    }

    fn login_wall(&self) -> Obstacle {
        Cause::LoginRequired.because(format!("{} asks for a login before the checkout.", self.page.url))
    }

    fn refusal(&self, control: &Control) -> Obstacle {
        let name = control.describe();
        Cause::UnsafeControl.because(format!(
            "The only way on from {} is {name:?}, which could place an order.",
            self.page.url
        ))
    }

    fn wait(&self, waits: u64) -> Option<Action> {
        (self.journey.waits < waits).then_some(Action::Wait)
    }

    /// Waits out a page that is still loading.
    fn await_page(&self) -> Option<Decision> {
        self.page.is_pending().then(|| self.wait(self.patience).ok_or_else(|| self.timeout()))
    }

    /// A script may act on a click only after a delay.
    fn await_effect(&self) -> Option<Action> {
        let last = self.journey.in_attempt().next_back()?;
        let is_silent = last.fingerprint == self.page.fingerprint() && last.intent != Intent::PickVariant;
        let is_second_try = last.intent == Intent::AddToCart && last.attempt > 0;
        self.wait(if is_second_try { 2 } else { u64::from(is_silent) })
    }

    fn may_try(&self, intent: Intent, control: &Control) -> bool {
        self.guard.may_activate(intent, control) && !self.journey.has_tried(&key_of(self.page, control))
    }

    /// Activates a control, after clearing away what covers it.
    fn press(&self, intent: Intent, control: &Control) -> Decision {
        if !control.covered {
            return Ok(Action::Activate(intent, control.id));
        }
        self.dismiss_any(control.overlay).or_else(|| self.wait(LAST_WAITS)).ok_or_else(|| {
            if self.page.asks_for_password() {
                return self.login_wall();
            }
            let name = control.describe();
            Cause::Overlay.because(format!(
                "Something covers {name:?} on {}, with no safe way to close it.",
                self.page.url
            ))
        })
    }

    fn open(&self, intent: Intent, address: &Address) -> Option<Action> {
        let url = address.as_str();
        (url != self.here.as_str() && !self.journey.has_tried(url))
            .then(|| Action::Open(intent, url.to_owned()))
    }
}
