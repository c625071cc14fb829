//! Scores pages that a crawler has already fetched, and replays the saved evidence.

use std::error::Error;
use std::time::SystemTime;

use agentready_checks::{Evidence, Response, evaluate};
use agentready_score::{Model, Report, Status};

/// Stands for your crawler's store: address, status and body.
const CRAWLED: [(&str, u16, &str); 4] = [
    ("https://shop.example/robots.txt", 200, "User-agent: GPTBot\nDisallow: /"),
    ("https://shop.example/llms.txt", 404, ""),
    (
        "https://shop.example/",
        200,
        r#"<title>Fernwood</title><h1>Fernwood</h1><p>Stoneware from our own kiln. Write to hello@shop.example.</p>
        <a href="/mug">Stoneware mug</a> <a href="/returns">Returns</a>"#,
    ),
    (
        "https://shop.example/mug",
        200,
        r#"<title>Stoneware mug</title><h1>Stoneware mug</h1><p class="price">£14.00</p><button>Add to cart</button>
        <script type="application/ld+json">{"@type": "Product", "name": "Stoneware mug", "sku": "MUG-1",
        "offers": {"price": "14.00", "priceCurrency": "GBP", "availability": "InStock"}}</script>"#,
    ),
];

fn main() -> Result<(), Box<dyn Error>> {
    let mut builder = Evidence::builder("https://shop.example", SystemTime::now())?;
    for (url, status, body) in CRAWLED {
        builder = builder.with_page(url, Response::new(status, body))?;
    }
    let evidence = builder.build();

    let model = Model::v1(evidence.sector());
    let report = Report::new(&model, evaluate(&model, &evidence))?;
    let card = report.scorecard();
    println!("score {:?} from a measured weight of {}", card.score(), card.measured_weight());
    for check in card.checks().iter().filter(|check| check.status() == Status::NotVerifiable) {
        println!("not verifiable: {} ({})", check.id(), check.reason());
    }

    // Keep this text, and any later release gives the report again without the crawler.
    let replayed = Evidence::from_json(evidence.to_json())?;
    assert_eq!(Report::new(&model, evaluate(&model, &replayed))?, report);
    Ok(())
}
