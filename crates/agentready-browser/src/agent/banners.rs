//! Clears away cookie banners and pop-ups.

use super::Turn;
use crate::journey::{escape_key, key_of};
use crate::page::{Purpose, Region, TextCue};
use crate::{Action, Control, Intent};

/// Closing and refusing come first, because they agree to nothing.
const PREFERENCE: [Purpose; 5] =
    [Purpose::Reject, Purpose::Close, Purpose::Accept, Purpose::Continue, Purpose::Unknown];
/// A dialog that this many of its buttons have not closed is left alone.
const MAX_ANSWERS: usize = 3;

impl Turn<'_> {
    /// Answers a question about cookies, age or region, which some shops want before anything else.
    pub(super) fn dismiss_consent(&self) -> Option<Action> {
        let is_consent =
            |control: &Control| control.purpose() != Purpose::Unknown && self.asks_consent(control);
        // Later, a drawer that mentions privacy is not to be closed.
        self.journey.product().is_none().then(|| self.dismiss(is_consent))?
    }

    /// Closes any overlay but the one given. A bar that covers nothing is closed only by a control made for that.
    pub(super) fn dismiss_any(&self, kept: Option<u32>) -> Option<Action> {
        let mut behind = self.page.content().filter(|control| control.region == Region::Main).peekable();
        let is_in_the_way = behind.peek().is_none() || behind.any(|control| control.covered);
        self.dismiss(|control| {
            let stays = !control.is_link() || control.address().is_same_path(&self.here);
            let closes = stays && matches!(control.purpose(), Purpose::Close | Purpose::Reject);
            // "Continue shopping" would leave the page.
            let is_detour = !stays && control.purpose() == Purpose::Close && self.journey.product().is_some();
            control.overlay != kept && !is_detour && (closes || is_in_the_way || self.asks_consent(control))
        })
    }

    pub(super) fn escape(&self) -> Option<Action> {
        (!self.journey.has_tried(&escape_key(self.page))).then_some(Action::Escape)
    }

    /// Whether the overlays on the page offer a control that the guard refused or the agent did not try.
    pub(super) fn has_untried_answer(&self, kept: Option<u32>) -> bool {
        let mut answers =
            self.page.content().filter(|control| control.overlay.is_some() && control.overlay != kept);
        answers.any(|control| !self.journey.has_tried(&key_of(self.page, control)))
    }

    fn asks_consent(&self, control: &Control) -> bool {
        TextCue::Consent.is_in(self.page.section(control.overlay))
    }

    fn dismiss(&self, is_wanted: impl Fn(&Control) -> bool) -> Option<Action> {
        let shown =
            || self.page.controls.iter().filter(|control| control.overlay.is_some() && !control.covered);
        let has_answers_left = |control: &Control| {
            let members = shown().filter(|other| other.overlay == control.overlay);
            members.filter(|other| self.journey.has_tried(&key_of(self.page, other))).count() < MAX_ANSWERS
        };
        let rank = |control: &Control| PREFERENCE.iter().position(|purpose| *purpose == control.purpose());
        let best = shown()
            .filter(|control| {
                is_wanted(control)
                    && self.may_try(Intent::DismissBanner, control)
                    && has_answers_left(control)
            })
            .min_by_key(|control| (rank(control), control.is_link()))?;
        let agrees = !matches!(best.purpose(), Purpose::Close | Purpose::Reject);
        self.escape().filter(|_| agrees).or(Some(Action::Activate(Intent::DismissBanner, best.id)))
    }
}
