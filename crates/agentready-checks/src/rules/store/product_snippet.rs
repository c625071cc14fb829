//! JSON-LD for a product, filled in from what its page says.

use serde_json::{Value, json};

use crate::read::Page;
use crate::read::product::{Confidence, Fact, Facts};
use crate::rules::shared::json_ld;

const MAX_DESCRIPTION_BYTES: usize = 1_000;

/// A `script` element to paste. What the page does not say for sure is a placeholder in capitals.
pub(super) fn snippet(page: &Page) -> String {
    json_ld(product(page))
}

/// As [`snippet`], with a place for a GTIN where the page has none.
pub(super) fn snippet_with_gtin(page: &Page) -> String {
    let mut product = product(page);
    if product["gtin"].is_null() {
        product["gtin"] = json!("BARCODE_NUMBER");
    }
    json_ld(product)
}

fn product(page: &Page) -> Value {
    let facts = page.product();
    let Facts { name, price, currency, sku, gtin, brand, availability, .. } =
        facts.best.as_ref().unwrap_or(&facts.visible.facts);
    let described = &facts.marked.description;
    let image = described.image.as_deref().or_else(|| page.markup().open_graph("og:image"));
    let description = described.text.as_deref().or_else(|| page.meta("description"));
    let availability = sure(availability).map_or("AVAILABILITY", |state| state.schema_name());
    let mut product = json!({
        "@type": "Product",
        "name": sure(name).map_or("PRODUCT_NAME", String::as_str),
        "image": image.and_then(|image| page.resolve(image)).map_or("IMAGE_URL".into(), String::from),
        "description": description.filter(|text| text.len() <= MAX_DESCRIPTION_BYTES).unwrap_or("DESCRIPTION"),
        "category": described.category.as_deref().unwrap_or("CATEGORY"),
        "sku": sure(sku).map_or("SKU", String::as_str),
        "brand": {"@type": "Brand", "name": sure(brand).map_or("BRAND", String::as_str)},
        "offers": {
            "@type": "Offer",
            "url": page.url().map_or("PAGE_URL", |url| url.as_str()),
            "price": sure(price).map_or("PRICE".into(), ToString::to_string),
            "priceCurrency": sure(currency).and_then(|currency| currency.code()).unwrap_or("CURRENCY_CODE"),
            "availability": format!("https://schema.org/{availability}"),
        },
    });
    if let Some(gtin) = sure(gtin) {
        product["gtin"] = json!(gtin);
    }
    product
}

fn sure<T>(fact: &Option<Fact<T>>) -> Option<&T> {
    fact.as_ref().filter(|fact| fact.is_at_least(Confidence::Medium)).map(|fact| &fact.value)
}
