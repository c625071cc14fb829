//! `hotel.lodging_markup`: the property, in markup.

use agentready_model::Reason;
use serde_json::json;

use crate::gather::site::{Site, Visit};
use crate::read::business::{has_address, has_figure, states};
use crate::read::markup::{Item, Kind};
use crate::rules::Verdict;
use crate::rules::shared::{Found, Parts, business_snippet, main_seller, markup_doubt};
use crate::words::LinkTopic;

pub(crate) fn check(site: &Site) -> Verdict {
    let best = main_seller(site, |visit, item| {
        (item.is(Kind::Lodging), item.is(Kind::LocalBusiness), parts(visit, item).credit())
    });
    let verdict = match best {
        Some((visit, item)) if item.is(Kind::Lodging) => parts(visit, item).verdict("Lodging markup"),
        Some((visit, item)) if item.is(Kind::LocalBusiness) => {
            let parts = parts(visit, item);
            let verdict = parts.verdict_with(
                parts.half_credit(),
                "Markup for a local business, not for a lodging, earns half",
            );
            Verdict { reason: Reason::NOT_LODGING_TYPE, ..verdict }
        }
        _ => markup_doubt(site).or_else(|| chain(site)).unwrap_or_else(|| {
            Verdict::fail(Reason::NO_MARKUP, "No page has markup for a hotel or another lodging.")
        }),
    };
    let geo = json!({ "@type": "GeoCoordinates", "latitude": "LATITUDE", "longitude": "LONGITUDE" });
    verdict.with_snippet(business_snippet(site, "Hotel", json!({ "geo": geo, "image": "PHOTO URL" })))
}

fn parts<'s>(visit: &'s Visit, lodging: Item<'_>) -> Parts<'s> {
    let found = |detail: Option<String>| detail.map(|detail| Found::new(visit, detail));
    let figure = |item: Item<'_>, property| states(item, &[property]).filter(|_| has_figure(item, property));
    let phone = || figure(lodging.item("contactPoint")?, "telephone");
    Parts::default()
        .with("name", found(states(lodging, &["name"])))
        .with("address", found(has_address(lodging)))
        .with("geo", found(figure(lodging, "geo").or_else(|| figure(lodging, "latitude"))))
        .with("phone", found(figure(lodging, "telephone").or_else(phone)))
        .with("image", found(states(lodging, &["image", "photo"])))
}

/// Not verifiable, when the site lists several hotels: a chain's markup is on each hotel's own page.
fn chain(site: &Site) -> Option<Verdict> {
    let (visit, link) = crate::rules::shared::links_to(site, LinkTopic::Properties).next()?;
    let verdict = Verdict::unverifiable(
        Reason::CHAIN,
        "This looks like a chain, and no page of one property was read.",
    );
    Some(verdict.seen_on(visit, link.describe()).with_fix("Scan the page of one property."))
}
