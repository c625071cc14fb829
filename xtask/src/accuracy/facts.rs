//! Price, sku and availability against the labels of the two product sets.

use agentready_checks::{Price, ProductReading};
use rust_decimal::Decimal;

use super::data::LabelledPage;
use super::figure::{Figure, Limit};

pub fn zyte(pages: &[LabelledPage]) -> [Figure; 3] {
    let mut price = Figure::new("products-zyte: price F1", Limit::F1(982));
    let mut sku = Figure::new("products-zyte: sku F1", Limit::F1(966));
    let mut availability = Figure::new("products-zyte: availability F1", Limit::F1(952));
    for page in pages {
        let accepted = |field: &str| -> Vec<&str> {
            page.label[field].as_array().into_iter().flatten().filter_map(|value| value.as_str()).collect()
        };
        let product = page.report.product();
        let prices: Vec<Decimal> = accepted("price").iter().filter_map(|price| price.parse().ok()).collect();
        price.predict(page.part, price_of(product), &prices, &note(page, "price"));
        sku.predict(page.part, product.and_then(ProductReading::sku), &accepted("sku"), &note(page, "sku"));
        let state = product.and_then(ProductReading::availability);
        let state = state.map(|state| if state.can_be_ordered() { "InStock" } else { "OutOfStock" });
        availability.predict(page.part, state, &accepted("availability"), &note(page, "availability"));
    }
    [price, sku, availability]
}

/// The label is the text of the price element. Its first amount is the price.
pub fn fathom(pages: &[LabelledPage]) -> Figure {
    let mut figure = Figure::new("products-fathom: price F1", Limit::F1(958));
    for page in pages {
        let labelled = page.label["price_text"].as_str().and_then(Price::parse);
        let accepted = Vec::from_iter(labelled.and_then(|price| price.amount().parse().ok()));
        figure.predict(page.part, price_of(page.report.product()), &accepted, &note(page, "price"));
    }
    figure
}

fn price_of(product: Option<&ProductReading>) -> Option<Decimal> {
    product?.price()?.parse().ok()
}

fn note(page: &LabelledPage, field: &str) -> String {
    let source = page.report.product().and_then(|product| product.source(field));
    let source = source.map(|source| format!(" ({}, {:?})", source.element(), source.confidence()));
    format!("{}{}", page.name, source.unwrap_or_default())
}
