//! Small pages, read through the public API.

mod checks;
mod markets;
mod page_kinds;
mod price_match;
mod reading;
mod themes;
mod variants;

use std::time::{Duration, SystemTime};

use agentready_model::CheckResult;
use serde_json::{Value, json};

use crate::{PageOptions, PageReport, Response, Role};

const BUY: &str = r#"<form action="/cart/add" method="post"><button>Add to cart</button></form>"#;

/// Reads `body` as the product page of an oak stool, on the first day of 2026.
fn read(body: &str) -> PageReport {
    read_at("https://shop.example/products/oak-stool", &format!("<title>Oak stool | Joinery</title>{body}"))
}

fn read_at(url: &str, html: &str) -> PageReport {
    let options = PageOptions::default().with_url(url).unwrap().with_role(Role::Product);
    let now = SystemTime::UNIX_EPOCH + Duration::from_secs(1_767_225_600);
    PageReport::new(&Response::new(200, html), now, &options)
}

/// The stool's heading, `shown` and a buy button.
fn main_with(shown: &str) -> String {
    format!("<main><h1>Oak stool</h1>{shown}{BUY}</main>")
}

fn script(item: &Value) -> String {
    format!(r#"<script type="application/ld+json">{item}</script>"#)
}

/// JSON-LD for the stool, with `more` properties.
fn stool(more: Value) -> String {
    let mut item = json!({"@context": "https://schema.org", "@type": "Product", "name": "Oak stool"});
    item.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    script(&item)
}

fn offer(price: &str) -> Value {
    json!({"@type": "Offer", "price": price, "priceCurrency": "EUR", "availability": "https://schema.org/InStock"})
}

fn card(name: &str, price: &str) -> String {
    format!(
        r#"<li class="item"><a href="/products/{name}"><img src="a.jpg">{name}</a><p class="price">{price}</p></li>"#
    )
}

fn result<'a>(report: &'a PageReport, check: &str) -> &'a CheckResult {
    let id = format!("store.{check}");
    report.checks().iter().map(|check| check.result()).find(|result| result.id() == id.as_str()).unwrap()
}

/// A check's reason and credit, such as "struck_price 0.5". Without a credit it is not verifiable.
fn verdict(report: &PageReport, check: &str) -> String {
    let result = result(report, check);
    match result.outcome().credit() {
        Some(credit) => format!("{} {}", result.reason(), (credit.to_f64() * 100.0).round() / 100.0),
        None => result.reason().to_string(),
    }
}

/// Reports every row that differs, not only the first.
fn assert_rows<'a>(rows: impl IntoIterator<Item = (&'a str, String, &'a str)>) {
    let wrong = rows.into_iter().filter(|(_, found, expected)| found != expected);
    let wrong: Vec<_> =
        wrong.map(|(case, found, expected)| format!("{case}: {found:?}, not {expected:?}")).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
