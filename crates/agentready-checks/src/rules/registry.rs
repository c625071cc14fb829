//! Which function judges which check.

use agentready_model::CheckId;

use super::{Verdict, access, action, consistency, data, hotel, service, store, trust};
use crate::gather::site::Site;

/// How much a rule has to see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scope {
    /// One page is enough for a verdict on that page.
    Page,
    Site,
}

pub(super) type Rule = (CheckId, Scope, fn(&Site) -> Verdict);

pub(super) const RULES: &[Rule] = &[
    (CheckId::ACCESS_ROBOTS_AGENTS, Scope::Site, access::robots_agents::check),
    (CheckId::ACCESS_BOT_RESPONSE, Scope::Site, access::bot_response::check),
    (CheckId::ACCESS_NO_JS_CONTENT, Scope::Page, access::no_js_content::check),
    (CheckId::ACCESS_HTTPS, Scope::Site, access::https::check),
    (CheckId::ACCESS_SITEMAP, Scope::Site, access::sitemap::check),
    (CheckId::ACCESS_INDEXABLE, Scope::Page, access::indexable::check),
    (CheckId::ACCESS_STATUS_CODES, Scope::Site, access::status_codes::check),
    (CheckId::ACCESS_AGENT_TEXT, Scope::Site, access::agent_text::check),
    (CheckId::DATA_MARKUP_VALID, Scope::Page, data::markup_valid::check),
    (CheckId::DATA_PAGE_BASICS, Scope::Page, data::page_basics::check),
    (CheckId::TRUST_IDENTITY, Scope::Site, trust::identity::check),
    (CheckId::TRUST_CONTACT, Scope::Site, trust::contact::check),
    (CheckId::TRUST_LEGAL_PAGES, Scope::Site, trust::legal_pages::check),
    (CheckId::CONSISTENCY_CANONICAL, Scope::Page, consistency::canonical::check),
    (CheckId::CONSISTENCY_AGENT_PARITY, Scope::Site, consistency::agent_parity::check),
    (CheckId::ACTION_NAMED_CONTROLS, Scope::Page, action::named_controls::check),
    (CheckId::ACTION_NO_GATE, Scope::Page, action::no_gate::check),
    (CheckId::ACTION_AGENT_INTERFACE, Scope::Site, action::agent_interface::check),
    (CheckId::STORE_PRODUCT_MARKUP, Scope::Page, store::product_markup::check),
    (CheckId::STORE_OFFER, Scope::Page, store::offer::check),
    (CheckId::STORE_IDENTIFIERS, Scope::Page, store::identifiers::check),
    (CheckId::STORE_DETAILS, Scope::Page, store::details::check),
    (CheckId::STORE_VARIANTS, Scope::Page, store::variants::check),
    (CheckId::STORE_SHIPPING, Scope::Site, store::shipping::check),
    (CheckId::STORE_RETURNS, Scope::Site, store::returns::check),
    (CheckId::STORE_PRICE_MATCH, Scope::Page, store::price_match::check),
    (CheckId::STORE_AVAILABILITY_MATCH, Scope::Page, store::availability_match::check),
    (CheckId::STORE_FACTS_MATCH, Scope::Page, store::facts_match::check),
    (CheckId::STORE_ADD_TO_CART, Scope::Page, store::add_to_cart::check),
    (CheckId::STORE_CHECKOUT, Scope::Site, store::checkout::check),
    (CheckId::STORE_FIND_PRODUCTS, Scope::Site, store::find_products::check),
    (CheckId::HOTEL_LODGING_MARKUP, Scope::Site, hotel::lodging_markup::check),
    (CheckId::HOTEL_ROOMS, Scope::Site, hotel::rooms::check),
    (CheckId::HOTEL_RATES, Scope::Site, hotel::rates::check),
    (CheckId::HOTEL_CANCELLATION, Scope::Site, hotel::cancellation::check),
    (CheckId::HOTEL_STAY_RULES, Scope::Site, hotel::stay_rules::check),
    (CheckId::HOTEL_FACTS_MATCH, Scope::Site, hotel::facts_match::check),
    (CheckId::HOTEL_BOOKING, Scope::Site, hotel::booking::check),
    (CheckId::SERVICE_BUSINESS_MARKUP, Scope::Site, service::business_markup::check),
    (CheckId::SERVICE_OFFERINGS, Scope::Site, service::offerings::check),
    (CheckId::SERVICE_PRICING, Scope::Site, service::pricing::check),
    (CheckId::SERVICE_HOURS_AREA, Scope::Site, service::hours_area::check),
    (CheckId::SERVICE_TERMS, Scope::Site, service::terms::check),
    (CheckId::SERVICE_FACTS_MATCH, Scope::Site, service::facts_match::check),
    (CheckId::SERVICE_REQUEST_PATH, Scope::Site, service::request_path::check),
];
