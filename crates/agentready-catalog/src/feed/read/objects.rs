//! The four kinds of JSON product, each brought to records.

use std::borrow::Cow;

use agentready_checks::Decimal;
use serde_json::Value;
use url::Url;

use super::json::Object;
use crate::feed::finding::{Code, Finding};
use crate::feed::record::{Field, Record};
use crate::feed::validate::minor_digits;
use crate::feed::{FeedOptions, Format};

/// ACP's schema forbids any other member.
const ACP_PRODUCT: &str = "id title description url media variants";
const ACP_VARIANT: &str = "id title description url barcodes price list_price unit_price availability \
    categories condition variant_options media seller marketplace";

/// The format that an object is a product of.
pub fn format_of(object: &Object) -> Option<Format> {
    let has = |name| object.contains_key(name);
    if has("prices") && has("permalink") {
        Some(Format::Woocommerce)
    } else if has("variants") {
        Some(if has("handle") { Format::Shopify } else { Format::Acp })
    } else {
        (object.keys().filter_map(|name| Field::named(name)).count() > 1).then_some(Format::OpenaiJson)
    }
}

pub fn records(object: Object, format: Format, line: u64, options: &FeedOptions) -> Vec<Record> {
    let product = Value::Object(object);
    let variant_records = |read: &dyn Fn(&Value, &mut Record)| {
        let mut records: Vec<_> = list(&product["variants"])
            .map(|variant| {
                let mut record = Record::starting_at(line);
                read(variant, &mut record);
                record
            })
            .collect();
        if records.is_empty() {
            let mut record = Record::starting_at(line);
            put(&mut record, Field::Id, &product["id"]);
            let fault = Finding::new(Code::MissingField, "The product has no variant.", "Add at least one.");
            record.damage(fault.in_field("variants"));
            records.push(record);
        }
        records
    };
    match format {
        Format::Acp => {
            let mut records = variant_records(&|variant, record| acp(&product, variant, record));
            records[0].faults.extend(acp_product_faults(&product));
            records
        }
        Format::Shopify => variant_records(&|variant, record| shopify(&product, variant, options, record)),
        Format::Woocommerce => vec![woocommerce(&product, line)],
        _ => vec![flat(&product, line)],
    }
}

fn text(value: &Value) -> Cow<'_, str> {
    match value {
        Value::String(text) => text.into(),
        Value::Null => "".into(),
        Value::Array(values) => values.iter().map(text).collect::<Vec<_>>().join(",").into(),
        Value::Object(members) if members.is_empty() => "".into(),
        other => other.to_string().into(),
    }
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn put(record: &mut Record, field: Field, value: &Value) {
    record.add(field, &text(value));
}

/// A lone variant needs no group.
fn put_group(record: &mut Record, product: &Value) {
    if list(&product["variants"]).nth(1).is_some() {
        put(record, Field::GroupId, &product["id"]);
    }
}

/// Where the selling price has an old one beside it, a feed calls the old one `price` and the other the sale.
fn put_prices(record: &mut Record, selling: Option<Decimal>, former: Option<Decimal>, currency: &str) {
    let Some(selling) = selling else { return };
    if let Some(former) = former.filter(|former| *former > selling) {
        record.add(Field::Price, &format!("{former} {currency}"));
        record.add(Field::SalePrice, &format!("{selling} {currency}"));
    } else {
        record.add(Field::Price, &format!("{selling} {currency}"));
    }
}

fn from_minor_units(value: &Value, digits: u32) -> Option<Decimal> {
    Decimal::try_new(text(value).parse().ok()?, digits).ok()
}

fn stock_word(is_available: bool) -> &'static str {
    if is_available { "in_stock" } else { "out_of_stock" }
}

fn invalid(field: &'static str, value: &Value, message: &'static str, fix: &'static str) -> Finding {
    Finding::new(Code::InvalidValue, message, fix).in_field(field).quoting(&text(value))
}

fn flat(item: &Value, line: u64) -> Record {
    let mut record = Record::starting_at(line);
    for (name, value) in item.as_object().into_iter().flatten() {
        match Field::named(name) {
            // An item may have both, and then OpenAI's own name counts.
            Some(Field::Id) if name != "id" => record.replace(Field::Id, &text(value), line),
            Some(field) => put(&mut record, field, value),
            None => {}
        }
    }
    record
}

