//! `service.offerings`: what the business does.

use agentready_model::Reason;
use serde_json::json;

use crate::Role;
use crate::gather::site::{Site, Visit};
use crate::html::Element;
use crate::read::Page;
use crate::read::markup::{Item, Kind};
use crate::rules::Verdict;
use crate::rules::shared::{doubt, in_markup, in_text, json_ld, site_name};
use crate::words::lists::service::STOCK_HEADINGS;
use crate::words::{Folded, LinkTopic, LinkTopics};

const MIN_DESCRIPTION_BYTES: usize = 50;
const MAX_NAME_WORDS: usize = 12;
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
    if let Some(found) = in_markup(site, |item| offering(item).filter(|_| item.has("description"))) {
        return found.verdict(Reason::IN_MARKUP, "Services are named and described in markup.");
    }
    let names_only = || in_markup(site, offering).or_else(|| in_text(site, Role::Service, listed));
    let verdict = in_text(site, Role::Service, described)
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
    let needed = if visit.is(Role::Service) {
        1
    } else if visit.is(Role::Home) || visit.is(Role::Pricing) {
        2
    } else {
        return None;
    };
    let mut names = Vec::new();
    let mut heading = None;
    for block in page.full_blocks().filter(|block| block.element.region().is_content()) {
        if is_in_heading(block.element) {
            heading = is_name(block.text).then_some(block.text);
        } else if block.text.len() >= MIN_DESCRIPTION_BYTES {
            names.extend(heading.take());
        }
    }
    (names.len() >= needed).then(|| first_few(&names))
}

/// Short lines on a services page, or under a "Services" heading.
fn listed(visit: &Visit, page: &Page) -> Option<String> {
    let is_title = |text| LinkTopics::of_text(text).has(LinkTopic::Services);
    let blocks = page.full_blocks().filter(|block| block.element.region().is_content());
    let below = blocks.skip_while(|block| {
        !(visit.is(Role::Service) || (is_in_heading(block.element) && is_title(block.text)))
    });
    let names: Vec<_> = below.map(|block| block.text).filter(|text| is_name(text)).take(5).collect();
    (names.len() >= 2).then(|| first_few(&names))
}

fn is_in_heading(element: Element<'_>) -> bool {
    std::iter::once(element)
        .chain(element.ancestors().take(3))
        .any(|outer| matches!(outer.tag(), "h1" | "h2" | "h3" | "h4" | "dt"))
}

fn is_name(text: &str) -> bool {
    let folded = Folded::new(text);
    let topics = LinkTopics::of_text(text);
    let is_page_label = !topics.is_empty() && folded.word_count() <= 3;
    (1..=MAX_NAME_WORDS).contains(&folded.word_count())
        && !is_page_label
        && !text.ends_with('?')
        && !STOCK_HEADINGS.is_in(&folded)
}

fn first_few(names: &[&str]) -> String {
    names.iter().take(5).copied().collect::<Vec<_>>().join("; ")
}
