//! What several rules use: facts looked up across a site, and the reasons to doubt that one is absent.

mod agreement;
mod contact;
mod doubt;
mod offers;
mod parts;
mod snippet;
mod stated;

pub(crate) use agreement::{Agreement, offer_price};
pub(crate) use contact::{email, phone};
pub(crate) use doubt::{
    dangling_reference, doubt, empty_policy, links_to, loose_end, markup_doubt, policy_doubt, policy_page,
};
pub(crate) use offers::{given_a_product, given_an_entry};
pub(crate) use parts::{Found, Parts, in_markup, in_text, main_seller};
pub(crate) use snippet::{business_snippet, json_ld, site_name};
pub(crate) use stated::{
    booking_elsewhere, cancellation_terms, policy_section, policy_sections, price_range,
};
