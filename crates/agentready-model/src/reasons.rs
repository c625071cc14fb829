//! The registry of reason codes. `agentready explain`, docs/checks.md and the schemas take their text from it.
//!
//! To add a reason, add one line to `reasons!`: its constant, its code, the checks that give it, and what it
//! means. Empty brackets say that any check may give it. After `=>` comes what to do when the reason leaves a
//! check not verifiable. Codes are part of the JSON, so none is ever renamed.

use std::borrow::Cow;

use crate::code::word_enum;
use crate::{CheckId, Reason};

struct Entry {
    code: &'static str,
    checks: &'static [CheckId],
    meaning: &'static str,
    advice: &'static [&'static str],
}

macro_rules! access {
    ($($variant:ident $code:literal $meaning:literal $(=> $advice:literal)?;)+) => {
        word_enum! {
            /// Whether a page could be read, or what came in its place. Each is also the [`Reason`] of the
            /// checks that needed the page.
            Access, "kind of access" {
                $(#[doc = $meaning] $variant = ($code, $meaning),)+
            }
        }

        const ACCESS: &[Entry] = &[$(Entry { code: $code, checks: &[], meaning: $meaning, advice: &[$($advice)?] }),+];
    };
}

macro_rules! reasons {
    ($($name:ident $code:literal [$($check:ident)*] $meaning:literal $(=> $advice:literal)?;)+) => {
        impl Reason {
            $(#[doc = $meaning] pub const $name: Self = Self(Cow::Borrowed($code));)+
        }

        const FINDINGS: &[Entry] =
            &[$(Entry { code: $code, checks: &[$(CheckId::$check),*], meaning: $meaning, advice: &[$($advice)?] }),+];
    };
}

fn entries() -> impl Iterator<Item = &'static Entry> {
    ACCESS.iter().chain(FINDINGS)
}

impl Reason {
    /// The reasons that are particular to a published check.
    pub fn of_check(id: impl AsRef<str>) -> impl Iterator<Item = Self> {
        let given = entries().filter(move |entry| entry.checks.iter().any(|check| check == id.as_ref()));
        given.map(|entry| Self::from_static(entry.code))
    }

    /// The reasons that any check may give, which say what kept it from seeing the site.
    pub fn general() -> impl Iterator<Item = Self> {
        let general = entries().filter(|entry| entry.checks.is_empty() && Access::Content != entry.code);
        general.map(|entry| Self::from_static(entry.code))
    }

    /// What the code means, unless it is a caller's own or a later release's.
    pub fn meaning(&self) -> Option<&'static str> {
        Some(self.entry()?.meaning)
    }

    /// What to do when this reason leaves a check not verifiable, where that is the same for every check.
    pub fn advice(&self) -> Option<&'static str> {
        self.entry()?.advice.first().copied()
    }

    fn entry(&self) -> Option<&'static Entry> {
        entries().find(|entry| self == entry.code)
    }
}

#[cfg(feature = "schemars")]
impl schemars::JsonSchema for Reason {
    fn schema_name() -> Cow<'static, str> {
        "Reason".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let known = entries()
            .map(|entry| schemars::json_schema!({ "const": entry.code, "description": entry.meaning }));
        let other = schemars::json_schema!({ "description": "A caller's own code, or a later release's." });
        schemars::json_schema!({ "type": "string", "anyOf": known.chain([other]).collect::<Vec<_>>() })
    }
}

impl From<Access> for Reason {
    fn from(access: Access) -> Self {
        Self::from_static(access.as_str())
    }
}

impl PartialEq<&str> for Access {
    fn eq(&self, word: &&str) -> bool {
        self.as_str() == *word
    }
}

