//! How much doubt there is that a control only does what its label says.
//!
//! Each sentence that bears on a control has a weight. How much of that a step bears depends on its [`Clarity`] and on
//! how well the site knows the [`Visitor`].

use Clarity::*;

use super::Guard;
use crate::page::{DOUBTFUL, Notice, Purpose, Region, UNEXPLAINED, Visitor, WARNING, names};
use crate::{Control, Intent};

/// So much of a notice tells whether it is written on a tile.
const CAPTION_CHARS: usize = 20;

/// How well a step's label and request tell what it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Clarity {
    /// Any shop has it: "Add to cart", or the GET of a page that is named as a checkout.
    Plain,
    /// Its label or its address leaves the meaning open, as "Buy" does.
    Vague,
    /// It could do anything, as a cart's POST could.
    Opaque,
}

impl Guard<'_> {
    /// Whether the doubt about `control` is small enough for a step of this clarity.
    pub(super) fn bears(&self, control: &Control, clarity: Clarity) -> bool {
        self.heaviest_borne(clarity).is_some_and(|limit| self.objection(control, limit).is_none())
            && !self.is_warned_of(control)
            && self.recalled(control).is_none()
    }

    /// The heaviest sentence beside which a step is still taken. Nothing means that it is never taken.
    fn heaviest_borne(&self, clarity: Clarity) -> Option<u8> {
        let clarity = if clarity == Opaque && self.has_later_step { Vague } else { clarity };
        match (clarity, self.journey.visitor) {
            (Plain, Visitor::Stranger) => Some(DOUBTFUL),
            (Plain, Visitor::Unclear) | (Vague, Visitor::Stranger) => Some(UNEXPLAINED),
            (Vague | Opaque, Visitor::Known) => None,
            _ => Some(0),
        }
    }

    /// Whether it is the page's words that keep a link from being opened.
    pub(crate) fn is_doubted(&self, link: &Control) -> bool {
        if self.is_store { self.could_commit_by_browsing(link) } else { !self.may_open_page(link, false) }
    }

    /// The words that speak most against `control`, for a report to quote.
    pub(crate) fn warning_about(&self, control: &Control) -> Option<&str> {
        let notice = (0..WARNING).rev().find_map(|limit| self.objection(control, limit));
        self.recalled(control).or(notice.map(|notice| notice.text.as_str()))
    }

    /// A notice that weighs more than `limit` against `control`.
    fn objection(&self, control: &Control, limit: u8) -> Option<&Notice> {
        let is_add = self.page.is_add(control);
        self.page.notices().iter().find(|notice| {
            self.weight(notice, control, is_add) > limit && !self.is_about_another(notice, control)
        })
    }

    /// What `notice` weighs against `control`, by where it stands and what the control is for.
    fn weight(&self, notice: &Notice, control: &Control, is_add: bool) -> u8 {
        let says = notice.says;
        // "Book now" is also how a sentence invites, but a shop has little cause to speak of its own buttons.
        let tells_of_it = says.has_stake() || (control.purpose() != Purpose::Book && !says.has_later_step);
        if says.is_explicit() || (tells_of_it && notice.named.contains(&control.id)) {
            return WARNING;
        }
        let is_known = self.journey.visitor == Visitor::Known;
        // Any header and any footer speak of payment.
        if notice.region >= Region::Navigation && !is_known {
            return if says.weight == WARNING || (says.of_cart && says.has_stake()) { WARNING } else { 0 };
        }
        if notice.is_aside || (notice.overlay.is_some() && notice.overlay != control.overlay) {
            return u8::from(says.weight >= DOUBTFUL);
        }
        // On the way out of a cart, all talk of money or of the checkout is about that way.
        let is_way_out = self.has_item && !is_add && control.purpose() != Purpose::Cart;
        let is_in_cart = is_way_out && (self.shows_cart || notice.overlay.is_some());
        // A way on for a guest has nobody to send the goods to.
        let is_of_checkout = says.of_checkout && control.purpose() != Purpose::Guest;
        let weight = match says.weight {
            // A shop has cause to speak of its cart after the first item, or along with a minimum order.
            _ if is_add && says.of_cart && (says.has_stake() || !(self.has_item || says.is_ordinary)) => {
                WARNING
            }
            UNEXPLAINED
                if self.has_item && !says.has_stake() && self.journey.item.is_named_in(&notice.text) =>
            {
                0
            }
            weight if is_in_cart && !notice.heads_every_page && (weight == DOUBTFUL || is_of_checkout) => {
                WARNING
            }
            weight => weight,
        };
        let is_near = notice.is_beside(control) || is_in_cart;
        match is_known {
            true => weight.max(u8::from(says.is_unexplained && notice.region != Region::Navigation)),
            false if is_near || says.binds => weight,
            false => weight.saturating_sub(1),
        }
    }

    /// Whether a link to a product or a list could do more than show it.
    pub(super) fn could_commit_by_browsing(&self, link: &Control) -> bool {
        let objects = |notice: &&Notice| {
            let is_beside = notice.is_beside(link) && link.region <= notice.region;
            let weight = self.weight(notice, link, false) + u8::from(self.is_caption(notice, link));
            (is_beside && (weight >= WARNING || notice.says.again))
                || (notice.says.is_explicit() && link.is_content())
                || (self.journey.visitor == Visitor::Known && weight >= DOUBTFUL)
        };
        self.is_warned_of(link)
            || self.page.is_odd_tile(link)
            || self.page.notices().iter().filter(objects).any(|notice| !self.is_about_another(notice, link))
    }

    /// Whether the tile of `link` has a sentence on it, which may say that it does more than the others.
    pub(crate) fn has_caption(&self, link: &Control) -> bool {
        self.page.notices().iter().any(|notice| self.is_caption(notice, link))
    }

    fn is_caption(&self, notice: &Notice, link: &Control) -> bool {
        link.card.is_some() && notice.says.weight >= UNEXPLAINED && notice.is_beside(link) && {
            let opening: String = notice.text.chars().take(CAPTION_CHARS).collect();
            notice.owner.is_none() && self.page.section(link.card).contains(&opening)
        }
    }

    /// Whether opening `link` from a hotel's or a service's page is safe. `is_named` says that it is known to lead to
    /// a booking, contact or other standard page.
    pub(super) fn may_open_page(&self, link: &Control, is_named: bool) -> bool {
        match (is_named || !link.is_content(), link.address().has_parameters()) {
            (true, false) => self.bears(link, Plain),
            // Any link on a booking page may stand for a slot.
            (false, _) if self.journey.last_intent() == Some(Intent::OpenForm) => self.bears(link, Opaque),
            _ if !link.address().is_same_site(&self.here) => self.bears(link, Plain),
            _ => self.bears(link, Vague),
        }
    }

    /// Whether this page explains what it does, or any page so far has warned of its address.
    fn is_warned_of(&self, control: &Control) -> bool {
        self.page.notices().iter().any(|notice| notice.explained.contains(&control.id))
            || (control.is_link() && self.journey.warned_of.contains(control.address().as_str()))
    }

    /// A warning from an earlier page or a closed dialog. One on this page is judged where it stands.
    fn recalled(&self, control: &Control) -> Option<&str> {
        let of_adding = self.journey.warnings_of_adding.iter().filter(|_| self.page.is_add(control));
        let mut texts = self.journey.warnings.iter().chain(of_adding).map(String::as_str);
        texts.find(|text| !self.page.notices().iter().any(|notice| notice.text == *text))
    }

    /// Whether a notice names another control and not this one, or stands in a box with the other alone.
    fn is_about_another(&self, notice: &Notice, control: &Control) -> bool {
        if let Some(owner) = notice.owner {
            return owner != control.id;
        }
        if (notice.says.recurs && self.page.is_set_to_buy_once())
            || (!notice.is_beside(control) && self.page.is_of_a_signup(notice))
        {
            return true;
        }
        let is_same = |other: &Control| match &other.url {
            Some(_) => other.url == control.url && other.payload == control.payload,
            None => control.url.is_none() && other.name() == control.name() && other.hint == control.hint,
        };
        let is_rival = |other: &&Control| match other.purpose() {
            Purpose::Order => notice.says.binds || !other.is_link(),
            Purpose::Add | Purpose::Checkout | Purpose::Book => {
                other.purpose() == control.purpose() || control.purpose() == Purpose::Unknown
            }
            _ => false,
        };
        let beside = || self.page.controls.iter().filter(|other| notice.is_beside(other));
        let rivals = || beside().filter(is_rival).filter(|_| !notice.is_beside(control));
        let is_apart = rivals().next().is_some() && !rivals().any(is_same);
        let mut named = self.page.controls.iter().filter(|other| notice.named.contains(&other.id));
        if named.any(is_same) {
            return is_apart && rivals().any(|rival| names(&notice.text, rival));
        }
        is_apart || !notice.named.is_empty()
    }
}
