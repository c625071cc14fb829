//! Price strings, challenge pages, forms and schema.org's examples.

use agentready_checks::{PageOptions, PageReport, Price, ProductReading, Response, Role};
use agentready_score::Status;
use anyhow::{Context, Result};
use rust_decimal::Decimal;
use serde_json::Value;

use super::figure::{Figure, Limit};
use super::reading::{explain, read_page, status};
use crate::pages::{NOW, options_of, read_file, read_rows};

fn text<'a>(row: &'a Value, field: &str) -> &'a str {
    row[field].as_str().unwrap_or_default()
}

pub fn price_strings() -> Result<Figure> {
    let mut figure = Figure::new("price-strings: right amount", Limit::AtLeast(993));
    for row in read_rows("price-strings/prices.jsonl")? {
        let written = text(&row, "text");
        if !written.contains(char::is_numeric) {
            continue;
        }
        let found = match text(&row, "decimal_separator").chars().next() {
            Some(mark) => Price::parse_with_decimal_mark(written, mark),
            None => Price::parse(written),
        };
        let found = found.and_then(|price| price.amount().parse::<Decimal>().ok());
        let expected = text(&row, "amount").parse().ok();
        figure.count(found == expected, format!("{written:?}: {found:?}, not {expected:?}"));
    }
    Ok(figure)
}

pub fn challenges() -> Result<Figure> {
    let mut figure = Figure::new("challenges: classified rightly", Limit::AtLeast(1000));
    for row in read_rows("challenges/labels.jsonl")? {
        let body = read_file(&format!("challenges/{}", text(&row, "file")))?;
        let status =
            u16::try_from(row["status"].as_u64().unwrap_or(200)).context("a status is out of range")?;
        let headers = row["headers"].as_array().into_iter().flatten();
        let headers = headers.filter_map(|header| header[0].as_str().zip(header[1].as_str()));
        let report =
            PageReport::new(&Response::new(status, body).with_headers(headers), *NOW, &options_of(&row)?);
        let is_blocked = report.access() != "content";
        figure.count(row["blocked"] == is_blocked, format!("{}: {}", row["file"], report.access()));
    }
    Ok(figure)
}

/// Each form stands alone under a product's name and price.
pub fn forms() -> Result<Figure> {
    const CHECK: &str = "store.add_to_cart";
    let mut figure = Figure::new("forms: another kind taken for add-to-cart", Limit::AtMost(4));
    let options = PageOptions::default().with_role(Role::Product);
    for row in read_rows("forms/forms.jsonl.gz")?.iter().filter(|row| row["label"] != "order/add to cart") {
        let html = format!(
            "<h1>Steel bottle</h1><p class=price>$19.90</p><p class=stock>In stock</p>{}",
            text(row, "html")
        );
        let report = read_page(html, &options);
        let is_taken = matches!(status(&report, CHECK), Status::Passed | Status::PartlyPassed);
        figure.count(is_taken, explain(text(row, "url"), &report, CHECK));
    }
    Ok(figure)
}

/// Examples whose three sources do not say the same.
const UNLIKE_AT_SOURCE: [&str; 5] = [
    "#eg-0010", // a price of 55 in JSON-LD, and of 1000 elsewhere
    "#eg-0172", // no Event in JSON-LD
    "#eg-0393", // no availability in RDFa
    "#eg-0426", // the year is in only two of the names
    "#eg-0450", // the name is in capitals in only two
];

/// The examples that are written in all three syntaxes, and in one of which a product is read.
pub fn syntaxes() -> Result<Figure> {
    let mut figure = Figure::new("schemaorg-examples: same facts in three syntaxes", Limit::AtLeast(1000));
    for row in read_rows("schemaorg-examples/examples.jsonl")? {
        let sources = ["jsonld", "microdata", "rdfa"].map(|syntax| text(&row, syntax));
        let is_markup = sources
            .iter()
            .zip(["ld+json", "itemscope", "typeof"])
            .all(|(source, sign)| source.contains(sign));
        let facts = sources.map(|source| facts_of(read_page(source, &PageOptions::default()).markup()));
        if is_markup
            && !UNLIKE_AT_SOURCE.contains(&text(&row, "id"))
            && facts.iter().any(|facts| *facts != facts_of(&ProductReading::default()))
        {
            figure.count(facts.iter().all(|one| *one == facts[0]), format!("{}: {facts:?}", row["id"]));
        }
    }
    Ok(figure)
}

fn facts_of(reading: &ProductReading) -> String {
    let price =
        reading.price().and_then(|price| price.parse::<Decimal>().ok()).map(|price| price.normalize());
    let texts = [reading.name(), reading.currency(), reading.sku(), reading.gtin(), reading.brand()];
    format!("{texts:?} {price:?} {:?}", reading.availability()).replace("Some", "").replace("None", "-")
}
