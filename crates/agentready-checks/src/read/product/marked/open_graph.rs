//! The product tags of Open Graph, which stand in for values that the markup lacks.

use super::offer::availability;
use crate::read::markup::Graph;
use crate::read::price::{Currency, Price, parse_plain};
use crate::read::product::gtin::valid_gtin;
use crate::read::product::reading::{Confidence, Fact, Facts};

/// Whether the tags describe one product.
pub(super) fn describes_product(graph: &Graph) -> bool {
    let is_product = |kind: &str| {
        ["product", "og:product", "product.item"].iter().any(|name| kind.eq_ignore_ascii_case(name))
    };
    graph.open_graph("og:type").is_some_and(is_product)
        || ["product:price:amount", "og:price:amount"].iter().any(|tag| graph.open_graph(tag).is_some())
}

pub(super) fn read(graph: &Graph) -> Facts {
    if !describes_product(graph) {
        return Facts::default();
    }
    let text = |value: &str| Some(value.to_owned());
    // Shopify writes these in the shop's own notation, as in "1.299,00".
    let amount = |value: &str| {
        Price::parse(value)
            .map(|price| price.amount)
            .or_else(|| parse_plain(value))
            .filter(|amount| !amount.is_zero())
    };
    Facts {
        name: first(graph, &["og:title"], text),
        price: first(
            graph,
            &["product:sale_price:amount", "product:price:amount", "og:price:amount"],
            amount,
        ),
        currency: first(graph, &["product:price:currency", "og:price:currency"], Currency::named),
        sku: first(graph, &["product:retailer_item_id", "product:retailer_part_no", "product:sku"], text),
        gtin: first(
            graph,
            &["product:ean", "product:upc", "product:isbn", "product:gtin", "og:upc"],
            valid_gtin,
        ),
        brand: first(graph, &["product:brand", "og:brand"], text),
        availability: first(graph, &["product:availability", "og:availability"], availability),
        variants: Vec::new(),
    }
}

fn first<T>(graph: &Graph, tags: &[&str], read: impl Fn(&str) -> Option<T>) -> Option<Fact<T>> {
    tags.iter().find_map(|tag| {
        Some(Fact::new(read(graph.open_graph(tag)?)?, Confidence::Medium, format!("Open Graph {tag}")))
    })
}
