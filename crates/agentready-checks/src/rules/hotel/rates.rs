//! `hotel.rates`: what a night costs.

use agentready_model::Reason;
use serde_json::json;

use super::booking::needs_dates;
use crate::Role;
use crate::gather::site::Site;
use crate::read::markup::{Item, Kind};
use crate::read::text::{Rate, room_rates};
use crate::rules::Verdict;
use crate::rules::shared::{Found, doubt, in_markup, in_text, json_ld, offer_price, price_range};
use crate::words::LinkTopic;

pub(crate) fn check(site: &Site) -> Verdict {
    let whole = in_markup(site, |offer| marked(offer).filter(|_| has_currency_and_unit(offer)))
        .or_else(|| shown(site, |rate| rate.has_unit && !rate.is_range));
    if let Some(found) = whole {
        return found.verdict(Reason::RATE_STATED, "A rate is given with its currency and its unit.");
    }
    let bare =
        in_markup(site, marked).or_else(|| shown(site, |_| true)).or_else(|| in_markup(site, price_range));
    let verdict = doubt(site, &[LinkTopic::Rooms, LinkTopic::Pricing])
        .or_else(|| {
            Some(bare?.worth(2).verdict(
                Reason::BARE_PRICE,
                "There is only a range, or a price that does not say what it buys.",
            ))
        })
        .or_else(|| {
            let found = needs_dates(site)?;
            Some(
                Verdict::unverifiable(Reason::NEEDS_DATES, "Rates are shown only after dates are chosen.")
                    .seen_on(found.visit, found.detail),
            )
        })
        .or_else(|| doubt(site, &[LinkTopic::Booking]))
        .unwrap_or_else(|| Verdict::fail(Reason::NOT_STATED, "No room rate was found."));
    verdict.with_snippet(json_ld(json!({
        "@type": "Offer",
        "itemOffered": { "@type": ["HotelRoom", "Product"], "name": "ROOM NAME" },
        "priceSpecification": { "@type": "UnitPriceSpecification", "price": "RATE", "priceCurrency": "CURRENCY CODE", "unitCode": "DAY" },
    })))
}

fn shown(site: &Site, test: fn(&Rate<'_>) -> bool) -> Option<Found<'_>> {
    in_text(site, Role::Room, |visit, page| {
        // The amounts in terms are fees and deposits.
        let is_policy = visit.roles.iter().all(|role| matches!(role, Role::Terms | Role::Cancellation));
        let shows_rates = [Role::Room, Role::Pricing, Role::Booking].iter().any(|&role| visit.is(role));
        let mut rates = room_rates(page.prose()).into_iter().filter(|rate| shows_rates || rate.is_for_stay);
        let rate = rates.find(test).filter(|_| !is_policy)?;
        Some(rate.sentence.text.clone())
    })
}

fn marked(offer: Item<'_>) -> Option<String> {
    offer.is(Kind::Offer).then(|| offer_price(offer))?.map(|price| format!("an offer at {price}"))
}

fn has_currency_and_unit(offer: Item<'_>) -> bool {
    let has = |names: &[&str]| {
        std::iter::once(offer)
            .chain(offer.items("priceSpecification"))
            .any(|holder| names.iter().any(|name| holder.has(name)))
    };
    has(&["priceCurrency"]) && has(&["unitCode", "unitText", "referenceQuantity", "eligibleDuration"])
}
