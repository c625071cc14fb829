//! Adds a check of your own to the published model and changes its weights. No trait is needed: a check is
//! an id with a weight, and you supply its result.

use std::error::Error;
use std::time::SystemTime;

use agentready_checks::{Evidence, Response, evaluate};
use agentready_score::{
    Assessment, Category, Check, CheckId, CheckResult, EvidenceItem, Model, Outcome, Report, Role, Sector,
};

const URL: &str = "https://shop.example/products/lamp";
const PAGE: &str = r#"<title>Desk lamp</title><h1>Desk lamp</h1><p class="price">€59.00</p><button>Add to cart</button>
<script type="application/ld+json">{"@type": "Product", "name": "Desk lamp", "brand": "Lumen",
"offers": {"price": "59.00", "priceCurrency": "EUR", "availability": "InStock", "sku": "L-2"}}</script>"#;

fn main() -> Result<(), Box<dyn Error>> {
    let energy_label = Check::new("acme.energy_label", Category::ProductData, 10)
        .with_title("The energy class is stated")
        .with_fix("Show the energy class beside the price.");
    let model = Model::v1(Sector::Store)
        .to_builder("acme-lighting")
        .with_check(energy_label)
        .with_weight(CheckId::STORE_IDENTIFIERS, 8)
        .without_check(CheckId::ACCESS_AGENT_TEXT)
        .build()?;

    let evidence =
        Evidence::builder(URL, SystemTime::now())?.with_page(URL, Response::new(200, PAGE))?.build();
    let assessment = evaluate(&model, &evidence);
    let own_result = check_energy_label(&assessment, &evidence);
    let report = Report::new(&model, assessment.with_result(own_result))?;

    println!("{} gives {:?}", report.model_name(), report.scorecard().score());
    for check in report.scorecard().priority_checks().take(3) {
        println!("{} loses {:.1}: {}", check.id(), check.points_lost(), check.fix().unwrap_or_default());
    }
    Ok(())
}

/// Reads the first sampled product. This works alike on held pages, a live scan and saved evidence.
fn check_energy_label(assessment: &Assessment, evidence: &Evidence) -> CheckResult {
    let product = assessment.pages().iter().find(|page| page.role() == Role::Product);
    let Some((url, page)) = product.and_then(|page| Some((page.url(), evidence.page(page.url())?))) else {
        return CheckResult::new("acme.energy_label", Outcome::NotVerifiable);
    };
    let is_marked_up = page.items().any(|item| item.item("hasEnergyConsumptionDetails").is_some());
    if is_marked_up || page.text().to_lowercase().contains("energy class") {
        return CheckResult::new("acme.energy_label", Outcome::Passed);
    }
    CheckResult::new("acme.energy_label", Outcome::Failed)
        .with_reason("no_energy_class")
        .with_evidence(EvidenceItem::new(url, "the page never says \"energy class\""))
}
