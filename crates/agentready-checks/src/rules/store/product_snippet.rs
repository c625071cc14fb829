//! JSON-LD for a product, filled in from what its page says.

use serde::Serialize;

use super::product_page::family;
use crate::page::Page;
use crate::product::{Confidence, Fact, Facts};

#[derive(Serialize)]
struct Product<'a> {
    #[serde(rename = "@context")]
    context: &'a str,
    #[serde(rename = "@type")]
    kind: &'a str,
    name: &'a str,
    image: String,
    description: &'a str,
    sku: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    gtin: Option<&'a str>,
    brand: Brand<'a>,
    offers: Offer<'a>,
}

#[derive(Serialize)]
struct Brand<'a> {
    #[serde(rename = "@type")]
    kind: &'a str,
    name: &'a str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Offer<'a> {
    #[serde(rename = "@type")]
    kind: &'a str,
    url: &'a str,
    price: String,
    price_currency: &'a str,
    availability: String,
}

/// A `script` element to paste. What the page does not say for sure is a placeholder in capitals.
pub(super) fn snippet(page: &Page) -> String {
    let facts = page.product();
    let Facts { name, price, currency, sku, gtin, brand, availability } =
        facts.best.as_ref().unwrap_or(&facts.visible.facts);
    let family = family(page);
    let stated = |property: &str| family.iter().find_map(|item| item.text(property));
    let image = stated("image").or_else(|| page.markup().open_graph("og:image"));
    let description = stated("description").or_else(|| page.meta("description"));
    let product = Product {
        context: "https://schema.org",
        kind: "Product",
        name: sure(name).map_or("PRODUCT_NAME", String::as_str),
        image: image.and_then(|image| page.resolve(image)).map_or("IMAGE_URL".into(), String::from),
        description: description.filter(|text| text.len() <= 1_000).unwrap_or("DESCRIPTION"),
        sku: sure(sku).map_or("SKU", String::as_str),
        gtin: sure(gtin).map(String::as_str),
        brand: Brand { kind: "Brand", name: sure(brand).map_or("BRAND", String::as_str) },
        offers: Offer {
            kind: "Offer",
            url: page.url().map_or("PAGE_URL", |url| url.as_str()),
            price: sure(price).map_or("PRICE".into(), ToString::to_string),
            price_currency: sure(currency).and_then(|currency| currency.code()).unwrap_or("CURRENCY_CODE"),
            availability: format!(
                "https://schema.org/{}",
                sure(availability).map_or("AVAILABILITY", |state| state.schema_name())
            ),
        },
    };
    // A name that holds "</script>" must not end the element.
    let json = serde_json::to_string_pretty(&product).unwrap_or_default().replace('<', "\\u003c");
    format!("<script type=\"application/ld+json\">\n{json}\n</script>")
}

fn sure<T>(fact: &Option<Fact<T>>) -> Option<&T> {
    fact.as_ref().filter(|fact| fact.is_at_least(Confidence::Medium)).map(|fact| &fact.value)
}
