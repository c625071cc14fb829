//! The phone numbers and email addresses on one page, from its text, its links and the seller's markup.

use percent_encoding::percent_decode_str;

use super::sellers;
use crate::read::Page;
use crate::read::text::{Phone, Prose, emails, phones};

#[derive(Debug)]
pub(crate) struct Contacts {
    /// The numbers that a visitor sees or can tap.
    pub(crate) shown_phones: Vec<Phone>,
    pub(crate) marked_phones: Vec<Phone>,
    pub(crate) email: Option<String>,
    /// Cloudflare has scrambled an address, and only its script restores it.
    pub(crate) has_scrambled_email: bool,
}

impl Contacts {
    pub(super) fn read(page: &Page) -> Self {
        let mut shown_phones = phones(page.prose());
        shown_phones.extend(link_targets(page, "tel:").filter_map(|number| Phone::parse(&number)));
        Self {
            shown_phones,
            marked_phones: marked_up(page, "telephone").filter_map(Phone::parse).collect(),
            email: email(page),
            has_scrambled_email: page.html().contains("/cdn-cgi/l/email-protection"),
        }
    }
}

fn email(page: &Page) -> Option<String> {
    let stated: Vec<_> =
        link_targets(page, "mailto:").chain(marked_up(page, "email").map(str::to_owned)).collect();
    emails(&Prose::new(stated.iter().map(String::as_str))).next().or_else(|| emails(page.prose()).next())
}

/// What the sellers and their contact points give for `property`.
fn marked_up<'p>(page: &'p Page, property: &'static str) -> impl Iterator<Item = &'p str> {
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
