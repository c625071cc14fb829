//! The links that are worth following, from every page so far.

use std::cmp::Reverse;

use crate::page::TextCue;

use super::Turn;
use crate::journey::key_of;
use crate::obstacle::Obstacle;
use crate::page::{Address, Region};
use crate::{Action, Control, Intent};

const MAX_PRODUCTS: usize = 12;
const MAX_OTHER_PAGES: usize = 8;

/// How promising a link is, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Promise {
    Booking,
    Contact,
    Variant,
    Product,
    Catalogue,
    Tile,
    Link,
    SoldOutProduct,
    FooterLink,
}

impl Promise {
    fn intent(self) -> Intent {
        match self {
            Self::Booking | Self::Contact => Intent::OpenForm,
            Self::Variant | Self::Product | Self::SoldOutProduct => Intent::OpenProduct,
            _ => Intent::Browse,
        }
    }
}

#[derive(Clone, Debug)]
struct Lead {
    url: String,
    name: String,
    promise: Promise,
    /// The number of moves before it was first seen. Newer links lead deeper.
    age: usize,
    /// Its tile has a sentence on it.
    has_caption: bool,
    is_followed: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Leads {
    known: Vec<Lead>,
    /// Something that may have been the way on was refused by the guard, or not understood.
    pub has_passed_over: bool,
    /// Why the first product that the site warned of was not opened.
    pub refusal: Option<Obstacle>,
}

impl Leads {
    /// Keeps the links of this page that the guard clears and that `rate` finds promising.
    pub(super) fn gather(&mut self, turn: &Turn, rate: impl Fn(&Control, &Address) -> Option<Promise>) {
        for control in turn.page.controls.iter().filter(|control| control.is_link()) {
            let Some(promise) = rate(control, &control.address()) else { continue };
            let Some(address) = turn.guard.destination(promise.intent(), control) else {
                let is_doubted = turn.guard.is_doubted(control);
                self.has_passed_over |= promise <= Promise::Tile || is_doubted || control.overlay.is_some();
                if promise <= Promise::Product && is_doubted && self.refusal.is_none() {
                    self.refusal = Some(turn.refusal(control));
                }
                continue;
            };
            match self.known.iter_mut().find(|lead| lead.url == address.as_str()) {
                Some(known) if known.promise != Promise::SoldOutProduct => {
                    known.promise = known.promise.min(promise)
                }
                Some(_) => {}
                None => self.known.push(Lead {
                    url: address.as_str().to_owned(),
                    name: control.describe(),
                    promise,
                    age: turn.journey.moves.len(),
                    has_caption: turn.guard.has_caption(control),
                    is_followed: false,
                }),
            }
        }
    }

    pub(super) fn name_of(&self, url: &str) -> Option<&str> {
        self.known.iter().find(|lead| lead.url == url).map(|lead| lead.name.as_str())
    }

    fn best(&self, turn: &Turn) -> Option<usize> {
        let followed = |wanted: &dyn Fn(Promise) -> bool| {
            self.known.iter().filter(|lead| lead.is_followed && wanted(lead.promise)).count()
        };
        let may_open = followed(&|promise| promise.intent() == Intent::OpenProduct) < MAX_PRODUCTS;
        let may_browse = followed(&|promise| promise.intent() != Intent::OpenProduct) < MAX_OTHER_PAGES;
        // A list can be out of date, so two of its sold-out products get a look.
        let may_doubt = followed(&|promise| promise == Promise::SoldOutProduct) < 2;
        let is_open = |lead: &Lead| match lead.promise.intent() {
            _ if lead.is_followed
                || turn.journey.warned_of.contains(&lead.url)
                || turn.journey.visited.contains(&lead.url) =>
            {
                false
            }
            Intent::OpenProduct => may_open && (may_doubt || lead.promise != Promise::SoldOutProduct),
            _ => may_browse && may_open,
        };
        let open = self.known.iter().enumerate().filter(|(_, lead)| is_open(lead));
        open.min_by_key(|(_, lead)| (lead.promise, lead.has_caption, Reverse(lead.age)))
            .map(|(index, _)| index)
    }

    fn untried(&self, turn: &Turn) -> impl Iterator<Item = &Lead> {
        self.known.iter().filter(|lead| !lead.is_followed && !turn.journey.visited.contains(&lead.url))
    }

    pub(super) fn is_exhausted(&self, turn: &Turn) -> bool {
        self.untried(turn).next().is_none()
    }

    /// Whether a product that may be in stock, or a list of them, is still unseen.
    pub(super) fn has_product_left(&self, turn: &Turn) -> bool {
        self.untried(turn).any(|lead| lead.promise <= Promise::Catalogue)
    }

    pub(super) fn promise(&self, turn: &Turn) -> Option<Promise> {
        Some(self.known.get(self.best(turn)?)?.promise)
    }

    /// Follows the best link: by a click where it shows, since a script's router may need that.
    pub(super) fn follow(&mut self, turn: &Turn) -> Option<Action> {
        let best = self.best(turn)?;
        let lead = self.known.get_mut(best)?;
        let intent = lead.promise.intent();
        let has_missed = turn.journey.moves.last().is_some_and(|last| last.missed);
        let is_its_link = |control: &&Control| {
            control.is_link()
                && control.is_usable()
                && control.address().as_str() == lead.url
                && turn.may_try(intent, control)
        };
        let link = turn.page.controls.iter().find(is_its_link).filter(|_| !has_missed);
        lead.is_followed = true;
        Some(
            link.map_or_else(
                || Action::Open(intent, lead.url.clone()),
                |link| Action::Activate(intent, link.id),
            ),
        )
    }

    /// Puts back a link whose click was missed, or whose script the guard stopped. Its address is opened next.
    pub(super) fn restore_missed(&mut self, turn: &Turn) {
        let was_stopped = turn.is_unchanged() && !turn.journey.blocked.is_empty();
        let Some(last) = turn.journey.moves.last().filter(|last| last.missed || was_stopped) else { return };
        for link in
            turn.page.controls.iter().filter(|link| link.is_link() && key_of(turn.page, link) == last.key)
        {
            let url = link.address();
            self.known
                .iter_mut()
                .filter(|lead| lead.url == url.as_str())
                .for_each(|lead| lead.is_followed = false);
        }
    }
}

/// How promising a link is when nothing names its target.
pub(super) fn plain_promise(link: &Control, address: &Address) -> Option<Promise> {
    if link.says(TextCue::SidePage)
        || address.has(TextCue::SidePage)
        || address.last().is_empty() && !address.has_query()
    {
        return None;
    }
    Some(match link.region {
        Region::Footer => Promise::FooterLink,
        Region::Main if link.title => Promise::Tile,
        _ => Promise::Link,
    })
}
