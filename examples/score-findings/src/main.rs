//! Scores the findings in a JSON file, or a built-in sample: `cargo run -- findings.json`.

use agentglass_ax::{Finding, Findings, Patch, RecipeStats, Severity, Stage, VerifierDecision};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let findings = match std::env::args().nth(1) {
        Some(path) => Findings::from_json(&std::fs::read_to_string(path)?)?,
        None => sample()?,
    };
    for finding in findings.findings() {
        let points = if finding.is_kept() { finding.severity().weight() } else { 0 };
        println!("-{points:<3} {:<9} {} {}", finding.severity(), finding.id(), finding.summary());
    }

    let score = findings.score();
    println!("+{} for verified patches", score.recovery_bonus());
    println!("AX {}", score.ax());
    println!("Hallucination rate: {}", score.hallucination_summary().unwrap_or("not measurable"));

    // A patch that worked nine times in ten and was merged twice may be reused without a model.
    let stats = RecipeStats::default().with_trials(9, 1).with_decisions(2, 0).with_regression_checks(10, 0);
    let confidence = stats.confidence();
    println!("Recipe confidence {:.3}, cache hit: {}", confidence.value(), confidence.is_cache_hit());
    Ok(())
}

fn sample() -> Result<Findings, agentglass_ax::Error> {
    let findings = [
        Finding::new("overlay", Severity::Critical, Stage::Rule).with_summary("A banner covers the cart."),
        Finding::new("button-name", Severity::High, Stage::Rule).with_summary("A button has no name."),
        Finding::new("login-wall", Severity::High, Stage::Model)
            .with_summary("Prices need a login.")
            .with_verifier_decision(VerifierDecision::FalsePositive),
    ];
    Findings::new(findings, [Patch::new("name-the-button", ["button-name"]).with_verified(true)])
}
