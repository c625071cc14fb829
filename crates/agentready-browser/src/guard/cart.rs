//! The presses that may change a cart or leave it for the checkout.

use agentready_words::lists::{code, walk};

use super::gate::{Pages, Permit, Write};
use super::{Guard, Sense, Senses};
use crate::journey::Trouble;
use crate::page::{Purpose, TextCue};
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
        let (risk, says) = (self.risk(control), control.own_words(self.page));
        let is_plain = control.plainly_adds();
        let is_clear = !risk.is_armed() && !risk.is_doubtful_nearby;
        let is_safe = is_clear || (is_plain && !(risk.is_armed() && risk.is_doubtful_nearby));
        let says_more = (says.commits && !control.says(TextCue::Buy))
            || says.is_instant
            || says.recurs
            || says.holds_payment;
        if !is_safe || risk.binds || says_more || self.page.has_binding_choice(control) {
            return None;
        }
        let is_trusted = is_plain && is_clear;
        let pages = if is_trusted { Pages::Any } else { Pages::OnTheWay };
        Some(Permit { pages, any_get: is_trusted, write: Write::Cart { is_trusted } })
    }

    /// Takes out an item of this run's own that the cart says it cannot sell.
    pub(super) fn removing(&self, control: &Control) -> Option<Permit> {
        let is_due = self.journey.setbacks.last().is_some_and(|last| last.trouble == Trouble::Unstocked)
            && self.journey.in_attempt().next().is_none();
        let removes = control.has(walk::REMOVE) || control.hints(code::REMOVE_HINT);
        (is_due && removes && control.is_content() && self.page.is_cart() && self.risk(control).is_calm())
            .then_some(Permit {
                pages: Pages::OnTheWay,
                any_get: false,
                write: Write::Cart { is_trusted: false },
            })
    }

    pub(super) fn checking_out(&self, control: &Control) -> Option<Permit> {
        let risk = self.risk(control);
        let says_checkout = matches!(control.purpose(), Purpose::Checkout | Purpose::Guest);
        if !self.is_store || !risk.allows_opening() || control.is_express(self.page) {
            return None;
        }
        let names_checkout = control.purpose() == Purpose::Continue
            && self.page.is_cart()
            && control.address().starts_checkout();
        let may_write = (says_checkout || names_checkout)
            && risk.is_clear()
            && !self.in_checkout
            && !self.has_plainer_way(control)
            && !self.journey.has_pressed_checkout();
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
        // A script may still go to an address that names the checkout.
        let leads_on = says_checkout || (control.purpose() == Purpose::Continue && self.page.is_cart());
        (leads_on && control.url.is_none() && !self.has_plainer_way(control) && !risk.is_doubtful_nearby)
            .then(|| Permit { pages: Pages::OnTheWay, ..Permit::sealed() })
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
            || self.page.notices().iter().any(|notice| notice.says.has_later_step);
        is_backed && !words.has(&[Sense::Payment, Sense::Finish, Sense::Instant, Sense::Purchase])
    }
}
