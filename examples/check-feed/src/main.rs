//! Streams a product feed, and compares each item with a page that you hold.
//!
//! Any `Read` will do for the feed, such as a gzipped file. To have the library say which pages it needs, and
//! to get a whole report, use `FeedCheck`.

use std::error::Error;
use std::time::SystemTime;

use agentready_catalog::feed::{Comparison, FeedOptions, FeedReader, LandingPage, compare};
use agentready_checks::{PageOptions, ParsedPage, Response};

const FEED: &str = "\
id;title;description;link;image link;price;availability;brand;gtin;item group id;size
mug-s;Mug, small;Stoneware;https://shop.example/mug;https://shop.example/mug.jpg;12,50 EUR;In Stock;Fernwood;4006381333931;mug;S
mug-l;Mug, large;Stoneware;https://shop.example/mug;https://shop.example/mug.jpg;14,00 EUR;In Stock;Fernwood;4006381333949;mug;L
";

/// Stands for your crawler, or your store of pages.
fn page_at(_link: &str) -> Response {
    let html = r#"<h1>Mug</h1> <p class="price">From €12.50</p> <button>Add to cart</button>
        <script type="application/ld+json">{"@type": "Product", "name": "Mug", "offers": [
          {"sku": "mug-s", "price": "12.50", "priceCurrency": "EUR", "availability": "InStock"},
          {"sku": "mug-l", "price": "15.00", "priceCurrency": "EUR", "availability": "InStock"}]}</script>"#;
    Response::new(200, html)
}

fn main() -> Result<(), Box<dyn Error>> {
    let now = SystemTime::now();
    for item in FeedReader::new(FEED.as_bytes(), &FeedOptions::default())? {
        let item = item?;
        let id = item.id().unwrap_or("?");
        for finding in item.findings() {
            println!("{id}, line {}: {} {}", item.line(), finding.message(), finding.fix());
        }
        let Some(link) = item.link() else { continue };
        let Ok(page) = ParsedPage::new(&page_at(link), &PageOptions::default().with_url(link)?) else {
            println!("{id}: its page could not be read");
            continue;
        };
        match compare(&item, &LandingPage::new(&page, &page.report(now)), now) {
            Comparison::Differs(findings) => {
                for finding in findings {
                    let [feed, page] =
                        [finding.feed_value(), finding.page_value()].map(Option::unwrap_or_default);
                    println!("{id}: {}, {feed} in the feed and {page} on the page", finding.code());
                }
            }
            Comparison::NotCompared(obstacle) => println!("{id}: not compared. {}", obstacle.message()),
            _ => println!("{id}: agrees with its page"),
        }
    }
    Ok(())
}
