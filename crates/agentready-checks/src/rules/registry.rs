//! Which function judges which check.

use super::{Verdict, access, action, consistency, data, hotel, service, store, trust};
use crate::gather::site::Site;

/// How much a rule has to see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scope {
    /// One page is enough for a verdict on that page.
    Page,
    Site,
}

pub(super) type Rule = (&'static str, Scope, fn(&Site) -> Verdict);

pub(super) const RULES: &[Rule] = &[
    ("access.robots_agents", Scope::Site, access::robots_agents::check),
    ("access.bot_response", Scope::Site, access::bot_response::check),
    ("access.no_js_content", Scope::Page, access::no_js_content::check),
    ("access.https", Scope::Site, access::https::check),
    ("access.sitemap", Scope::Site, access::sitemap::check),
    ("access.indexable", Scope::Page, access::indexable::check),
    ("access.status_codes", Scope::Site, access::status_codes::check),
    ("access.agent_text", Scope::Site, access::agent_text::check),
    ("data.markup_valid", Scope::Page, data::markup_valid::check),
    ("data.page_basics", Scope::Page, data::page_basics::check),
    ("trust.identity", Scope::Site, trust::identity::check),
    ("trust.contact", Scope::Site, trust::contact::check),
    ("trust.legal_pages", Scope::Site, trust::legal_pages::check),
    ("consistency.canonical", Scope::Page, consistency::canonical::check),
    ("consistency.agent_parity", Scope::Site, consistency::agent_parity::check),
    ("action.named_controls", Scope::Page, action::named_controls::check),
    ("action.no_gate", Scope::Page, action::no_gate::check),
    ("action.agent_interface", Scope::Site, action::agent_interface::check),
    ("store.product_markup", Scope::Page, store::product_markup::check),
    ("store.offer", Scope::Page, store::offer::check),
    ("store.identifiers", Scope::Page, store::identifiers::check),
    ("store.details", Scope::Page, store::details::check),
    ("store.variants", Scope::Page, store::variants::check),
    ("store.shipping", Scope::Site, store::shipping::check),
    ("store.returns", Scope::Site, store::returns::check),
    ("store.price_match", Scope::Page, store::price_match::check),
    ("store.availability_match", Scope::Page, store::availability_match::check),
    ("store.facts_match", Scope::Page, store::facts_match::check),
    ("store.add_to_cart", Scope::Page, store::add_to_cart::check),
    ("store.checkout", Scope::Site, store::checkout::check),
    ("store.find_products", Scope::Site, store::find_products::check),
    ("hotel.lodging_markup", Scope::Site, hotel::lodging_markup::check),
    ("hotel.rooms", Scope::Site, hotel::rooms::check),
    ("hotel.rates", Scope::Site, hotel::rates::check),
    ("hotel.cancellation", Scope::Site, hotel::cancellation::check),
    ("hotel.stay_rules", Scope::Site, hotel::stay_rules::check),
    ("hotel.facts_match", Scope::Site, hotel::facts_match::check),
    ("hotel.booking", Scope::Site, hotel::booking::check),
    ("service.business_markup", Scope::Site, service::business_markup::check),
    ("service.offerings", Scope::Site, service::offerings::check),
    ("service.pricing", Scope::Site, service::pricing::check),
    ("service.hours_area", Scope::Site, service::hours_area::check),
    ("service.terms", Scope::Site, service::terms::check),
    ("service.facts_match", Scope::Site, service::facts_match::check),
    ("service.request_path", Scope::Site, service::request_path::check),
];
