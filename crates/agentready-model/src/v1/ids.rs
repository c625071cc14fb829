//! The ids of the published checks as constants, so that a misspelt one does not compile.

use std::borrow::Cow;

use crate::CheckId;

macro_rules! ids {
    ($($name:ident = $id:literal,)+) => {
        impl CheckId {
            $(#[doc = concat!("`", $id, "`")] pub const $name: Self = Self(Cow::Borrowed($id));)+
        }
    };
}

ids! {
    ACCESS_ROBOTS_AGENTS = "access.robots_agents",
    ACCESS_BOT_RESPONSE = "access.bot_response",
    ACCESS_NO_JS_CONTENT = "access.no_js_content",
    ACCESS_HTTPS = "access.https",
    ACCESS_SITEMAP = "access.sitemap",
    ACCESS_INDEXABLE = "access.indexable",
    ACCESS_STATUS_CODES = "access.status_codes",
    ACCESS_AGENT_TEXT = "access.agent_text",
    DATA_MARKUP_VALID = "data.markup_valid",
    DATA_PAGE_BASICS = "data.page_basics",
    TRUST_IDENTITY = "trust.identity",
    TRUST_CONTACT = "trust.contact",
    TRUST_LEGAL_PAGES = "trust.legal_pages",
    CONSISTENCY_CANONICAL = "consistency.canonical",
    CONSISTENCY_AGENT_PARITY = "consistency.agent_parity",
    ACTION_NAMED_CONTROLS = "action.named_controls",
    ACTION_NO_GATE = "action.no_gate",
    ACTION_AGENT_INTERFACE = "action.agent_interface",
    STORE_PRODUCT_MARKUP = "store.product_markup",
    STORE_OFFER = "store.offer",
    STORE_IDENTIFIERS = "store.identifiers",
    STORE_DETAILS = "store.details",
    STORE_VARIANTS = "store.variants",
    STORE_SHIPPING = "store.shipping",
    STORE_RETURNS = "store.returns",
    STORE_PRICE_MATCH = "store.price_match",
    STORE_AVAILABILITY_MATCH = "store.availability_match",
    STORE_FACTS_MATCH = "store.facts_match",
    STORE_ADD_TO_CART = "store.add_to_cart",
    STORE_CHECKOUT = "store.checkout",
    STORE_FIND_PRODUCTS = "store.find_products",
    HOTEL_LODGING_MARKUP = "hotel.lodging_markup",
    HOTEL_ROOMS = "hotel.rooms",
    HOTEL_RATES = "hotel.rates",
    HOTEL_CANCELLATION = "hotel.cancellation",
    HOTEL_STAY_RULES = "hotel.stay_rules",
    HOTEL_FACTS_MATCH = "hotel.facts_match",
    HOTEL_BOOKING = "hotel.booking",
    SERVICE_BUSINESS_MARKUP = "service.business_markup",
    SERVICE_OFFERINGS = "service.offerings",
    SERVICE_PRICING = "service.pricing",
    SERVICE_HOURS_AREA = "service.hours_area",
    SERVICE_TERMS = "service.terms",
    SERVICE_FACTS_MATCH = "service.facts_match",
    SERVICE_REQUEST_PATH = "service.request_path",
}
