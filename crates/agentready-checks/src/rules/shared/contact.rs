//! The phone numbers and email addresses that a site gives.

use super::{Found, in_text};
use crate::Role;
use crate::gather::site::Site;
use crate::read::text::Phone;

/// A phone number from a link, the text or the seller's markup.
pub(crate) fn phone(site: &Site) -> Option<Found<'_>> {
    in_text(site, Role::Contact, |_, page| {
        let contacts = page.contacts();
        contacts.shown_phones.iter().chain(&contacts.marked_phones).next().map(Phone::to_string)
    })
}

/// An email address from a link, the text or the seller's markup.
pub(crate) fn email(site: &Site) -> Option<Found<'_>> {
    in_text(site, Role::Contact, |_, page| page.contacts().email.clone())
}
