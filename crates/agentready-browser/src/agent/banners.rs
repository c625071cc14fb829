//! Clears away cookie banners and pop-ups.

use agentready_words::TextCue;

use super::Turn;
use crate::page::Purpose;
use crate::{Action, Control, Intent};

/// Refusing comes first: it agrees to nothing.
const PREFERENCE: [Purpose; 5] =
    [Purpose::Reject, Purpose::Close, Purpose::Accept, Purpose::Continue, Purpose::Unknown];

impl Turn<'_> {
    /// Answers a question about cookies, age or region, which some shops want before anything else.
    pub(super) fn dismiss_consent(&self) -> Option<Action> {
        let is_consent = |control: &Control| {
            control.purpose() != Purpose::Unknown
                && TextCue::Consent.is_in(self.page.section(control.overlay))
        };
        // Later, a drawer that mentions privacy is not to be closed.
        self.journey.product().is_none().then(|| self.dismiss(is_consent))?
    }

    /// Closes any overlay but the one given.
    pub(super) fn dismiss_any(&self, kept: Option<u32>) -> Option<Action> {
        self.dismiss(|control| control.overlay != kept)
    }

    fn dismiss(&self, is_wanted: impl Fn(&Control) -> bool) -> Option<Action> {
        let candidates =
            self.page.controls.iter().filter(|control| control.overlay.is_some() && !control.covered);
        // A link such as "Continue shopping" would leave the page.
        let stays = |control: &Control| {
            !control.is_link()
                || control.purpose() != Purpose::Close
                || control.address().last() == self.here.last()
        };
        let best = candidates
            .filter(|control| {
                self.may_try(Intent::DismissBanner, control) && stays(control) && is_wanted(control)
            })
            .min_by_key(|control| PREFERENCE.iter().position(|purpose| *purpose == control.purpose()))?;
        Some(Action::Activate(Intent::DismissBanner, best.id))
    }
}
