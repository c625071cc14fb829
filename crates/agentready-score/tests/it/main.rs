//! The formulas through the public API.
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod formulas;
mod oracle;
mod properties;
mod reports;

use agentready_score::{Category, Check, CheckResult, Credit, Model, Outcome, Scorecard, Sector, score};

/// A check and its outcome. Its id is `c` and its position.
#[derive(Clone, Debug)]
struct Row {
    weight: u32,
    category: Category,
    critical: bool,
    eliminating: bool,
    outcome: Outcome,
}

impl Row {
    fn new(weight: u32, outcome: Outcome) -> Self {
        Self { weight, category: Category::Access, critical: false, eliminating: false, outcome }
    }

    fn critical(self) -> Self {
        Self { critical: true, ..self }
    }
}

fn partly(part: u64, whole: u64) -> Outcome {
    Outcome::PartlyPassed(Credit::ratio(part, whole).unwrap())
}

fn model_and_results(rows: &[Row]) -> (Model, Vec<CheckResult>) {
    let mut builder = Model::builder("test", Sector::Store);
    let mut results = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let check = Check::new(format!("c{index}"), row.category, row.weight);
        results.push(CheckResult::new(check.id(), row.outcome));
        builder = builder.with_check(check.with_critical(row.critical).with_eliminating(row.eliminating));
    }
    (builder.build().unwrap(), results)
}

fn card(rows: &[Row]) -> Scorecard {
    let (model, results) = model_and_results(rows);
    score(&model, &results).unwrap()
}
