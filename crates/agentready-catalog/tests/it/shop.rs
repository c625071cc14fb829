//! A made-up shop whose pages a test can spoil.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime};

use agentready_catalog::{Audit, SiteReport};
use agentready_checks::Response;
use serde_json::json;

pub const ORIGIN: &str = "https://shop.example";

/// Responses by path.
#[derive(Clone)]
pub struct Shop(pub BTreeMap<String, Response>);

pub fn time(seconds: u64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(1_780_000_000 + seconds)
}

pub fn page(title: &str, head: &str, main: &str) -> Response {
    let html = format!(
        r#"<!doctype html><html lang="en"><title>{title}</title><meta name="description" content="Mugs">{head}
        <header><a href="/">Fernwood</a> <a href="/collections/all">Shop</a> <a href="/cart">Cart</a></header>
        <main><h1>{title}</h1>{main}</main>
        <footer><a href="/info?id=1">Returns</a> <a href="/info?id=2">Shipping</a></footer>"#
    );
    Response::new(200, html).with_header("content-type", "text/html; charset=utf-8")
}

pub fn product(number: usize) -> Response {
    let markup = json!({"@context": "https://schema.org", "@type": "Product", "name": format!("Mug {number}"),
        "sku": format!("M-{number}"), "mpn": format!("F{number}"), "brand": "Fernwood",
        "offers": {"@type": "Offer", "price": "12.00", "priceCurrency": "EUR", "availability": "InStock"}});
    let head = format!(
        r#"<link rel="canonical" href="/products/mug-{number}"><script type="application/ld+json">{markup}</script>"#
    );
    let main = r#"<p class="price">€12.00</p><p>In stock</p>
        <form action="/cart/add" method="post"><button>Add to cart</button></form>"#;
    page(&format!("Mug {number}"), &head, main)
}

pub fn tiles(numbers: impl IntoIterator<Item = usize>) -> String {
    let tile = |number| format!(r#"<li><a href="/products/mug-{number}">Mug {number}</a> €12.00</li>"#);
    format!(
        "<ul>{}</ul><p>{}</p>",
        String::from_iter(numbers.into_iter().map(tile)),
        "Made by hand. ".repeat(30)
    )
}

pub fn sitemap(paths: impl IntoIterator<Item = String>) -> Response {
    let entries: String =
        paths.into_iter().map(|path| format!("<url><loc>{ORIGIN}{path}</loc></url>")).collect();
    Response::new(200, format!("<?xml version=\"1.0\"?><urlset>{entries}</urlset>"))
}

pub fn path(number: usize) -> String {
    format!("/products/mug-{number}")
}

pub fn replaced(response: &Response, from: &str, to: &str) -> Response {
    let body = String::from_utf8_lossy(response.body());
    assert!(body.contains(from), "{from}");
    Response::new(response.status(), body.replace(from, to)).with_headers(response.headers())
}

impl Shop {
    /// Its home page links the first five products.
    pub fn new(products: usize) -> Self {
        let mut shop = Self((1..=products).map(|number| (path(number), product(number))).collect());
        shop.put("/", page("Fernwood", "", &tiles(1..=products.min(5))));
        shop.put("/collections/all", page("All mugs", "", &tiles(1..=products)));
        shop.put("/info?id=1", page("Good to know", "", "<p>You can return any item within 30 days.</p>"));
        shop.put(
            "/info?id=2",
            page("How it comes", "", "<p>Shipping costs €4 and takes 2 days in Germany.</p>"),
        );
        shop.put(
            "/robots.txt",
            Response::new(200, format!("User-agent: *\nSitemap: {ORIGIN}/sitemap.xml\n")),
        );
        shop.put("/sitemap.xml", sitemap((1..=products).map(path)));
        shop
    }

    pub fn put(&mut self, path: &str, response: Response) {
        self.0.insert(path.to_owned(), response);
    }

    pub fn replace(&mut self, path: &str, from: &str, to: &str) {
        self.put(path, replaced(&self.0[path], from, to));
    }

    pub fn misprice(&mut self, number: usize) {
        self.replace(&path(number), r#""price":"12.00""#, r#""price":"17.00""#);
    }

    pub fn audit(&self) -> Audit {
        let mut audit = Audit::new();
        self.0
            .iter()
            .for_each(|(path, answer)| audit.add(&format!("{ORIGIN}{path}"), answer, time(0)).unwrap());
        audit
    }

    pub fn report(&self) -> SiteReport {
        self.audit().report().unwrap().sites()[0].clone()
    }
}

/// The paths that have a finding with this reason.
pub fn with_reason<'a>(site: &'a SiteReport, reason: &str) -> Vec<&'a str> {
    let findings = site.findings().iter().filter(|finding| *finding.reason() == reason);
    findings.flat_map(|finding| finding.urls()).map(|url| url.trim_start_matches(ORIGIN)).collect()
}
