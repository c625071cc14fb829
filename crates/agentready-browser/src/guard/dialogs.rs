//! The ways past a banner or a dialog.

use agentready_words::lists::walk;

use super::gate::{Pages, Permit, Write};
use super::{Guard, Sense, Senses};
use crate::page::{Purpose, Says, TextCue, has};
use crate::{Control, ControlRole};

impl Guard<'_> {
    /// A dialog that offers nothing may record its answer. Any other can only be closed, with nothing sent.
    pub(super) fn dismissing(&self, control: &Control) -> Option<Permit> {
        control.overlay?;
        let banner = self.page.section(control.overlay);
        let notices = self.page.notices().iter().filter(|notice| notice.overlay == control.overlay);
        let text = notices
            .filter(|notice| notice.owner.is_none())
            .fold(Says::default(), |all, notice| all.and(notice.says));
        let label = control.own_words(self.page);
        let is_consent = TextCue::Consent.is_in(banner);
        let is_about_cookies = has(walk::COOKIES, banner);
        let is_early = !self.has_item && !self.in_checkout;
        let is_offer = text.commits || text.recurs || text.has_price || text.joins || text.of_money;
        let is_costly = text.binds
            || text.holds_payment
            || (text.recurs && text.has_price)
            || (text.commits && !is_early);
        let is_plain = !is_costly && !is_offer;
        let names_a_price = label.has_price && !control.has(walk::DISCOUNT);
        if label.binds || label.commits || label.recurs || label.holds_payment || names_a_price {
            return None;
        }
        let is_harmless = match control.purpose() {
            // Where refusing cookies may be what costs money, only the dialog's own cross is pressed.
            Purpose::Reject if is_consent && (text.has_price || text.recurs || is_costly) => return None,
            Purpose::Close | Purpose::Reject if is_costly || label.has_price => false,
            // "No thanks" under a last offer can mean "order without it".
            Purpose::Close | Purpose::Reject => is_early || is_about_cookies,
            _ if label.joins || label.has_price => return None,
            Purpose::Accept if is_about_cookies && !is_plain && self.has_paid_alternative(control) => false,
            Purpose::Accept if is_plain && (is_about_cookies || is_early) => true,
            Purpose::Continue if is_plain && is_early => true,
            Purpose::Unknown if is_plain && is_early && self.may_be_an_answer(control) => true,
            _ => return None,
        };
        let is_known = self.journey.is_known;
        // An answer may agree to a sentence that is not understood, so a script may not send it.
        let needs_sending = control.url.is_some();
        let is_harmless = is_harmless && !(text.is_unexplained && self.journey.has_account);
        let may_record = self.is_store && (needs_sending || !text.is_unexplained);
        // Declining an offer may go on to the cart or the checkout, if opening that is safe.
        let goes_on = !is_costly && self.has_item && self.risk(control).allows_opening();
        let address = control.address();
        match control.is_link() {
            true => {
                let is_on_the_way =
                    address.is_same_path(&self.here) || address.is_cart() || address.starts_checkout();
                let only_closes = control.purpose() == Purpose::Close
                    && Senses::of_any(address.last()).has(&[Sense::Consent]);
                let is_clean = (only_closes
                    || !address.words().has(&[Sense::Join, Sense::Instant, Sense::Booking]))
                    && !self.could_commit_by_browsing(control);
                (is_clean && (is_harmless || (goes_on && is_on_the_way))).then(|| Permit::following(&address))
            }
            false if !is_harmless => {
                let pages = if goes_on { Pages::OnTheWay } else { Pages::None };
                control.url.is_none().then(|| Permit { pages, ..Permit::sealed() })
            }
            false => Some(Permit {
                pages: if is_known && control.url.is_none() { Pages::OnTheWay } else { Pages::Any },
                any_get: is_plain && is_consent && !is_known && !text.is_unexplained,
                write: if may_record { Write::Consent } else { Write::None },
            }),
        }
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