fn acp(product: &Value, variant: &Value, record: &mut Record) {
    put(record, Field::Id, &variant["id"]);
    put(record, Field::Title, &variant["title"]);
    put(record, Field::Link, &variant["url"]);
    put(record, Field::Link, &product["url"]);
    put(record, Field::VariantOptions, &variant["variant_options"]);
    put_group(record, product);
    for barcode in list(&variant["barcodes"]) {
        let scheme = text(&barcode["type"]).to_ascii_lowercase();
        if ["gtin", "upc", "ean", "jan"].iter().any(|name| scheme.starts_with(name)) {
            put(record, Field::Gtin, &barcode["value"]);
        }
    }

    let [selling, former] = ["price", "list_price"].map(|name| {
        let price = variant.get(name).filter(|price| !price.is_null())?;
        let digits = minor_digits(&text(&price["currency"]));
        let amount = digits.and_then(|digits| from_minor_units(&price["amount"], digits));
        if amount.is_none() {
            let message = "The price is not a whole number of minor units with an ISO 4217 code.";
            let fix = r#"Write 19.99 USD as {"amount": 1999, "currency": "USD"}."#;
            record.faults.push(invalid(name, price, message, fix));
        }
        amount
    });
    put_prices(record, selling, former, &text(&variant["price"]["currency"]));

    let availability = &variant["availability"];
    // The list of states is open, so an unknown one is no fault.
    let state = match text(&availability["status"]).as_ref() {
        "in_stock" | "limited_stock" => Some(("in_stock", true)),
        "backorder" => Some(("backorder", true)),
        "preorder" => Some(("preorder", true)),
        "out_of_stock" | "discontinued" => Some(("out_of_stock", false)),
        _ => None,
    };
    match (state, availability["available"].as_bool()) {
        (Some(("in_stock", _)), Some(false)) | (Some((_, false)), Some(true)) => {
            let message = "The members available and status contradict each other.";
            record.faults.push(invalid("availability", availability, message, "Make the two agree."));
        }
        (Some((_, true)), Some(false)) => {}
        (Some((word, _)), _) => record.add(Field::Availability, word),
        (None, Some(is_available)) => record.add(Field::Availability, stock_word(is_available)),
        (None, None) if availability.is_object() || availability.is_null() => {}
        (None, None) => {
            let fix = r#"Write it as {"available": true, "status": "in_stock"}."#;
            record.faults.push(invalid("availability", availability, "The value is not an object.", fix));
        }
    }
    record.faults.extend(forbidden_member(variant, ACP_VARIANT));
}

fn acp_product_faults(product: &Value) -> impl Iterator<Item = Finding> {
    let without_id = text(&product["id"]).is_empty().then(|| {
        Finding::new(Code::MissingField, "The variant's product has no id.", "Add it.").in_field("product.id")
    });
    without_id.into_iter().chain(forbidden_member(product, ACP_PRODUCT))
}

fn forbidden_member(object: &Value, allowed: &str) -> Option<Finding> {
    let name = object.as_object()?.keys().find(|name| !allowed.split(' ').any(|known| known == *name))?;
    let finding =
        Finding::new(Code::InvalidValue, "ACP's schema has no such member.", "Remove or rename it.");
    Some(finding.quoting(name).warning())
}

fn shopify(product: &Value, variant: &Value, options: &FeedOptions, record: &mut Record) {
    put(record, Field::Id, &variant["id"]);
    put(record, Field::Sku, &variant["sku"]);
    put_group(record, product);
    match text(&variant["title"]).as_ref() {
        "" | "Default Title" => put(record, Field::Title, &product["title"]),
        choice => record.add(Field::Title, &format!("{} - {choice}", text(&product["title"]))),
    }
    let path = format!("/products/{}?variant={}", text(&product["handle"]), text(&variant["id"]));
    // A market's folder, such as `/en-gb/`, is kept.
    let link = options.site.as_ref().and_then(|site| {
        let folder = site.path().trim_end_matches('/');
        Url::parse(&format!("{}{folder}{path}", site.origin().ascii_serialization())).ok()
    });
    record.add(Field::Link, link.as_ref().map_or(&path, Url::as_str));
    let [selling, former] = ["price", "compare_at_price"].map(|name| text(&variant[name]).parse().ok());
    put_prices(record, selling, former, options.currency.as_deref().unwrap_or_default());
    if let Some(is_available) = variant["available"].as_bool() {
        record.add(Field::Availability, stock_word(is_available));
    }
}

fn woocommerce(product: &Value, line: u64) -> Record {
    let mut record = Record::starting_at(line);
    put(&mut record, Field::Id, &product["id"]);
    put(&mut record, Field::Sku, &product["sku"]);
    put(&mut record, Field::Link, &product["permalink"]);
    let name = htmlize::unescape(text(&product["name"]));
    match htmlize::unescape(text(&product["variation"])).as_ref() {
        "" => record.add(Field::Title, &name),
        choice => record.add(Field::Title, &format!("{name} - {choice}")),
    }
    if product["parent"].as_u64().is_some_and(|parent| parent > 0) {
        put(&mut record, Field::GroupId, &product["parent"]);
    }
    record.variations = list(&product["variations"]).count();
    // The number of decimals is the shop's setting, and `sale_price` is filled even without a sale.
    let prices = &product["prices"];
    let digits = text(&prices["currency_minor_unit"]).parse().ok();
    let [selling, former] = ["price", "regular_price"].map(|name| from_minor_units(&prices[name], digits?));
    put_prices(&mut record, selling, former, &text(&prices["currency_code"]));
    if let Some(is_in_stock) = product["is_in_stock"].as_bool() {
        let is_awaited = is_in_stock && product["is_on_backorder"] == true;
        record.add(Field::Availability, if is_awaited { "backorder" } else { stock_word(is_in_stock) });
    }
    record
}
