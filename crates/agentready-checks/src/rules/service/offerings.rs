//! `service.offerings`: what the business does.

use agentready_model::Reason;
use serde_json::json;

use crate::Role;
use crate::gather::site::{Site, Visit};
use crate::read::Page;
use crate::read::business::offerings::{described_services, listed_services, services_sentence};
use crate::read::markup::{Item, Kind};
use crate::read::text::service_prices;
use crate::rules::Verdict;
use crate::rules::shared::{Found, doubt, given_an_entry, in_markup, in_text, json_ld, site_name};
use crate::words::LinkTopic;

const OFFERED_TYPES: &[&str] = &[
    "SoftwareApplication",
    "WebApplication",
    "Course",
    "MedicalProcedure",
    "MedicalTherapy",
    "MenuItem",
    "TouristTrip",
];

pub(crate) fn check(site: &Site) -> Verdict {
    given_an_entry(site, Role::Service, LinkTopic::Services, judge(site))
}

fn judge(site: &Site) -> Verdict {
    if let Some(found) = in_markup(site, |item| offering(item).filter(|_| item.has("description"))) {
        return found.verdict(Reason::IN_MARKUP, "Services are named and described in markup.");
    }
    let names_only = || in_markup(site, offering).or_else(|| in_text(site, Role::Service, listed));
    let verdict = in_text(site, Role::Service, described)
        .or_else(|| on_pages_of_their_own(site))
        .map(|found| {
            found.worth(3).verdict(Reason::TEXT_ONLY, "Services are described in text, but not in markup.")
        })
        .or_else(|| doubt(site, &[LinkTopic::Services]))
        .or_else(|| {
            Some(names_only()?.worth(2).verdict(Reason::NAMES_ONLY, "Services are named, but not described."))
        })
        .unwrap_or_else(|| Verdict::fail(Reason::NOT_STATED, "No service is named outside the menus."));
    verdict.with_snippet(json_ld(json!({
        "@type": "Service",
        "name": "SERVICE NAME",
        "description": "WHAT THE CUSTOMER GETS",
        "provider": { "@type": "Organization", "name": site_name(site) },
    })))
}

fn offering(item: Item<'_>) -> Option<String> {
    let is_offered = item.is(Kind::Service)
        || item.is(Kind::Product)
        || OFFERED_TYPES.iter().any(|name| item.has_type(name))
        || item
            .referrers()
            .any(|(holder, property)| property == "makesOffer" || holder.has_type("OfferCatalog"));
    is_offered.then(|| item.text("name").or_else(|| item.text("serviceType")))?.map(str::to_owned)
}

/// Headings with a paragraph below. A home page's one headline over a slogan describes nothing yet.
fn described(visit: &Visit, page: &Page) -> Option<String> {
    let is_services_page = lists_services(visit, page);
    let needed = if is_services_page {
        1
    } else if visit.is(Role::Home) || visit.is(Role::Pricing) {
        2
    } else {
        return None;
    };
    let names = described_services(page, is_services_page);
    (names.len() >= needed).then(|| first_few(&names))
}

/// Whether it is the services page, or a price list under any name.
fn lists_services(visit: &Visit, page: &Page) -> bool {
    visit.is(Role::Service)
        || (visit.is(Role::Other) || visit.is(Role::Pricing)) && !service_prices(page.prose()).is_empty()
}

/// A menu may name each service, and have no entry for them all.
fn on_pages_of_their_own(site: &Site) -> Option<Found<'_>> {
    let unnamed = site.pages().filter(|(visit, _)| visit.is(Role::Other));
    let own = unnamed.filter_map(|(visit, page)| {
        Some((visit, page.heading().filter(|title| described_services(page, false).contains(title))?))
    });
    let (visits, names): (Vec<_>, Vec<_>) = own.unzip();
    (names.len() >= 2).then(|| Found::new(visits[0], first_few(&names)))
}

fn listed(visit: &Visit, page: &Page) -> Option<String> {
    let names = listed_services(page, lists_services(visit, page));
    let in_sentence = || {
        services_sentence(page)
            .filter(|_| [Role::Home, Role::Service, Role::About].iter().any(|&role| visit.is(role)))
    };
    (names.len() >= 2).then(|| first_few(&names)).or_else(|| in_sentence().map(str::to_owned))
}

fn first_few(names: &[&str]) -> String {
    names.iter().take(5).copied().collect::<Vec<_>>().join("; ")
}
