//! The presses that may change a cart or leave it for the checkout.

use agentready_words::lists::{code, walk};

use super::gate::{Pages, Permit, Write};
use super::risk::Clarity::{Opaque, Plain, Vague};
use super::{Guard, Sense, Senses};
use crate::journey::Trouble;
use crate::page::{Purpose, TextCue, Visitor};
use crate::{Control, Intent};

impl Guard<'_> {
    /// Only a label that says "add to cart" is trusted with a request that does not say so itself.
    pub(super) fn adding(&self, control: &Control) -> Option<Permit> {
        if !self.is_store
            || self.in_checkout
            || !self.page.is_add(control)
            || !self.journey.may_add(self.page, control)
        {
            return None;
        }
        let (says, is_plain) = (control.own_words(self.page), control.plainly_adds());
        let says_more = (says.commits && !control.says(TextCue::Buy))
            || says.is_instant
            || says.recurs
            || says.holds_payment;
        let clarity = if is_plain { Plain } else { Vague };
        if says_more || self.page.has_binding_choice(control) || !self.bears(control, clarity) {
            return None;
        }
        let is_trusted = is_plain && self.journey.visitor < Visitor::Known;
        let pages = match control.is_link() {
            _ if is_trusted => Pages::Any,
            true => Pages::Only(control.address().document().to_owned()),
            false => Pages::OnTheWay,
        };
        Some(Permit { pages, any_get: is_trusted, write: Write::Cart { is_trusted } })
    }

    /// Takes out an item of this run's own that the cart says it cannot sell.
    pub(super) fn removing(&self, control: &Control) -> Option<Permit> {
        let is_due = self.journey.setbacks.last().is_some_and(|last| last.trouble == Trouble::Unstocked)
            && self.journey.in_attempt().next().is_none();
        let removes = control.has(walk::REMOVE) || control.hints(code::REMOVE_HINT);
        (is_due && removes && control.is_content() && self.page.is_cart() && self.bears(control, Vague))
            .then_some(Permit {
                pages: Pages::OnTheWay,
                any_get: false,
                write: Write::Cart { is_trusted: false },
            })
    }

    pub(super) fn checking_out(&self, control: &Control) -> Option<Permit> {
        if !self.is_store || control.is_express(self.page) {
            return None;
        }
        let says_checkout = matches!(control.purpose(), Purpose::Checkout | Purpose::Guest);
        let goes_on = control.purpose() == Purpose::Continue && self.page.is_cart();
        let may_write = (says_checkout || (goes_on && control.address().starts_checkout()))
            && !self.in_checkout
            && !self.has_plainer_way(control)
            && !self.journey.has_pressed_checkout()
            && self.bears(control, Opaque);
        if control.is_link() {
            let address = self.destination(Intent::GoToCheckout, control)?;
            let write = if may_write { Write::Checkout { form: None } } else { Write::None };
            return (address.as_str() == control.address().as_str())
                .then(|| Permit { write, ..Permit::following(&address) });
        }
        if may_write && (control.url.is_none() || self.posts_to_a_checkout(control)) {
            let form = control.url.as_ref().map(|_| control.address().as_str().to_owned());
            return Some(Permit { pages: Pages::Any, any_get: false, write: Write::Checkout { form } });
        }
        // A script may still open a page. An offer between the cart and the checkout has a button that passes it by.
        let passes_by = self.in_checkout && matches!(control.purpose(), Purpose::Continue | Purpose::Close);
        if !(says_checkout || goes_on || passes_by) || control.url.is_some() || self.has_plainer_way(control)
        {
            return None;
        }
        match self.bears(control, Vague) {
            true if says_checkout => Some(Permit { pages: Pages::Any, ..Permit::sealed() }),
            is_safe => (is_safe || (says_checkout && self.bears(control, Plain)))
                .then(|| Permit { pages: Pages::OnTheWay, ..Permit::sealed() }),
        }
    }

    /// Beside a link to the checkout, a button of the same name that goes elsewhere is a shortcut past it.
    fn has_plainer_way(&self, button: &Control) -> bool {
        let is_plainer =
            |link: &Control| link.is_link() && link.purpose() == Purpose::Checkout && link.url != button.url;
        !button.is_link() && self.page.content().any(is_plainer)
    }

    /// Whether the form's address or fields, or the page, back what its button says.
    fn posts_to_a_checkout(&self, button: &Control) -> bool {
        let address = button.address();
        let fields = url::form_urlencoded::parse(button.payload.as_deref().unwrap_or_default().as_bytes());
        let words = fields.map(|(key, value)| Senses::of_any(&key).and(Senses::of_whole(&value)));
        let words = words.fold(Senses::default(), Senses::and);
        let is_backed = address.is_in_checkout()
            || address.has(TextCue::CartName)
            || address.words().has(&[Sense::Checkout, Sense::Read])
            || words.has(&[Sense::Checkout])
            || button.has(walk::ONWARD)
            || self.has_later_step;
        is_backed && !words.has(&[Sense::Payment, Sense::Finish, Sense::Instant, Sense::Purchase])
    }
}
