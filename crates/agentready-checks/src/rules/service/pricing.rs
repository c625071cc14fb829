//! `service.pricing`: what it costs, or how to find out.

use agentready_model::Reason;

use crate::Role;
use crate::gather::site::Site;
use crate::read::markup::{Item, Kind};
use crate::read::text::service_prices;
use crate::rules::Verdict;
use crate::rules::shared::{Found, doubt, in_markup, in_text, offer_price, price_range};
use crate::words::LinkTopic;
use crate::words::lists::service::QUOTES;

pub(crate) fn check(site: &Site) -> Verdict {
    if let Some(found) = in_markup(site, marked).or_else(|| shown(site, false)) {
        return found.verdict(Reason::PRICE_STATED, "A price is given with its currency.");
    }
    let range = || {
        let found = shown(site, true).or_else(|| in_markup(site, price_range))?;
        Some(found.worth(2).verdict(Reason::RANGE_ONLY, "Prices are given only as a range."))
    };
    let quote = || {
        let found = in_text(site, Role::Pricing, |_, page| Some(page.prose().find(&QUOTES)?.text.clone()))?;
        Some(found.worth(2).verdict(Reason::QUOTE_ONLY, "There are no prices, but a quote can be asked for."))
    };
    doubt(site, &[LinkTopic::Pricing])
        .or_else(range)
        .or_else(quote)
        .or_else(|| doubt(site, &[LinkTopic::Services]))
        .unwrap_or_else(|| {
            Verdict::fail(Reason::NOT_STATED, "No price and no way to ask for a quote was found.")
        })
}

fn shown(site: &Site, is_range: bool) -> Option<Found<'_>> {
    in_text(site, Role::Pricing, |visit, page| {
        // The amounts on other pages are fines, limits of liability and share capital.
        let sells = [Role::Home, Role::Pricing, Role::Service, Role::Booking, Role::Faq, Role::Other]
            .iter()
            .any(|&role| visit.is(role));
        let prices = if sells { service_prices(page.prose()) } else { Vec::new() };
        Some(prices.iter().find(|price| price.is_range == is_range)?.sentence.text.clone())
    })
}

fn marked(offer: Item<'_>) -> Option<String> {
    let mut holders = std::iter::once(offer).chain(offer.items("priceSpecification"));
    let price = offer.is(Kind::Offer).then(|| offer_price(offer))??;
    Some(format!("an offer at {price} {}", holders.find_map(|holder| holder.text("priceCurrency"))?))
}