access! {
    Content "content" "The page was read whole.";
    Truncated "truncated" "Only the start arrived, so nothing counts as absent from it.";
    Challenge "challenge" "A test for robots came in place of the content."
        => "Let declared bots read public pages in the firewall or CDN, then scan again.";
    Refusal "refusal" "The site refused the request."
        => "Let declared bots read public pages in the firewall or CDN, then scan again.";
    RateLimit "rate_limit" "The site asked for fewer requests."
        => "Scan again with a longer delay, or raise the site's rate limit for bots.";
    Gate "gate" "A login, password, consent or age page came in place of the content.";
    Placeholder "placeholder" "The site is not open yet, or is down for maintenance."
        => "Scan again when the site is open.";
    NotFound "not_found" "The site says that there is no such page.";
    CatchAll "catch_all" "The site answered as it does for a made-up address.";
    Error "error" "The site answered with an error."
        => "Check that the page opens, then scan again.";
    Redirect "redirect" "Its redirects did not end at a page.";
    Empty "empty" "The page is blank.";
    Pdf "pdf" "The response is a PDF.";
    NotHtml "not_html" "The response is not HTML.";
    OverLimit "over_limit" "The page is larger or deeper than the scan reads.";
    Unreadable "unreadable" "A saved page could not be loaded.";
    Dns "dns" "The host's name has no address."
        => "Check that the page opens, then scan again.";
    Connect "connect" "Nothing listens on the port."
        => "Check that the page opens, then scan again.";
    Certificate "certificate" "The certificate is not valid.";
    Timeout "timeout" "No answer came in time."
        => "Check that the page opens, then scan again.";
    Network "network" "The network or the protocol failed."
        => "Check that the page opens, then scan again.";
    Coding "coding" "The body is not in the content coding that its header names, or in one that was not asked for."
        => "Make the Content-Encoding header match the body.";
    PrivateAddress "private_address" "The address is private, and the user did not name it.";
    RobotsTxt "robots_txt" "robots.txt closes the page to the scanner."
        => "Allow the page in robots.txt, or scan your own site with robots.txt ignored.";
    NotFetched "not_fetched" "The page was not requested."
        => "Let the scan finish, or add the page to those that you give it.";
}

