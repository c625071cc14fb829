//! The best reading of markup and visible page together.

use rust_decimal::Decimal;

use super::ProductFacts;
use super::reading::{Availability, Confidence, Fact, Facts};
use super::sku::sku;
use super::visible::{ShownPrice, Standing, sole_currency};
use super::{PriceWord, Weights};
use crate::read::Page;
use crate::read::price::Currency;

pub(super) fn best(page: &Page, facts: &ProductFacts, weights: &Weights) -> Facts {
    let (marked, seen) = (&facts.marked.facts, &facts.visible.facts);
    let is_from_title_tag = facts.marked.confidence < Some(Confidence::Medium);
    let name = if is_from_title_tag { seen.name.clone() } else { None };
    let availability = match &marked.availability {
        Some(stated) => Some(facts.visible.stock.against(stated, &weights.stock)),
        None => seen.availability.clone(),
    };
    // Beside "currently unavailable", a doubtful amount is another product's.
    let is_gone = availability.as_ref().is_some_and(|state| !state.value.can_be_ordered());
    let price = price(facts).filter(|price| !is_gone || price.is_at_least(Confidence::Medium));
    // On offer at a price, with nothing to say otherwise.
    let on_offer =
        || Some(Fact::new(Availability::InStock, Confidence::Low, &price.as_ref()?.source.element));
    let availability = availability.or_else(on_offer);
    let variants = super::variant::merged(&marked.variants, &seen.variants);
    let mut best = Facts { name, sku: sku(page, facts), availability, variants, ..Facts::default() };
    best = best.or(marked.clone()).or(seen.clone());
    Facts { currency: price.as_ref().and_then(|price| currency(page, facts, price.value)), price, ..best }
}

/// What a person is charged is what the page shows, so a sure visible price beats the markup, and no other does.
fn price(facts: &ProductFacts) -> Option<Fact<Decimal>> {
    let (marked, seen) = (&facts.marked.facts, &facts.visible.facts);
    let showing = |price: Decimal| facts.visible.prices.all.iter().filter(move |shown| shown.amount == price);
    let may_be_selling = |shown: &ShownPrice| {
        shown.standing == Standing::Possible
            && matches!(shown.word, None | Some(PriceWord::Plain | PriceWord::Current | PriceWord::Gross))
            && !shown.features.after_count
    };
    match (&marked.price, &seen.price) {
        (Some(stated), _) if showing(stated.value).any(|shown| shown.standing == Standing::Selling) => {
            Some(stated.clone().with_confidence(Confidence::High))
        }
        (Some(stated), Some(shown)) if shown.is_at_least(Confidence::High) => {
            let is_yet_to_show =
                showing(stated.value).next().is_none() && facts.visible.scripts_prefer(stated.value);
            let winner =
                if is_yet_to_show || showing(stated.value).any(may_be_selling) { stated } else { shown };
            Some(winner.clone().with_confidence(Confidence::Medium))
        }
        // Markup this doubtful may be another product's.
        (Some(stated), Some(shown))
            if !stated.is_at_least(Confidence::Medium) && shown.is_at_least(Confidence::Medium) =>
        {
            Some(shown.clone())
        }
        (stated, shown) => {
            stated.clone().or_else(|| shown.clone()).or_else(|| facts.visible.price_in_scripts())
        }
    }
}

/// The markup's currency, unless the page shows this amount in another one only.
fn currency(page: &Page, facts: &ProductFacts, price: Decimal) -> Option<Fact<Currency>> {
    let (stated, seen) = (facts.marked.facts.currency.as_ref(), &facts.visible.facts);
    let showing = facts
        .visible
        .prices
        .all
        .iter()
        .filter(|shown| shown.amount == price && shown.standing == Standing::Selling);
    let signs: Vec<Currency> = showing.filter_map(|shown| shown.currency).collect();
    let shown = seen
        .currency
        .clone()
        .map(|fact| Fact { value: signs.first().copied().unwrap_or(fact.value), ..fact });
    let in_scripts = || Some(Fact::new(sole_currency(page)?, Confidence::Low, "script"));
    match stated {
        Some(stated) if signs.is_empty() || signs.iter().any(|sign| sign.agrees_with(stated.value)) => {
            Some(stated.clone())
        }
        _ => shown.or_else(|| stated.cloned()).or_else(in_scripts),
    }
}
