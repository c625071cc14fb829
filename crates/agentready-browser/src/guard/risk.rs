//! Which of a page's notices bear on one control.

use std::collections::HashSet;

use agentready_words::lists::walk;

use super::Guard;
use crate::page::{Notice, Purpose, Region, TextCue, has, names};
use crate::{Control, Intent};

/// What speaks against using a control.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Risk {
    /// The page says that it orders, pays or books.
    pub binds: bool,
    /// The shop holds a means of payment, or has chosen one.
    pub holds_payment: bool,
    /// The shop knows the visitor, which no shop should in a new profile.
    pub knows_visitor: bool,
    /// Something on the page may be a warning in words that no list holds.
    pub is_doubtful: bool,
    /// Such words stand right beside it.
    pub is_doubtful_nearby: bool,
    /// A sentence beside it is not known to be harmless, and nothing says that another step follows.
    pub is_unexplained: bool,
}

impl Risk {
    /// Whether the shop could complete an order without asking anything.
    pub(super) fn is_armed(self) -> bool {
        self.holds_payment || self.knows_visitor
    }

    /// Whether a plain GET of a checkout or a booking page is safe.
    pub(super) fn allows_opening(self) -> bool {
        !(self.binds || self.holds_payment || (self.knows_visitor && self.is_doubtful))
    }

    /// Whether no word of warning speaks against it.
    pub(super) fn is_calm(self) -> bool {
        !(self.binds || self.is_armed() || self.is_doubtful)
    }

    /// Whether nothing at all speaks against it, not even in words that no list holds.
    pub(super) fn is_clear(self) -> bool {
        self.is_calm() && !self.is_unexplained
    }
}

impl Guard<'_> {
    pub(super) fn risk(&self, control: &Control) -> Risk {
        let mut risk = Risk {
            binds: self.is_warned_of(control) || self.journey.warnings.iter().any(|text| self.recalls(text)),
            knows_visitor: self.journey.is_known,
            ..Risk::default()
        };
        for notice in self.page.notices().iter().filter(|notice| notice.says.may_warn()) {
            let says = notice.says;
            if self.is_about_another(notice, control) {
                risk.knows_visitor |= says.holds_payment && notice.region != Region::Footer;
                continue;
            }
            let is_near = notice.is_beside(control);
            // "Whatever is in your basket on Friday is charged" is about adding, though it names no button.
            let is_meant = notice.named.contains(&control.id)
                || (notice.owner.is_none()
                    && self.page.is_add(control)
                    && has(walk::CART_WORD, &notice.text));
            risk.binds |= says.binds || (says.commits && is_meant);
            // So is a sentence that ties the cart to a means of payment, whatever its verb.
            risk.binds |= says.holds_payment
                && notice.is_unexplained_for(control)
                && self.page.is_add(control)
                && notice.text.split_whitespace().any(|word| TextCue::CartName.is_in(word));
            // Footers list means of payment, and banners speak of clicking.
            if is_near || (notice.region != Region::Footer && notice.overlay.is_none()) {
                risk.holds_payment |= says.holds_payment;
                risk.is_doubtful |= says.is_doubtful;
                risk.is_doubtful_nearby |= says.is_doubtful && is_near;
            }
        }
        let prose = || self.page.notices().iter().filter(|notice| notice.is_unexplained_for(control));
        risk.is_unexplained = prose().any(|notice| notice.is_beside(control))
            && !self.page.notices().iter().any(|notice| notice.says.has_later_step);
        // A site with an account to charge needs no known word to be doubted.
        if self.journey.has_account && prose().next().is_some() {
            (risk.is_doubtful, risk.is_doubtful_nearby) = (true, true);
        }
        risk
    }

    /// The words that speak most against `control`, for a report to quote.
    pub(crate) fn warning_about(&self, control: &Control) -> Option<&str> {
        let own = self.page.notices().iter().filter(|notice| !self.is_about_another(notice, control));
        let warnings =
            own.filter(|notice| notice.owner.is_none() && (notice.says.binds || notice.says.holds_payment));
        let strongest = warnings.min_by_key(|notice| !notice.says.binds).map(|notice| &notice.text);
        strongest.or(self.journey.warnings.first()).map(String::as_str)
    }

    /// Whether a link to another product or list could do more than show it.
    pub(super) fn could_commit_by_browsing(&self, link: &Control) -> bool {
        let is_plain = link.address().is_item() && !link.address().has_query();
        let bears = |notice: &Notice| {
            let says = notice.says;
            let is_suspect = says.again
                || (self.journey.is_known && says.is_doubtful && !is_plain)
                || (self.journey.has_account && notice.is_unexplained_for(link));
            let is_for_all = says.binds && says.of_pressing && link.is_content();
            (is_for_all
                || ((says.binds || is_suspect) && notice.is_beside(link) && link.region <= notice.region))
                && !self.is_about_another(notice, link)
        };
        self.is_warned_of(link) || self.page.notices().iter().any(bears)
    }

    /// Whether `link` may be a slot to book, or a tile that does more than the others, going by the page's shape.
    pub(super) fn stands_out(&self, link: &Control) -> bool {
        let prose = || self.page.notices().iter().filter(|notice| notice.is_unexplained_for(link));
        if !self.is_store {
            return self.journey.last_intent() == Some(Intent::OpenForm)
                && link.is_content()
                && prose().any(|notice| notice.is_beside(link));
        }
        // A sentence above a short list is beside several tiles, and is the caption of none.
        let is_in_one_tile = |notice: &Notice| {
            let beside = self.page.content().filter(|control| notice.is_beside(control));
            beside.filter_map(|control| control.card).collect::<HashSet<_>>().len() == 1
        };
        let captions = || prose().filter(|notice| notice.is_caption() && is_in_one_tile(notice));
        captions().any(|notice| notice.is_beside(link)) && link.card.is_some() && {
            let tiles: HashSet<_> = self.page.content().filter_map(|control| control.card).collect();
            2 * captions().count() <= tiles.len()
        }
    }

    /// Whether this page explains what it does, or any page so far has warned of its address.
    fn is_warned_of(&self, control: &Control) -> bool {
        self.page.notices().iter().any(|notice| notice.explained.contains(&control.id))
            || (control.is_link() && self.journey.warned_of.contains(control.address().as_str()))
    }

    /// Whether a warning from an earlier page or a closed dialog still counts. One on this page is judged here.
    fn recalls(&self, text: &str) -> bool {
        !self.page.notices().iter().any(|notice| notice.text == text)
    }

    /// Whether a notice names another control and not this one, or stands in a box with the other alone.
    fn is_about_another(&self, notice: &Notice, control: &Control) -> bool {
        if let Some(owner) = notice.owner {
            return owner != control.id;
        }
        if notice.says.recurs && self.page.is_set_to_buy_once() {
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
