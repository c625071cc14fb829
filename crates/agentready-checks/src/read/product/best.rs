//! The best reading of markup and visible page together.

use rust_decimal::Decimal;

use super::ProductFacts;
use super::reading::{Availability, Confidence, Fact, Facts};
use super::visible::{Standing, code};
use crate::read::Page;
use crate::read::price::Currency;

/// The names under which cart forms and analytics attributes carry a product's code, the best first.
const SKU_NAMES: [&str; 4] = ["sku", "productsku", "productcode", "articlenumber"];
const ID_NAMES: [&str; 6] = ["productid", "productsid", "pid", "itemid", "listingid", "asin"];

pub(super) fn best(page: &Page, facts: &ProductFacts) -> Facts {
    let (marked, seen) = (&facts.marked.facts, &facts.visible.facts);
    let (price, currency) = price(facts);
    let is_from_title_tag = facts.marked.confidence < Some(Confidence::Medium);
    let name = if is_from_title_tag { seen.name.clone() } else { None };
    let availability = availability(marked, seen, price.as_ref());
    // Beside "currently unavailable", a doubtful amount is another product's.
    let is_gone = availability.as_ref().is_some_and(|state| !state.value.can_be_ordered());
    let price = price.filter(|price| !is_gone || price.is_at_least(Confidence::Medium));
    let variants = super::variant::merged(&marked.variants, &seen.variants);
    let mut best = Facts { name, sku: sku(page, facts), availability, variants, ..Facts::default() };
    best = best.or(marked.clone()).or(seen.clone());
    Facts { currency: currency.filter(|_| price.is_some()), price, ..best }
}

/// What a person is charged is what the page shows, so a sure visible price beats the markup.
fn price(facts: &ProductFacts) -> (Option<Fact<Decimal>>, Option<Fact<Currency>>) {
    let (marked, seen) = (&facts.marked.facts, &facts.visible.facts);
    let is_confirmed = |price: &Fact<Decimal>| {
        let mut shown = facts.visible.prices.all.iter();
        shown.any(|shown| shown.standing == Standing::Selling && shown.amount == price.value)
    };
    let price = match (&marked.price, &seen.price) {
        (Some(stated), _) if is_confirmed(stated) => Some(stated.clone().with_confidence(Confidence::High)),
        (Some(_), Some(shown)) if shown.is_at_least(Confidence::High) => {
            Some(shown.clone().with_confidence(Confidence::Medium))
        }
        (Some(stated), Some(shown)) if stated.source.confidence < shown.source.confidence => {
            Some(shown.clone())
        }
        (stated, shown) => stated.clone().or_else(|| shown.clone()),
    };
    let is_shown = price.as_ref().map(|price| price.value) != marked.price.as_ref().map(|price| price.value);
    let currency = match (&marked.currency, &seen.currency) {
        (Some(stated), Some(shown)) if is_shown && !stated.value.agrees_with(shown.value) => {
            Some(shown.clone())
        }
        (stated, shown) => stated.clone().or_else(|| shown.clone()),
    };
    (price, currency)
}

fn availability(marked: &Facts, seen: &Facts, price: Option<&Fact<Decimal>>) -> Option<Fact<Availability>> {
    match (&marked.availability, &seen.availability) {
        (Some(stated), Some(shown))
            if shown.is_at_least(if shown.value.can_be_ordered() {
                Confidence::Medium
            } else {
                Confidence::High
            }) && shown.value.can_be_ordered() != stated.value.can_be_ordered() =>
        {
            Some(shown.clone().with_confidence(Confidence::Medium))
        }
        (Some(state), _) | (_, Some(state)) => Some(state.clone()),
        // On offer at a price, with nothing to say otherwise.
        _ => price.map(|price| Fact::new(Availability::InStock, Confidence::Low, &price.source.element)),
    }
}

/// The code that a customer would quote: the printed one when the markup's is internal.
fn sku(page: &Page, facts: &ProductFacts) -> Option<Fact<String>> {
    let stated = facts.marked.facts.sku.clone().map(without_label);
    match (stated, facts.visible.facts.sku.clone()) {
        (Some(stated), Some(shown))
            if shown.is_at_least(Confidence::High) && !page.text().contains(&stated.value) =>
        {
            Some(shown)
        }
        (Some(stated), Some(shown)) if !stated.is_at_least(Confidence::Medium) => Some(shown),
        // A SKU has no spaces, so this is a model's name.
        (Some(stated), shown) if stated.value.contains(' ') => {
            shown.or_else(|| carried_code(page, facts)).or(Some(stated))
        }
        (stated, shown) => stated.or(shown).or_else(|| carried_code(page, facts)),
    }
}

/// `sku:123` is how `productID` is meant to be written, and Microdata often takes the label in.
fn without_label(mut sku: Fact<String>) -> Fact<String> {
    if let Some((label, value)) = sku.value.split_once([':', '#'])
        && !label.contains(char::is_numeric)
        && let Some(value) = code(value)
    {
        sku.value = value;
    }
    sku
}

/// A code that the page carries for its scripts. An id counts only when the address repeats it.
fn carried_code(page: &Page, facts: &ProductFacts) -> Option<Fact<String>> {
    let canonical = page.links("canonical").find_map(|link| link.attr("href")).unwrap_or_default();
    let is_in_address =
        |value: &str| value.len() >= 5 && (canonical.contains(value) || page.address().contains(value));
    let anchors =
        facts.visible.cart_control.into_iter().chain(facts.visible.title).map(|id| page.element(id));
    let around = anchors.flat_map(|anchor| std::iter::once(anchor).chain(anchor.ancestors()));
    let attributes =
        around.flat_map(|element| element.attrs().map(move |(name, value)| (element, name, value, true)));
    let fields = page
        .by_tag("input")
        .filter_map(|input| Some((input, input.attr("name")?, input.attr("value")?, false)));
    let carried = attributes.chain(fields).find_map(|(element, name, value, is_own)| {
        let name = bare_name(name);
        let (is_sku, is_id) = (SKU_NAMES.contains(&name.as_str()), ID_NAMES.contains(&name.as_str()));
        let value =
            ((is_sku && is_own) || ((is_sku || is_id) && is_in_address(value))).then(|| code(value))??;
        Some(Fact::new(value, Confidence::Low, element.selector()))
    });
    carried.or_else(|| code_in_query(page)).or_else(|| printed_code_of_address(page, canonical))
}

/// `productid` from `data-product-id` or `product_ID`.
fn bare_name(name: &str) -> String {
    name.strip_prefix("data-").unwrap_or(name).replace(['-', '_'], "").to_ascii_lowercase()
}

fn code_in_query(page: &Page) -> Option<Fact<String>> {
    let names_a_code = |name: &str| SKU_NAMES.iter().chain(&ID_NAMES).any(|known| *known == bare_name(name));
    let (name, value) = page.url()?.query_pairs().find(|(name, _)| names_a_code(name))?;
    Some(Fact::new(code(&value)?, Confidence::Low, format!("URL parameter {name}")))
}

/// A long number in the address that the page also prints, as listings do with their number.
fn printed_code_of_address(page: &Page, canonical: &str) -> Option<Fact<String>> {
    let address = if canonical.is_empty() { page.address() } else { canonical };
    let numbers = address.rsplit(|character: char| !character.is_ascii_digit());
    numbers.filter(|number| (6..=14).contains(&number.len())).take(3).find_map(|number| {
        let element = page.element_at(page.text().find(number)?);
        (element.text().len() <= number.len() + 30)
            .then(|| Fact::new(number.to_owned(), Confidence::Low, element.selector()))
    })
}
