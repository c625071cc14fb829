//! Finds the booking or contact form of a hotel or a service.

use crate::page::TextCue;
use agentready_model::Sector;

use super::leads::{Promise, plain_promise};
use super::{Agent, Decision, LAST_WAITS, Turn};
use crate::journey::Journey;
use crate::page::{Address, Purpose};
use crate::{Control, Intent, Observation};

impl Agent {
    pub(super) fn find_form(&mut self, turn: &Turn, sector: Sector) -> Decision {
        self.leads.restore_missed(turn);
        self.leads.gather(turn, promise_of);
        let promise = self.leads.promise(turn);
        let expects_form = turn.journey.last_intent() == Some(Intent::OpenForm);
        if (expects_form || promise.is_none())
            && let Some(decision) = turn.await_page().or_else(|| turn.wait(1).map(Ok))
        {
            return decision;
        }
        let buttons = turn
            .page
            .controls
            .iter()
            .filter(|control| !control.is_link() && turn.may_try(Intent::OpenForm, control));
        let button = buttons.min_by_key(|button| button.purpose() != Purpose::Book);
        if let Some(button) = button.filter(|_| promise != Some(Promise::Booking)) {
            return turn.press(Intent::OpenForm, button);
        }
        if expects_form && turn.page.asks_for_password() {
            self.note(turn, turn.login_wall());
        } else if let Some(blocked) = turn.blocked_request().filter(|_| expects_form) {
            self.note(turn, blocked);
        } else if let Some(refused) =
            turn.page.controls.iter().find(|control| turn.is_refused_booking(control))
        {
            self.note(turn, turn.refusal(refused));
        }
        // A form may be laid out in a way that the agent does not recognise.
        self.leads.has_passed_over |= expects_form || turn.page.content().any(|control| !control.is_link());
        let onward = self.leads.follow(turn).or_else(|| turn.dismiss_any(None));
        onward.or_else(|| turn.wait(LAST_WAITS)).ok_or_else(|| self.worst_dead_end(turn, sector))
    }
}

impl Turn<'_> {
    fn is_refused_booking(&self, control: &Control) -> bool {
        control.purpose() == Purpose::Book
            && control.is_usable()
            && !self.guard.may_activate(Intent::OpenForm, control)
    }
}

fn promise_of(link: &Control, address: &Address) -> Option<Promise> {
    let names = |cue| link.says(cue) || address.ends_with(cue);
    if link.purpose() == Purpose::Book || names(TextCue::BookingName) {
        Some(Promise::Booking)
    } else if link.purpose() == Purpose::Contact || names(TextCue::ContactName) {
        Some(Promise::Contact)
    } else if names(TextCue::RoomsName) || names(TextCue::ServicesName) {
        Some(Promise::Catalogue)
    } else {
        plain_promise(link, address)
    }
}

/// Whether the page was opened as the place to book.
pub(crate) fn came_to_book(page: &Observation, journey: &Journey) -> bool {
    let is_named = page.address().has(TextCue::BookingName) || TextCue::BookingName.is_in(&page.heading);
    is_named && journey.last_intent().is_none_or(|intent| intent == Intent::OpenForm)
}
