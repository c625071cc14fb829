//! The variants that a page's own picker offers, from the data that WooCommerce and Shopify embed for it.

use std::collections::BTreeMap;

use memchr::memmem;
use rust_decimal::Decimal;
use serde::Deserialize;
use serde_json::Value;

use crate::html::Element;
use crate::read::Page;
use crate::read::price::Currency;
use crate::read::product::gtin::valid_gtin;
use crate::read::product::reading::Availability;
use crate::read::product::variant::{MAX_VARIANTS, Variant};

/// Themes also embed the variants of related products, after the page's own.
const MAX_LISTS: usize = 6;
/// Opens the description that Shopify itself adds to every product page.
const SHOPIFY_META: &str = "var meta = {\"product\":";

/// The main product's variants, in the currency that the page shows. One variant alone is no list.
pub(super) fn read(
    page: &Page,
    cart_control: Option<Element<'_>>,
    currency: Option<Currency>,
) -> Vec<Variant> {
    let form = cart_control.and_then(|control| control.ancestors().find(|outer| outer.tag() == "form"));
    let mut variants = woocommerce(page, form).or_else(|| shopify(page, form)).unwrap_or_default();
    variants.truncate(if variants.len() > 1 { MAX_VARIANTS } else { 0 });
    for variant in variants.iter_mut().filter(|variant| variant.price.is_some()) {
        variant.currency = currency.map(|currency| currency.to_string());
    }
    variants
}

#[derive(Deserialize)]
struct Variation {
    #[serde(default)]
    attributes: BTreeMap<String, String>,
    #[serde(default)]
    display_price: Value,
    variation_id: Option<u64>,
    is_in_stock: Option<bool>,
    #[serde(default)]
    availability_html: String,
    sku: Option<String>,
}

fn woocommerce(page: &Page, cart_form: Option<Element<'_>>) -> Option<Vec<Variant>> {
    const DATA: &str = "data-product_variations";
    let in_content =
        || page.by_tag("form").filter(|form| form.region().is_content()).find_map(|form| form.attr(DATA));
    // WooCommerce gives the class `cart` to the form of a simple product too, and any data is then another's.
    let data =
        cart_form.filter(|form| form.has_class("cart")).map_or_else(in_content, |form| form.attr(DATA))?;
    let variant = |variation: Variation| {
        let chosen = || variation.attributes.iter().filter(|(_, value)| !value.is_empty());
        let options: Vec<&str> = chosen().map(|(_, value)| value.as_str()).collect();
        let on_hand = match variation.availability_html.contains("available-on-backorder") {
            true => Availability::BackOrder,
            false => Availability::InStock,
        };
        Variant {
            id: variation.variation_id.map(|id| id.to_string()),
            name: filled(Some(options.join(" / "))),
            url: address_with(page, chosen().map(|(name, value)| (name.as_str(), value.as_str()))),
            price: number(&variation.display_price).map(|price| price.to_string()),
            availability: variation
                .is_in_stock
                .map(|is_there| if is_there { on_hand } else { Availability::OutOfStock }),
            sku: filled(variation.sku),
            ..Variant::default()
        }
    };
    Some(serde_json::from_str::<Vec<Variation>>(data).ok()?.into_iter().map(variant).collect())
}

#[derive(Deserialize)]
struct ShopifyVariant {
    id: u64,
    name: Option<String>,
    title: Option<String>,
    sku: Option<String>,
    barcode: Option<String>,
    /// In hundredths, whatever the currency.
    price: u64,
    available: Option<bool>,
}

fn shopify(page: &Page, cart_form: Option<Element<'_>>) -> Option<Vec<Variant>> {
    if page.platform() != Some(crate::read::Platform::Shopify) {
        return None;
    }
    let scripts = || page.inline_scripts().map(Element::code);
    let meta = scripts().find_map(|code| code.get(memmem::find(code.as_bytes(), SHOPIFY_META.as_bytes())?..));
    let own = meta.and_then(|meta| lists_in(meta).find_map(parse_list));
    if own.as_ref().is_some_and(|list| list.len() < 2) {
        return None;
    }
    let in_form = || {
        let field = cart_form?.descendants().find(|field| field.attr("name") == Some("id"))?;
        field.subtree().find_map(|choice| choice.attr("value")?.parse().ok())
    };
    let id: u64 = own.as_ref().and_then(|list| Some(list.first()?.id)).or_else(in_form)?;
    // The theme's copy also says what is in stock.
    let opening = format!("[{{\"id\":{id},\"title\"");
    let candidates = scripts().flat_map(lists_in).filter(|list| own.is_none() || list.starts_with(&opening));
    let fuller =
        candidates.take(MAX_LISTS).filter_map(parse_list).find(|list| list.iter().any(|one| one.id == id));
    let variant = |variant: ShopifyVariant| Variant {
        id: Some(variant.id.to_string()),
        name: filled(variant.name.or(variant.title)),
        url: address_with(page, [("variant", variant.id.to_string().as_str())].into_iter()),
        sku: filled(variant.sku),
        gtin: variant.barcode.as_deref().and_then(valid_gtin),
        price: (variant.price > 0).then(|| (Decimal::from(variant.price) * Decimal::new(1, 2)).to_string()),
        availability: variant
            .available
            .map(|is_there| if is_there { Availability::InStock } else { Availability::OutOfStock }),
        ..Variant::default()
    };
    Some(fuller.or(own)?.into_iter().map(variant).collect())
}

/// The code from the value of each `variants` key on.
fn lists_in(code: &str) -> impl Iterator<Item = &str> {
    const KEY: &str = "\"variants\":";
    memmem::find_iter(code.as_bytes(), KEY).filter_map(|at| code.get(at + KEY.len()..))
}

fn parse_list(code: &str) -> Option<Vec<ShopifyVariant>> {
    serde_json::Deserializer::from_str(code).into_iter().next()?.ok()
}

fn number(value: &Value) -> Option<Decimal> {
    let amount = value.as_str().map_or_else(|| value.to_string().parse(), str::parse).ok();
    amount.filter(|amount| *amount > Decimal::ZERO)
}

fn filled(text: Option<String>) -> Option<String> {
    text.filter(|text| !text.trim().is_empty())
}

/// The page's address with these parameters in place of any that choose another variant.
fn address_with<'a>(page: &Page, choice: impl Iterator<Item = (&'a str, &'a str)>) -> Option<String> {
    let own = page.url()?;
    let kept = own.query_pairs().filter(|(name, _)| name != "variant" && !name.starts_with("attribute_"));
    let mut url = own.clone();
    url.set_fragment(None);
    url.query_pairs_mut().clear().extend_pairs(kept).extend_pairs(choice);
    Some(url.into())
}