reasons! {
    IN_IMAGE "in_image" [] "A policy page has a picture and almost no text.";
    LINK_NOT_FOLLOWED "link_not_followed" [] "The answer may be behind a link that the scan did not follow.";
    NO_READABLE_OFFER "no_readable_offer" [STORE_PRODUCT_MARKUP HOTEL_ROOMS SERVICE_OFFERINGS]
        "No page of a product, room or service could be read, which eliminates the seller."
        => "Link these pages in the served HTML and see that they open for a declared bot, or name one to scan.";
    NO_RESULT "no_result" [] "The check was given no result.";
    OTHER_SECTOR "other_sector" [] "The check is for another kind of site.";
    NEEDS_SCRIPT "needs_script" [] "A script may add what the served HTML lacks.";
    NO_PAGES "no_pages" []
        "No page of the kind that the check reads was found." => "Name a product, room or service page for the scan to read.";
    NOT_A_PRODUCT_PAGE "not_a_product_page" [] "Nothing confirms that the page sells one product.";
    UNKNOWN_LANGUAGE "unknown_language" [] "The page is in a language that the word lists do not cover.";
    AGENTS_ALLOWED "agents_allowed" [ACCESS_ROBOTS_AGENTS] "robots.txt admits every search and user agent.";
    AGENTS_DISALLOWED "agents_disallowed" [ACCESS_ROBOTS_AGENTS]
        "robots.txt closes the site, or most offers, to a main agent.";
    CONTENT_SIGNAL_REFUSES "content_signal_refuses" [ACCESS_ROBOTS_AGENTS]
        "Content-Signal refuses use in search or in AI answers.";
    NO_ROBOTS_TXT "no_robots_txt" [ACCESS_ROBOTS_AGENTS] "There is no robots.txt, so every agent may read the site.";
    OTHER_AGENTS_DISALLOWED "other_agents_disallowed" [ACCESS_ROBOTS_AGENTS]
        "robots.txt admits the main agents but disallows others.";
    ROBOTS_IS_HTML "robots_is_html" [ACCESS_ROBOTS_AGENTS]
        "robots.txt is an HTML page, which agents read differently.";
    SOME_PAGES_DISALLOWED "some_pages_disallowed" [ACCESS_ROBOTS_AGENTS]
        "robots.txt closes some sampled pages to a main agent.";
    AGENT_NAME_REFUSED "agent_name_refused" [ACCESS_BOT_RESPONSE]
        "A request under an AI agent's name was turned away.";
    BOTS_REFUSED "bots_refused" [ACCESS_BOT_RESPONSE] "A declared bot is refused and a browser is served.";
    CONTENT_SERVED "content_served" [ACCESS_BOT_RESPONSE] "The scanner got the pages under its own name.";
    SOME_PAGES_REFUSED "some_pages_refused" [ACCESS_BOT_RESPONSE] "Some pages refused the scanner.";
    CONTENT_ELSEWHERE "content_elsewhere" [ACCESS_NO_JS_CONTENT] "The page only frames, links or forwards to another.";
    LITTLE_TEXT "little_text" [ACCESS_NO_JS_CONTENT] "The served text is little more than menus.";
    ONLY_IN_JSON "only_in_json" [ACCESS_NO_JS_CONTENT]
        "The main facts are in embedded JSON, but not in the served text.";
    ONLY_IN_MARKUP "only_in_markup" [ACCESS_NO_JS_CONTENT]
        "The main facts are in the markup, but not in the served text.";
    SERVED_TEXT "served_text" [ACCESS_NO_JS_CONTENT] "The content is in the served HTML.";
    HTTPS_ONLY "https_only" [ACCESS_HTTPS] "The site answers over HTTPS alone.";
    INVALID_CERTIFICATE "invalid_certificate" [ACCESS_HTTPS] "The TLS certificate is not valid.";
    LOCAL_ADDRESS "local_address" [ACCESS_HTTPS] "A local address says nothing about the live site's TLS.";
    NO_HTTPS "no_https" [ACCESS_HTTPS] "The site is served over plain HTTP only.";
    NO_REDIRECT "no_redirect" [ACCESS_HTTPS] "Plain HTTP does not redirect to HTTPS.";
    REDIRECTS_TO_HTTPS "redirects_to_https" [ACCESS_HTTPS] "TLS is valid, and plain HTTP redirects to it.";
    NO_SITEMAP "no_sitemap" [ACCESS_SITEMAP] "No sitemap that lists pages was found.";
    PAGES_OMITTED "pages_omitted" [ACCESS_SITEMAP] "The sitemap is empty or omits sampled pages.";
    SITEMAP_FOUND "sitemap_found" [ACCESS_SITEMAP] "A sitemap lists the site's pages.";
    SITEMAP_NOT_READ "sitemap_not_read" [ACCESS_SITEMAP] "The site names a sitemap that the scan did not read.";
    INDEXABLE "indexable" [ACCESS_INDEXABLE] "Nothing keeps the page out of search results.";
    NOARCHIVE "noarchive" [ACCESS_INDEXABLE] "The page tells Bing to leave it out of its AI answers.";
    NOINDEX "noindex" [ACCESS_INDEXABLE] "The page tells search engines not to list or quote it.";
    NOT_FOUND_STATUS "not_found_status" [ACCESS_STATUS_CODES] "A made-up path is answered as missing.";
    REDIRECTS_HOME "redirects_home" [ACCESS_STATUS_CODES] "A made-up path redirects to the home page.";
    SOFT_404 "soft_404" [ACCESS_STATUS_CODES] "A made-up path is answered as if it existed.";
    LLMS_TXT "llms_txt" [ACCESS_AGENT_TEXT] "The site has an llms.txt with links.";
    LLMS_TXT_WITHOUT_LINKS "llms_txt_without_links" [ACCESS_AGENT_TEXT] "The llms.txt links to no page.";
    MARKDOWN "markdown" [ACCESS_AGENT_TEXT] "The site serves a page as Markdown.";
    NO_AGENT_TEXT "no_agent_text" [ACCESS_AGENT_TEXT] "There is neither an llms.txt nor a Markdown variant.";
    INVALID_JSON "invalid_json" [DATA_MARKUP_VALID] "A block of structured data does not parse, or is an unfilled snippet.";
    REPAIRED "repaired" [DATA_MARKUP_VALID] "A block of structured data parses only after repair.";
    VALID "valid" [DATA_MARKUP_VALID] "All structured data parses.";
    BASICS_MISSING "basics_missing" [DATA_PAGE_BASICS] "A title, main heading, language or description is missing.";
    CONTACT_READABLE "contact_readable" [TRUST_CONTACT] "A phone number or an email address can be read.";
    EMAIL_NEEDS_SCRIPT "email_needs_script" [TRUST_CONTACT] "The email address is scrambled until a script runs.";
    FORM_ONLY "form_only" [TRUST_CONTACT] "There is a contact form, but no phone number or email address.";
    ABSENT "absent" [CONSISTENCY_CANONICAL] "The page names no canonical address.";
    CANONICAL "canonical" [CONSISTENCY_CANONICAL] "The page names one canonical address.";
    CONFLICTING "conflicting" [CONSISTENCY_CANONICAL] "The page names several canonical addresses.";
    POINTS_ELSEWHERE "points_elsewhere" [CONSISTENCY_CANONICAL] "The canonical address may be another item's.";
    POINTS_HOME "points_home" [CONSISTENCY_CANONICAL] "The canonical address of an inner page is the home page.";
    NO_FACTS "no_facts" [CONSISTENCY_AGENT_PARITY] "The two answers have no fact to compare.";
    OTHER_VERSION "other_version" [CONSISTENCY_AGENT_PARITY]
        "The browser got another language or currency than the scanner.";
    NAMED "named" [ACTION_NAMED_CONTROLS] "The controls of the key forms have names.";
    NO_FORMS "no_forms" [ACTION_NAMED_CONTROLS] "The page has no form to search, buy, book or get in touch.";
    UNNAMED_CONTROLS "unnamed_controls" [ACTION_NAMED_CONTROLS] "Some controls of the key forms have no name.";
    CAPTCHA "captcha" [ACTION_NO_GATE] "A CAPTCHA guards the form that an agent needs.";
    OPEN "open" [ACTION_NO_GATE] "No gate stands before the content.";
    CATALOG_ONLY "catalog_only" [ACTION_AGENT_INTERFACE] "There is a catalog, but no profile or card.";
    INCOMPLETE_DOCUMENT "incomplete_document" [ACTION_AGENT_INTERFACE]
        "A declaration for agents lacks a required member.";
    NO_INTERFACE "no_interface" [ACTION_AGENT_INTERFACE] "The site declares no protocol or tool for agents.";
    PROTOCOL_DECLARED "protocol_declared" [ACTION_AGENT_INTERFACE] "The site publishes a valid profile or card.";
    SCRIPT_HINT "script_hint" [ACTION_AGENT_INTERFACE] "A script seems to register a WebMCP tool.";
    WEBMCP_FORM "webmcp_form" [ACTION_AGENT_INTERFACE] "A form is declared as a WebMCP tool.";
    NO_PRODUCT_MARKUP "no_product_markup" [STORE_PRODUCT_MARKUP]
        "The page sells a product and has no Product markup for it.";
    NOT_TYPED_PRODUCT "not_typed_product" [STORE_PRODUCT_MARKUP]
        "The item on offer is marked up, but not as a Product.";
    OPEN_GRAPH_ONLY "open_graph_only" [STORE_PRODUCT_MARKUP] "Only Open Graph tags describe the product.";
    PRODUCT_MARKED_UP "product_marked_up" [STORE_PRODUCT_MARKUP] "The main product is marked up.";
    PRODUCT_UNNAMED "product_unnamed" [STORE_PRODUCT_MARKUP] "The Product markup has no name.";
    NO_OFFER "no_offer" [STORE_OFFER] "The product's markup has no offer.";
    OFFER_COMPLETE "offer_complete" [STORE_OFFER]
        "The offer has a price, a currency, an availability and an identity.";
    OFFER_INCOMPLETE "offer_incomplete" [STORE_OFFER]
        "The offer lacks a price, a currency, an availability or an identity.";
    PRICE_EXPIRED "price_expired" [STORE_OFFER] "The offer's price is past its last valid day.";
    BRAND_AND_MPN "brand_and_mpn" [STORE_IDENTIFIERS] "The product has a brand and an mpn.";
    BRAND_AND_SKU "brand_and_sku" [STORE_IDENTIFIERS] "The product has a brand and a sku, but no GTIN or mpn.";
    GTIN "gtin" [STORE_IDENTIFIERS] "The product has a valid GTIN.";
    NO_IDENTIFIERS "no_identifiers" [STORE_IDENTIFIERS] "The product has no GTIN, mpn, sku or brand.";
    ONE_IDENTIFIER "one_identifier" [STORE_IDENTIFIERS] "The product has only a brand, or only a code.";
    DESCRIBED "described" [STORE_DETAILS] "The markup has an image, a description and an attribute or category.";
    DETAILS_MISSING "details_missing" [STORE_DETAILS] "The markup lacks an image, a description or an attribute.";
    NO_VARIANTS "no_variants" [STORE_VARIANTS] "No sampled product has variants.";
    VARIANTS_COMPLETE "variants_complete" [STORE_VARIANTS]
        "Each variant has an id, a price, an availability and its own URL.";
    VARIANTS_INCOMPLETE "variants_incomplete" [STORE_VARIANTS]
        "A variant lacks an id, a price, an availability or its own URL.";
    VARIANTS_NOT_MARKED_UP "variants_not_marked_up" [STORE_VARIANTS]
        "The page offers variants that its markup does not list.";
    DIGITAL_GOODS "digital_goods" [STORE_SHIPPING] "The sampled products are digital, so nothing is shipped.";
    PICKUP_ONLY "pickup_only" [STORE_SHIPPING] "Orders are collected, so nothing is shipped.";
    MARKUP_INCOMPLETE "markup_incomplete" [STORE_RETURNS]
        "The return policy's markup lacks its country, category or days.";
    NET_AND_GROSS "net_and_gross" [STORE_PRICE_MATCH] "One price is without tax, and the other may be with it.";
    NO_VISIBLE_PRICE "no_visible_price" [STORE_PRICE_MATCH] "No price was found in the page's text.";
    CURRENCY_DIFFERS "currency_differs" [STORE_PRICE_MATCH] "The markup gives the page's amount in another currency.";
    NET_PRICE "net_price" [STORE_PRICE_MATCH] "The markup gives the price without tax, and the page charges tax.";
    QUANTITY_PRICE "quantity_price" [STORE_PRICE_MATCH] "The markup gives the price for a larger quantity.";
    RANGE_DIFFERS "range_differs" [STORE_PRICE_MATCH] "The markup's range of prices has other ends than the page's.";
    OTHER_CURRENCY "other_currency" [STORE_PRICE_MATCH] "The page shows another currency than its markup.";
    PACK_PRICE "pack_price" [STORE_PRICE_MATCH] "The page prices one item, and the markup may price the pack.";
    PRICE_DIFFERS "price_differs" [STORE_PRICE_MATCH] "The markup's price is not the one on the page.";
    PRICE_MATCHES "price_matches" [STORE_PRICE_MATCH] "The markup's price is the one on the page.";
    PRICE_UNCLEAR "price_unclear" [STORE_PRICE_MATCH] "The page's main price could not be told for sure.";
    ROUNDED_PRICE "rounded_price" [STORE_PRICE_MATCH] "The page may have rounded the markup's price.";
    SEVERAL_PRICES "several_prices" [STORE_PRICE_MATCH]
        "The page shows several prices, and the markup gives one of them.";
    STARTING_PRICE "starting_price" [STORE_PRICE_MATCH]
        "The page shows a starting price, and the markup may give a dearer variant's.";
    STRUCK_PRICE "struck_price" [STORE_PRICE_MATCH] "The markup gives a former price, not the selling price.";
    AVAILABILITY_DIFFERS "availability_differs" [STORE_AVAILABILITY_MATCH]
        "The markup and the page disagree on stock.";
    AVAILABILITY_MATCHES "availability_matches" [STORE_AVAILABILITY_MATCH] "The markup and the page agree on stock.";
    STOCK_UNCLEAR "stock_unclear" [STORE_AVAILABILITY_MATCH]
        "The page does not show for sure whether the product can be bought.";
    WAITING_DIFFERS "waiting_differs" [STORE_AVAILABILITY_MATCH]
        "One of markup and page says that the product is on hand, and the other that a buyer has to wait.";
    FACTS_MATCH "facts_match" [STORE_FACTS_MATCH] "The product's facts that are stated twice agree.";
    NOTHING_COMPARABLE "nothing_comparable" [STORE_FACTS_MATCH]
        "No fact of the product is stated both in the markup and on the page.";
    CART_FORM "cart_form" [STORE_ADD_TO_CART] "A form adds the product to the cart.";
    CART_URL "cart_url" [STORE_ADD_TO_CART] "An address adds the product to the cart.";
    NO_CART_CONTROL "no_cart_control" [STORE_ADD_TO_CART] "No form, link or button adds the product to the cart.";
    SCRIPT_ONLY "script_only" [STORE_ADD_TO_CART] "Adding to the cart needs a script.";
    SOLD_OUT "sold_out" [STORE_ADD_TO_CART] "The product is sold out, so it need not offer a way to buy.";
    BROKEN_CART_LINK "broken_cart_link" [STORE_CHECKOUT] "The cart link leads to a missing page or a server error.";
    CHECKOUT_PROTOCOL "checkout_protocol" [STORE_CHECKOUT] "A protocol profile declares a checkout.";
    GUEST_CHECKOUT "guest_checkout" [STORE_CHECKOUT] "The cart offers checkout as a guest.";
    LOGIN_REQUIRED "login_required" [STORE_CHECKOUT] "Checking out needs an account.";
    NEEDS_FILLED_CART "needs_filled_cart" [STORE_CHECKOUT] "An empty cart does not show how checkout works.";
    NO_CART_LINK "no_cart_link" [STORE_CHECKOUT] "No link to a cart page was found.";
    LINKS_AND_SEARCH "links_and_search" [STORE_FIND_PRODUCTS] "Products can be reached by links and by search.";
    NO_LISTING_READ "no_listing_read" [STORE_FIND_PRODUCTS] "No category page was read.";
    NO_PRODUCT_LINKS "no_product_links" [STORE_FIND_PRODUCTS]
        "There is a search, but the served HTML links to no product.";
    NO_SEARCH "no_search" [STORE_FIND_PRODUCTS]
        "Products are linked, but there is no GET search, feed or catalogue API.";
    NO_WAY_TO_PRODUCTS "no_way_to_products" [STORE_FIND_PRODUCTS]
        "The served HTML neither links to a product nor offers a search.";
    CHAIN "chain" [HOTEL_LODGING_MARKUP] "The site is a chain's, and no page of one property was read.";
    NOT_LODGING_TYPE "not_lodging_type" [HOTEL_LODGING_MARKUP] "The markup is a local business's, not a lodging's.";
    BARE_PRICE "bare_price" [HOTEL_RATES] "A price is only a range, or does not say what it buys.";
    NEEDS_DATES "needs_dates" [HOTEL_RATES] "Rates are shown only after dates are chosen.";
    RATE_STATED "rate_stated" [HOTEL_RATES] "A rate is given with its currency and its unit.";
    LEFT_TO_BOOKING_ENGINE "left_to_booking_engine" [HOTEL_CANCELLATION]
        "The terms come with each rate, in the booking engine.";
    VAGUE "vague" [HOTEL_CANCELLATION] "The policies give no deadline or fee for cancelling.";
    DATE_FORM "date_form" [HOTEL_BOOKING] "A form with labelled date fields starts a booking.";
    ENGINE_LINK "engine_link" [HOTEL_BOOKING] "A link leads to a booking engine.";
    NO_WAY_TO_BOOK "no_way_to_book" [HOTEL_BOOKING]
        "There is no booking form, booking link, phone number or email address.";
    BOOKING_PROTOCOL "booking_protocol" [HOTEL_BOOKING] "A protocol profile declares a booking.";
    RESERVE_ACTION "reserve_action" [HOTEL_BOOKING] "The markup says where to book.";
    WIDGET_ONLY "widget_only" [HOTEL_BOOKING] "Booking needs a script, or date fields that have no labels.";
    NAMES_ONLY "names_only" [SERVICE_OFFERINGS] "Services are named, but not described.";
    PRICE_STATED "price_stated" [SERVICE_PRICING] "A price is given with its currency.";
    QUOTE_ONLY "quote_only" [SERVICE_PRICING] "There are no prices, but a quote can be asked for.";
    GENERIC_TERMS "generic_terms" [SERVICE_TERMS] "The terms give no deadline, fee or notice period.";
    LEFT_TO_BOOKING_SITE "left_to_booking_site" [SERVICE_TERMS] "The terms may be on the booking site.";
    EMBED_ONLY "embed_only" [SERVICE_REQUEST_PATH] "The form needs a script, or its fields have no labels.";
    LABELLED_FORM "labelled_form" [SERVICE_REQUEST_PATH] "A form with labelled fields takes a request.";
    NO_WAY_TO_ASK "no_way_to_ask" [SERVICE_REQUEST_PATH] "There is no form, scheduler, phone number or email address.";
    SCHEDULER_LINK "scheduler_link" [SERVICE_REQUEST_PATH] "A link leads to a scheduler.";
    SELF_SERVICE "self_service" [SERVICE_REQUEST_PATH] "Customers sign up by themselves, which a scan does not try.";
    COMPLETE "complete" [DATA_PAGE_BASICS TRUST_IDENTITY TRUST_LEGAL_PAGES STORE_SHIPPING HOTEL_LODGING_MARKUP HOTEL_ROOMS HOTEL_STAY_RULES SERVICE_BUSINESS_MARKUP SERVICE_HOURS_AREA]
        "Everything that the check asks for is there.";
    CONTACT_ONLY "contact_only" [HOTEL_BOOKING SERVICE_REQUEST_PATH]
        "A booking or a request needs a call, an email or an enquiry.";
    EMPTY_SHELL "empty_shell" [ACCESS_NO_JS_CONTENT STORE_ADD_TO_CART] "The page is empty until its scripts run.";
    FACTS_AGREE "facts_agree" [CONSISTENCY_AGENT_PARITY HOTEL_FACTS_MATCH SERVICE_FACTS_MATCH]
        "The facts that were compared agree.";
    FACTS_DIFFER "facts_differ" [CONSISTENCY_AGENT_PARITY STORE_FACTS_MATCH HOTEL_FACTS_MATCH SERVICE_FACTS_MATCH]
        "A fact is stated in two ways.";
    IN_MARKUP "in_markup" [STORE_RETURNS SERVICE_OFFERINGS] "The markup states what the check asks for.";
    INCOMPLETE "incomplete" [TRUST_IDENTITY TRUST_LEGAL_PAGES STORE_SHIPPING HOTEL_LODGING_MARKUP HOTEL_ROOMS HOTEL_STAY_RULES SERVICE_BUSINESS_MARKUP SERVICE_HOURS_AREA]
        "Some of what the check asks for is missing.";
    MAIN_PRODUCT_UNCLEAR "main_product_unclear" [STORE_PRODUCT_MARKUP STORE_OFFER STORE_IDENTIFIERS STORE_DETAILS STORE_PRICE_MATCH]
        "No marked-up product can be told to be the page's own.";
    MARKUP_OVER_LIMIT "markup_over_limit" [STORE_PRODUCT_MARKUP STORE_OFFER STORE_IDENTIFIERS STORE_DETAILS STORE_PRICE_MATCH]
        "Part of the markup is too large or too deep to read.";
    NO_MARKUP "no_markup" [DATA_MARKUP_VALID STORE_OFFER STORE_IDENTIFIERS STORE_DETAILS STORE_PRICE_MATCH STORE_AVAILABILITY_MATCH STORE_FACTS_MATCH HOTEL_LODGING_MARKUP SERVICE_BUSINESS_MARKUP]
        "The markup that the check reads is not there.";
    NOT_STATED "not_stated" [TRUST_IDENTITY TRUST_CONTACT STORE_SHIPPING STORE_RETURNS HOTEL_LODGING_MARKUP HOTEL_ROOMS HOTEL_RATES HOTEL_CANCELLATION HOTEL_STAY_RULES SERVICE_BUSINESS_MARKUP SERVICE_OFFERINGS SERVICE_PRICING SERVICE_HOURS_AREA SERVICE_TERMS]
        "The pages were read, and none states or links what the check asks for.";
    NOTHING_TO_COMPARE "nothing_to_compare" [HOTEL_FACTS_MATCH SERVICE_FACTS_MATCH]
        "No fact of the business is stated both in markup and in text.";
    PAGE_ONLY "page_only" [STORE_SHIPPING STORE_RETURNS] "There is a policy, but its terms could not be read in it.";
    PRICE_NOTATION "price_notation" [STORE_OFFER STORE_PRICE_MATCH]
        "The markup's price is not written as schema.org asks.";
    RANGE_ONLY "range_only" [STORE_VARIANTS SERVICE_PRICING] "Prices are given only as a range.";
    TERMS_STATED "terms_stated" [HOTEL_CANCELLATION SERVICE_TERMS]
        "The terms give a deadline, a fee or a notice period.";
    TEXT_ONLY "text_only" [TRUST_IDENTITY STORE_SHIPPING STORE_RETURNS HOTEL_ROOMS SERVICE_OFFERINGS SERVICE_HOURS_AREA]
        "What the check asks for is in text, but not in markup.";
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::{Model, Sector};

    #[test]
    fn no_code_is_registered_twice_and_every_check_has_reasons() {
        assert_eq!(entries().map(|entry| entry.code).collect::<BTreeSet<_>>().len(), entries().count());
        for check in Model::v1(Sector::Store).checks() {
            assert!(Reason::of_check(check.id()).count() >= 2, "{}", check.id());
        }
    }
}
