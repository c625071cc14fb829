//! The shop's own code for the product, from the markup, the text, the page's data or its address.

use memchr::memmem;

use super::ProductFacts;
use super::reading::{Confidence, Fact};
use super::visible::{code, sole_sku};
use crate::read::Page;

/// The names under which cart forms and analytics attributes carry a product's code, the best first.
const SKU_NAMES: [&str; 4] = ["sku", "productsku", "productcode", "articlenumber"];
const ID_NAMES: [&str; 6] = ["productid", "productsid", "pid", "itemid", "listingid", "asin"];

/// The code that a customer would quote: the printed one when the markup's is internal.
pub(super) fn sku(page: &Page, facts: &ProductFacts) -> Option<Fact<String>> {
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
    carried
        .or_else(|| code_in_query(page))
        .or_else(|| printed_code_of_address(page, canonical))
        .or_else(|| Some(Fact::new(sole_sku(page)?, Confidence::Low, "script")))
        .or_else(|| carried_number_of_address(page, canonical))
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

/// A number in the address that the page also holds as a whole value, in a field, an attribute or a script.
fn carried_number_of_address(page: &Page, canonical: &str) -> Option<Fact<String>> {
    let address =
        if canonical.contains(|digit: char| digit.is_ascii_digit()) { canonical } else { page.address() };
    let (_, path) = address.trim_start_matches("https://").trim_start_matches("http://").split_once('/')?;
    let (path, query) = path.split_once('?').unwrap_or((path, ""));
    let is_about_product = |pair: &&str| {
        !pair.split('=').next().is_some_and(|name| {
            ["cat", "ctg", "path", "utm"].iter().any(|other| name.to_ascii_lowercase().contains(other))
        })
    };
    let in_query = query.split('&').filter(is_about_product).filter_map(|pair| Some(pair.split_once('=')?.1));
    let in_path = path.rsplit(|character: char| !character.is_ascii_digit());
    let mut numbers = in_query
        .chain(in_path)
        .filter(|number| (5..=14).contains(&number.len()) && number.bytes().all(|byte| byte.is_ascii_digit()))
        .take(2);
    let is_carried = |number: &&str| {
        ['"', '\''].iter().any(|quote| {
            memmem::find(page.html().as_bytes(), format!("{quote}{number}{quote}").as_bytes()).is_some()
        })
    };
    Some(Fact::new(numbers.find(is_carried)?.to_owned(), Confidence::Low, "URL"))
}
