//! Facts that both the hotel and the service checks look for.

use super::{Found, in_text, links_to};
use crate::Role;
use crate::gather::site::{Site, Visit};
use crate::read::Page;
use crate::read::business::{Section, states};
use crate::read::markup::Item;
use crate::read::text::{Cancellation, cancellation, deadline_or_share};
use crate::words::lists::commerce::NOT_OUTBOUND;
use crate::words::lists::lodging::CANCELLATION;
use crate::words::{LinkTopic, LinkTopics};

/// The firmest cancellation terms on any page but the privacy policy.
pub(crate) fn cancellation_terms(site: &Site) -> Option<(Cancellation, Found<'_>)> {
    let pages = site.pages().filter(|(visit, _)| visit.roles != [Role::Privacy]);
    let stated = pages.filter_map(|(visit, page)| {
        let stated = cancellation(page.prose()).map(|(terms, sentence)| (terms, sentence.text.clone()));
        let in_table = || Some((Cancellation::Firm, under_cancellation(page)?));
        let (terms, text) = match stated {
            Some((Cancellation::Firm, _)) => stated,
            _ => in_table().or(stated),
        }?;
        Some((terms, Found::new(visit, text)))
    });
    stated.min_by_key(|(terms, found)| (std::cmp::Reverse(*terms), !found.visit.is(Role::Cancellation)))
}

/// Under a heading about cancelling, a table's cell needs no word for it.
fn under_cancellation(page: &Page) -> Option<String> {
    let sections = page.sections_about(LinkTopic::Cancellation);
    let mut own = sections.filter(|section| CANCELLATION.is_in(&page.languages().fold(section.title())));
    own.find_map(|section| Some(deadline_or_share(&page.prose_of(section))?.text.clone()))
}

/// A link that says "Book" and leaves the host: a booking system that no table lists.
pub(crate) fn booking_elsewhere(site: &Site) -> Option<Found<'_>> {
    let host = |url: &Option<url::Url>| Some(url.as_ref()?.host_str()?.trim_start_matches("www.").to_owned());
    let (visit, link) = links_to(site, LinkTopic::Booking).find(|(visit, link)| {
        let leaves = host(&link.url).zip(host(&visit.url)).is_some_and(|(to, from)| to != from);
        leaves && LinkTopics::of_text(&link.text).has(LinkTopic::Booking)
    })?;
    Some(Found::new(visit, link.describe()))
}

/// A `priceRange` with figures, unlike "$$".
pub(crate) fn price_range(item: Item<'_>) -> Option<String> {
    states(item, &["priceRange"]).filter(|range| range.contains(|c: char| c.is_ascii_digit()))
}

/// A heading about `topic` on a page that is about something else, as in the terms or on a product's tab.
pub(crate) fn policy_section(site: &Site, topic: LinkTopic) -> Option<Found<'_>> {
    in_text(site, Role::Terms, |visit, page| {
        Some(format!("the section \"{}\"", policy_sections(visit, page, topic).next()?.title()))
    })
}

/// The sections of one page that are about `topic`. On a returns page, "Shipping" may head the way back.
pub(crate) fn policy_sections<'p>(
    visit: &Visit,
    page: &'p Page,
    topic: LinkTopic,
) -> impl Iterator<Item = Section<'p>> {
    let may_be_way_back = topic == LinkTopic::Shipping && visit.is(Role::Returns);
    page.sections_about(topic).filter(move |section| {
        let mut opening = std::iter::once(section.title()).chain(section.parts().next());
        !(may_be_way_back && opening.any(|text| NOT_OUTBOUND.is_in(&page.languages().fold(text))))
    })
}
