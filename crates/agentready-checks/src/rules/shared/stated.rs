//! Facts that both the hotel and the service checks look for.

use super::{Found, in_text, links_to};
use crate::Role;
use crate::gather::site::Site;
use crate::read::business::states;
use crate::read::markup::Item;
use crate::read::text::{Cancellation, cancellation};
use crate::words::lists::commerce::NOT_OUTBOUND;
use crate::words::{LinkTopic, LinkTopics};

/// The firmest cancellation terms on any page but the privacy policy.
pub(crate) fn cancellation_terms(site: &Site) -> Option<(Cancellation, Found<'_>)> {
    let pages = site.pages().filter(|(visit, _)| visit.roles != [Role::Privacy]);
    let stated = pages.filter_map(|(visit, page)| {
        let (terms, sentence) = cancellation(page.prose())?;
        Some((terms, Found::new(visit, &sentence.text)))
    });
    stated.min_by_key(|(terms, found)| (std::cmp::Reverse(*terms), !found.visit.is(Role::Cancellation)))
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
        // On a returns page, "Shipping" heads the way back.
        let is_about_returns = |(title, below): &(&str, &str)| {
            topic == LinkTopic::Shipping
                && visit.is(Role::Returns)
                && [title, below].iter().any(|text| NOT_OUTBOUND.is_in(&page.languages().fold(text)))
        };
        let (title, _) = page.sections_about(topic).find(|section| !is_about_returns(section))?;
        Some(format!("the section \"{title}\""))
    })
}
