//! The ways past a banner or a dialog.

use agentready_words::lists::walk;

use super::gate::{Pages, Permit, Write};
use super::risk::Clarity::Plain;
use super::{Guard, Sense, Senses};
use crate::page::{DOUBTFUL, Purpose, Says, TextCue, Visitor, WARNING, has};
use crate::{Control, ControlRole};

impl Guard<'_> {
    /// A dialog that offers nothing may record its answer. Any other can only be closed, with nothing sent.
    pub(super) fn dismissing(&self, control: &Control) -> Option<Permit> {
        control.overlay?;
        let label = control.own_words(self.page);
        let names_a_price = label.has_price && !control.has(walk::DISCOUNT);
        let is_early = !self.has_item && !self.in_checkout;
        // With an empty cart, "No thanks, I prefer to pay more" pays nothing.
        let only_declines = is_early && control.has(walk::DECLINE);
        if label.binds
            || label.holds_payment
            || names_a_price
            || ((label.commits || label.recurs) && !only_declines)
        {
            return None;
        }
        let banner = self.page.section(control.overlay);
        let notices = self.page.notices().iter().filter(|notice| notice.overlay == control.overlay);
        let text = notices
            .filter(|notice| notice.owner.is_none())
            .fold(Says::default(), |all, notice| all.and(notice.says));
        let visitor = self.journey.visitor;
        let (is_consent, is_about_cookies) = (TextCue::Consent.is_in(banner), has(walk::COOKIES, banner));
        // A question about age may well speak of buying, and a stranger with an empty cart can buy nothing.
        let commits = text.commits && !(is_early && visitor == Visitor::Stranger);
        let is_offer = Says { commits, ..text }.has_stake() || text.has_price || text.joins;
        let is_costly = text.binds || text.holds_payment || (text.recurs && text.has_price);
        let is_explained = text.weight == 0 && !(visitor == Visitor::Known && text.is_unexplained);
        let is_plain =
            !is_offer && (is_explained || (text.weight < DOUBTFUL && visitor == Visitor::Stranger));
        // A dialog that asks for an email address has none to sign up.
        let asks_who = visitor < Visitor::Known
            && self.page.content().any(|field| field.overlay == control.overlay && field.asks_email());
        let is_free =
            visitor == Visitor::Stranger && text.weight < DOUBTFUL && !(text.has_stake() || text.has_price);
        let may_decline = is_plain || is_free || (asks_who && !is_costly && text.weight < WARNING);
        let may_agree = (text.weight < DOUBTFUL || !is_offer) && !(is_costly || text.recurs || text.joins);
        let may_send = match control.purpose() {
            // Where refusing cookies may be what costs money, only the dialog's own cross is pressed.
            Purpose::Reject if is_consent && (text.has_price || text.recurs || is_costly) => return None,
            // "No thanks" under a last offer can mean "order without it".
            Purpose::Close | Purpose::Reject => may_decline && (is_early || is_about_cookies),
            _ if label.joins || label.has_price => return None,
            Purpose::Accept if is_about_cookies && !is_plain && self.has_paid_alternative(control) => false,
            Purpose::Accept if may_agree && (is_about_cookies || is_early) => is_plain,
            Purpose::Continue if may_agree && is_early => is_plain,
            Purpose::Unknown if may_agree && is_early && self.may_be_an_answer(control) => is_plain,
            // Whatever does not send such a dialog's form is there to turn it down.
            Purpose::Unknown if asks_who && may_decline && is_early && self.stays_on_the_page(control) => {
                control.is_link()
            }
            _ => return None,
        };
        let may_send = may_send && !self.is_spoken_of(control);
        // Declining an offer may go on to the cart or the checkout, if opening that is safe.
        let goes_on = !is_costly && self.has_item && self.bears(control, Plain);
        let address = control.address();
        if control.is_link() {
            let is_on_the_way = address.is_cart() || address.starts_checkout();
            let only_closes =
                control.purpose() == Purpose::Close && Senses::of_any(address.last()).has(&[Sense::Consent]);
            let is_clean =
                only_closes || !address.words().has(&[Sense::Join, Sense::Instant, Sense::Booking]);
            let is_safe = may_send || (goes_on && is_on_the_way && !address.has_parameters());
            return (is_clean && is_safe).then(|| Permit::following(&address));
        }
        // A script can close a dialog without sending anything, so it sends only what the dialog leaves in no doubt.
        if may_send && (is_explained || control.url.is_some()) {
            let write = if self.is_store { Write::Consent } else { Write::None };
            return Some(Permit { pages: Pages::Any, any_get: is_consent && is_explained, write });
        }
        let pages = if goes_on || may_send { Pages::OnTheWay } else { Pages::None };
        control.url.is_none().then(|| Permit { pages, ..Permit::sealed() })
    }

    fn stays_on_the_page(&self, control: &Control) -> bool {
        let address = control.address();
        let closes = Senses::of_any(address.last()).has(&[Sense::Consent]);
        control.url.is_none() || (control.is_link() && (closes || address.is_same_path(&self.here)))
    }

    /// Whether a sentence that is not ordinary quotes the label of `control`.
    fn is_spoken_of(&self, control: &Control) -> bool {
        let mut notices = self.page.notices().iter().filter(|notice| notice.says.weight > 0);
        notices.any(|notice| notice.named.contains(&control.id) || notice.explained.contains(&control.id))
    }

    /// Whether the price in a cookie banner is on another of its buttons.
    fn has_paid_alternative(&self, control: &Control) -> bool {
        let mut others =
            self.page.content().filter(|other| other.overlay == control.overlay && other.id != control.id);
        others.any(|other| other.own_words(self.page).has_price)
    }

    /// A button with unknown words, such as the name of a country, in a dialog that asks for nothing to be typed.
    fn may_be_an_answer(&self, control: &Control) -> bool {
        let mut members = self.page.content().filter(|other| other.overlay == control.overlay);
        let is_asked = !control.is_link() || TextCue::Consent.is_in(self.page.section(control.overlay));
        is_asked
            && !members.any(|other| other.role == ControlRole::Field)
            && !control.says(TextCue::SidePage)
            && !control.has(walk::LEAVE)
    }
}
