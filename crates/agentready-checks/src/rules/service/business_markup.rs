//! `service.business_markup`: the business, in markup.

use agentready_model::Reason;
use serde_json::json;

use crate::gather::site::{Site, Visit};
use crate::read::business::{has_address, states};
use crate::read::markup::Item;
use crate::rules::Verdict;
use crate::rules::shared::{Found, Parts, business_snippet, main_seller, markup_doubt};

/// Judges the fullest organisation of any kind, since an online firm is no `LocalBusiness`.
pub(crate) fn check(site: &Site) -> Verdict {
    let verdict = match main_seller(site, |visit, item| parts(visit, item).credit()) {
        Some((visit, item)) => parts(visit, item).verdict("Business markup"),
        None => markup_doubt(site)
            .unwrap_or_else(|| Verdict::fail(Reason::NO_MARKUP, "No page has markup for the business.")),
    };
    let description =
        site.home().and_then(|home| home.page()?.meta("description")).unwrap_or("WHAT THE BUSINESS DOES");
    verdict.with_snippet(business_snippet(site, "LocalBusiness", json!({ "description": description })))
}

fn parts<'s>(visit: &'s Visit, business: Item<'_>) -> Parts<'s> {
    let found = |detail: Option<String>| detail.map(|detail| Found::new(visit, detail));
    let area = || {
        states(business, &["areaServed", "serviceArea"])
            .or_else(|| states(business.item("contactPoint")?, &["areaServed"]))
    };
    Parts::default()
        .with("name", found(states(business, &["name", "legalName"])))
        .with("description", found(states(business, &["description"])))
        .with("address or area", found(has_address(business).or_else(area)))
        .with("contact", found(states(business, &["telephone", "email", "contactPoint"])))
        .with("url", found(states(business, &["url"])))
}
