//! What a site tells about the business behind it, for the trust, policy, hotel and service checks.

mod agreement;
mod contact;
mod doubt;
mod forms;
mod parts;
mod providers;
#[cfg(test)]
mod real_data;
mod seller;
mod snippet;
mod stated;
mod tables;
mod wording;

pub(crate) use agreement::{Agreement, offer_price};
pub(crate) use contact::{email, phone};
pub(crate) use doubt::{dangling_reference, doubt, links_to, loose_end, markup_doubt, policy_page};
pub(crate) use forms::{request_forms, stay_form};
pub(crate) use parts::{Found, Parts, in_markup, in_text};
pub(crate) use providers::Provider;
pub(crate) use seller::{has_address, main_seller, sellers, states};
pub(crate) use snippet::{business_snippet, json_ld, site_name};
pub(crate) use stated::{booking_elsewhere, cancellation_terms, policy_section, price_range};
pub(crate) use wording::{TopicLink, Wording};
