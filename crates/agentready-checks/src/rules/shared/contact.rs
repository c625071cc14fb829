//! The phone numbers and email addresses that a site gives.

use percent_encoding::percent_decode_str;

use super::{Found, in_text, sellers};
use crate::Role;
use crate::gather::site::Site;
use crate::read::Page;
use crate::read::text::{Phone, Prose, emails, phones};

/// A phone number from a link, the text or the seller's markup.
pub(crate) fn phone(site: &Site) -> Option<Found<'_>> {
    in_text(site, Role::Contact, |_, page| {
        let shown = shown_phones(page).into_iter().next();
        shown.or_else(|| marked_up(page, "telephone").find_map(Phone::parse)).map(|phone| phone.written)
    })
}

/// An email address from a link, the text or the seller's markup.
pub(crate) fn email(site: &Site) -> Option<Found<'_>> {
    in_text(site, Role::Contact, |_, page| {
        let stated: Vec<_> =
            link_targets(page, "mailto:").chain(marked_up(page, "email").map(str::to_owned)).collect();
        emails(&Prose::new(stated.iter().map(String::as_str))).next().or_else(|| emails(page.prose()).next())
    })
}

/// The numbers that a visitor sees or can tap.
pub(super) fn shown_phones(page: &Page) -> Vec<Phone> {
    let mut shown = phones(page.prose());
    shown.extend(link_targets(page, "tel:").filter_map(|number| Phone::parse(&number)));
    shown
}

/// What the sellers and their contact points give for `property`.
pub(super) fn marked_up<'p>(page: &'p Page, property: &'static str) -> impl Iterator<Item = &'p str> {
    let holders =
        sellers(page).flat_map(|seller| std::iter::once(seller).chain(seller.items("contactPoint")));
    holders.flat_map(move |holder| holder.texts(property))
}

fn link_targets<'p>(page: &'p Page, scheme: &'static str) -> impl Iterator<Item = String> + 'p {
    page.anchors().filter_map(move |anchor| {
        let (own, rest) = anchor.href.split_at_checked(scheme.len())?;
        let target = rest.split('?').next().filter(|_| own.eq_ignore_ascii_case(scheme))?;
        Some(percent_decode_str(target).decode_utf8_lossy().into_owned())
    })
}
