//! `store.offer`: an offer has a price, a currency, an availability and an identity.

use std::time::SystemTime;

use agentready_model::Reason;
use jiff::civil::Date;
use jiff::tz::Offset;

use super::product_page::{mean_over_products, missing, without_markup};
use super::product_snippet::snippet;
use crate::gather::site::{Site, Visit};
use crate::read::Page;
use crate::read::product::Offer;
use crate::rules::{Verdict, share};

pub(crate) fn check(site: &Site) -> Verdict {
    mean_over_products(site, |visit, page| {
        without_markup(page).unwrap_or_else(|| judge(visit, page, site.now))
    })
}

fn judge(visit: &Visit, page: &Page, now: SystemTime) -> Verdict {
    let marked = &page.product().marked;
    let (tags, described) = (&marked.open_graph, &marked.description);
    if marked.offers.is_empty() && tags.price.is_none() {
        return Verdict::fail(Reason::NO_OFFER, "The product's markup has no offer.")
            .with_snippet(snippet(page));
    }
    let is_identified = described.has_url
        || described.sku.is_some()
        || described.gtin.is_some()
        || tags.sku.is_some()
        || tags.gtin.is_some()
        || (marked.offers.is_empty() && page.markup().open_graph("og:url").is_some());
    let parts = |offer: Option<&Offer>| {
        let has = |test: fn(&Offer) -> bool| offer.is_some_and(test);
        let has_price = match offer.filter(|offer| offer.price.is_some()) {
            Some(offer) => price_fault(offer, now).is_none(),
            None => tags.price.is_some(),
        };
        [
            ("price", has_price),
            ("priceCurrency", has(|offer| offer.has_currency_code) || tags.currency.is_some()),
            ("availability", has(|offer| offer.availability.is_some()) || tags.availability.is_some()),
            (
                "url, sku or gtin",
                is_identified
                    || has(|offer| offer.url.is_some() || offer.sku.is_some() || offer.gtin.is_some()),
            ),
        ]
    };
    let count = |offer: Option<&Offer>| parts(offer).iter().filter(|(_, found)| *found).count();
    let fullest = marked.offers.iter().rev().max_by_key(|offer| count(Some(offer)));
    if count(fullest) == 4 {
        return Verdict::pass(
            Reason::OFFER_COMPLETE,
            "The offer has a price, a currency, an availability and an identity.",
        );
    }
    let (reason, message) = fullest.and_then(|offer| price_fault(offer, now)).unwrap_or((
        Reason::OFFER_INCOMPLETE,
        format!("The offer has no valid {}.", missing(&parts(fullest))),
    ));
    let origin = fullest.map_or("Open Graph", |offer| offer.origin);
    Verdict::graded(share(count(fullest), 4), reason, message)
        .seen_on(visit, format!("{origin} offer without a valid {}", missing(&parts(fullest))))
        .with_snippet(snippet(page))
}

fn price_fault(offer: &Offer, now: SystemTime) -> Option<(Reason, String)> {
    let price = offer.price.as_ref()?;
    if !price.is_plain {
        let message = format!("The price \"{}\" has to be written {}.", price.written, price.amount);
        return Some((Reason::PRICE_NOTATION, message));
    }
    let last_day: Date = offer.valid_until.as_deref()?.get(..10)?.parse().ok()?;
    // The shop's time zone is unknown, so the day has to be over everywhere.
    let today = Offset::constant(-12).to_datetime(now.try_into().ok()?).date();
    (last_day < today).then(|| (Reason::PRICE_EXPIRED, format!("The offer's price expired on {last_day}.")))
}
