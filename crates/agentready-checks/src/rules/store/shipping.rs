//! `store.shipping`: what delivery costs, how long it takes and where it goes.

use agentready_model::Reason;
use serde_json::json;

use crate::Role;
use crate::gather::site::Site;
use crate::read::Page;
use crate::read::business::{has_figure, states};
use crate::read::cart::is_download;
use crate::read::markup::{Item, local_name};
use crate::read::text::{Prose, Setting, ShippingFact, shipping_fact, sole_charge, sole_days};
use crate::rules::shared::{
    Found, Parts, dangling_reference, doubt, empty_policy, in_markup, in_text, json_ld, loose_end,
    policy_doubt, policy_page, policy_section, policy_sections, site_name,
};
use crate::rules::{Verdict, share};
use crate::words::LinkTopic;
use crate::words::lists::commerce::PICKUP_ONLY;

pub(crate) fn check(site: &Site) -> Verdict {
    let find = |fact, marked: fn(Item<'_>) -> Option<String>| {
        in_markup(site, |item| marked(item).filter(|_| !is_exclusion(item))).or_else(|| {
            let found = in_text(site, Role::Shipping, |visit, page| {
                let read = |prose: &Prose, setting| Some(shipping_fact(prose, fact, setting)?.text.clone());
                let as_policy =
                    visit.is(Role::Shipping).then(|| read(page.policy_prose(), Setting::Policy)).flatten();
                as_policy
                    .or_else(|| {
                        read(
                            page.prose(),
                            if visit.is(Role::Faq) { Setting::Help } else { Setting::Elsewhere },
                        )
                    })
                    .or_else(|| {
                        let mut sections = policy_sections(visit, page, LinkTopic::Shipping);
                        sections.find_map(|section| read(&page.prose_of(section), Setting::Policy))
                    })
            });
            Some(found?.worth(3))
        })
    };
    let (cost, time) = (find(ShippingFact::Cost, marked_cost), find(ShippingFact::Time, marked_time));
    let snippet = snippet(site, cost.as_ref(), time.as_ref());
    let parts = Parts::default()
        .with("cost", cost)
        .with("delivery time", time)
        .with("destination", find(ShippingFact::Destination, marked_destination));
    if !parts.lacks_any() {
        return parts.verdict("Shipping").with_snippet(snippet);
    }
    if sells_only_downloads(site) {
        return Verdict::unverifiable(
            Reason::DIGITAL_GOODS,
            "The sampled products are digital, so nothing is shipped.",
        );
    }
    let pickup = in_text(site, Role::Shipping, |_, page| Some(page.prose().find(&PICKUP_ONLY)?.text.clone()));
    if let Some(found) = pickup.filter(|_| parts.is_empty()) {
        let verdict =
            Verdict::unverifiable(Reason::PICKUP_ONLY, "Orders are collected, so nothing is shipped.");
        return verdict.seen_on(found.visit, found.detail);
    }
    let policy = policy_page(site, Role::Shipping, LinkTopic::Shipping);
    let section = policy_section(site, LinkTopic::Shipping);
    if policy.is_none()
        && section.is_none()
        && parts.is_empty()
        && let Some(verdict) = empty_policy(site, Role::Shipping, LinkTopic::Shipping)
    {
        return verdict.with_snippet(snippet);
    }
    let unsure = match (&policy, parts.is_empty()) {
        (Some(policy), _) => policy_doubt(site, policy),
        (None, false) => doubt(site, &[LinkTopic::Shipping]),
        (None, true) => doubt(
            site,
            &[LinkTopic::Shipping, LinkTopic::Faq, LinkTopic::Terms, LinkTopic::Returns, LinkTopic::Contact],
        )
        .or_else(|| dangling_reference(site, &["shippingDetails", "hasShippingService"]))
        .or_else(|| loose_end(site, &[LinkTopic::Faq, LinkTopic::Terms, LinkTopic::Contact])),
    };
    let verdict = unsure.unwrap_or_else(|| match policy.or(section) {
        Some(page) if parts.is_empty() => Verdict::graded(
            share(1, 4),
            Reason::PAGE_ONLY,
            "There is a shipping policy, but no cost, time or destination was read in it.",
        )
        .seen_on(page.visit, page.detail),
        _ => parts.verdict("Shipping"),
    });
    verdict.with_snippet(snippet)
}

fn marked_cost(item: Item<'_>) -> Option<String> {
    if item.has_type("DeliveryChargeSpecification") {
        return states(item, &["price"]);
    }
    states(item, &["shippingRate"]).filter(|_| has_figure(item, "shippingRate"))
}

/// Conditions with `doesNotShip` say where parcels do not go.
fn is_exclusion(item: Item<'_>) -> bool {
    item.text("doesNotShip").is_some_and(|value| local_name(value).eq_ignore_ascii_case("true"))
}

/// The marked-up time in transit. A handling time alone does not say when the parcel arrives.
fn marked_time(item: Item<'_>) -> Option<String> {
    ["transitTime", "deliveryLeadTime"]
        .iter()
        .filter(|name| has_figure(item, name))
        .find_map(|name| states(item, &[name]))
}

fn marked_destination(item: Item<'_>) -> Option<String> {
    if item.has_type("DeliveryChargeSpecification") {
        return states(item, &["eligibleRegion", "areaServed"]);
    }
    let is_worldwide = item.has_type("ShippingConditions")
        && !item.has("shippingDestination")
        && marked_cost(item).or_else(|| marked_time(item)).is_some();
    states(item, &["shippingDestination"])
        .or_else(|| is_worldwide.then(|| "worldwide, as no destination is named".to_owned()))
}

fn sells_only_downloads(site: &Site) -> bool {
    let mut products = site.pages().filter(|(visit, _)| visit.is(Role::Product)).peekable();
    products.peek().is_some() && products.all(|(_, page)| is_download(page))
}

fn snippet(site: &Site, cost: Option<&Found<'_>>, time: Option<&Found<'_>>) -> String {
    let statement = |found: &Found<'_>| {
        Prose::in_languages(
            found.visit.page().map(Page::languages).unwrap_or_default(),
            [found.detail.as_str()],
        )
    };
    let charge = cost.and_then(|found| sole_charge(&statement(found)));
    let currency = charge.as_ref().and_then(|charge| charge.currency?.code()).unwrap_or("CURRENCY CODE");
    let charge = charge.map_or_else(|| "COST".to_owned(), |charge| charge.amount.to_string());
    let most =
        time.and_then(|found| sole_days(&statement(found))).map_or(json!("MOST DAYS"), |days| json!(days));
    let days = json!({ "@type": "QuantitativeValue", "minValue": "FEWEST DAYS", "maxValue": most, "unitCode": "DAY" });
    json_ld(json!({
        "@type": "OnlineStore",
        "name": site_name(site),
        "hasShippingService": {
            "@type": "ShippingService",
            "shippingConditions": {
                "@type": "ShippingConditions",
                "shippingDestination": { "@type": "DefinedRegion", "addressCountry": "COUNTRY CODE" },
                "shippingRate": { "@type": "MonetaryAmount", "value": charge, "currency": currency },
                "transitTime": { "@type": "ServicePeriod", "duration": days },
            },
        },
    }))
}
