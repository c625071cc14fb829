//! Audits every page that a crawler fetches. Each thread has an audit of its own, and they merge at the end.

use std::thread;
use std::time::SystemTime;

use agentready_catalog::{Audit, Error};
use agentready_checks::Response;

/// Stands in for your crawler. Every hundredth mug has an old price in its markup.
fn fetch(number: u32) -> (String, Response) {
    let marked = if number.is_multiple_of(100) { "9.00" } else { "12.00" };
    let html = format!(
        r#"<html lang="en"><title>Mug {number}</title>
        <script type="application/ld+json">{{"@context": "https://schema.org", "@type": "Product",
          "name": "Mug {number}", "sku": "M-{number}",
          "offers": {{"@type": "Offer", "price": "{marked}", "priceCurrency": "EUR"}}}}</script>
        <h1>Mug {number}</h1> <p class="price">€12.00</p> <button>Add to cart</button>"#
    );
    let response = Response::new(200, html).with_header("content-type", "text/html; charset=utf-8");
    (format!("https://shop.example/products/mug-{number}"), response)
}

/// Give an audit everything that comes back: pages, redirects, errors, robots.txt and sitemaps.
fn crawl(numbers: impl Iterator<Item = u32>) -> Result<Audit, Error> {
    let mut audit = Audit::new();
    for (url, response) in numbers.map(fetch) {
        audit.add(&url, &response, SystemTime::now())?;
    }
    Ok(audit)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // A worker on another machine would send the same JSON.
    let worker = thread::spawn(|| crawl(101..=200).map(|audit| audit.to_json()));
    let mut audit = crawl(1..=100)?;
    audit.merge(Audit::from_json(worker.join().map_err(|_| "the worker failed")??)?);

    for site in audit.report()?.sites() {
        println!("{}: {} products", site.origin(), site.pages().products());
        for finding in site.findings() {
            println!("{:>5}  {}: {}", finding.count(), finding.check(), finding.message());
            if finding.is_blocker() {
                finding.urls().for_each(|url| println!("       {url}"));
            }
        }
    }
    Ok(())
}
