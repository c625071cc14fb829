//! Scores check results that came from your own crawler or database.

use agentready_score::{Category, CheckResult, Credit, EvidenceItem, Model, Outcome, Sector, score};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let results = [
        CheckResult::new("access.robots_agents", Outcome::Passed),
        CheckResult::new("access.bot_response", Outcome::Passed),
        CheckResult::new("access.no_js_content", Outcome::Passed),
        CheckResult::new("store.product_markup", Outcome::Passed),
        // Three of the offer's four fields are there.
        CheckResult::new("store.offer", Outcome::PartlyPassed(Credit::ratio(3, 4)?)),
        CheckResult::new("store.returns", Outcome::Failed)
            .with_reason("no_policy")
            .with_evidence(EvidenceItem::new("https://shop.example/", "no link to a return policy")),
        // What you could not see neither earns nor costs points. Leaving a check out means the same.
        CheckResult::new("store.checkout", Outcome::NotVerifiable).with_reason("challenge"),
    ];

    let model = Model::v1(Sector::Store);
    let card = score(&model, &results)?;

    match card.score().zip(card.level()) {
        Some((score, level)) => println!("Score {score}, {}", level.label()),
        None => println!("Too little was measured for a score"),
    }
    println!("Measured weight {} of {}", card.measured_weight(), model.total_weight());
    for &category in Category::ALL {
        if let Some(score) = card.category_score(category) {
            println!("  {}: {score}", category.label());
        }
    }
    for check in card.priority_checks() {
        println!("{} loses {:.2}: {}", check.id(), check.points_lost(), check.fix().unwrap_or_default());
    }
    Ok(())
}
