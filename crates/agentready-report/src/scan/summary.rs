//! The sentences that every format of a scan report shares.

use agentready_score::{Change, Comparison, Credit, Report, ScoredCheck, Sector, Status};

use crate::wording::{count, counted};

/// How many priorities the potential score counts.
pub const FIRST_FIXES: usize = 3;

/// The heading of the simulator's run.
pub const SIMULATION: &str = "Simulation (not scored)";

/// "Score 59 of 100: partly ready", or why there is none.
pub fn headline(report: &Report) -> String {
    let card = report.scorecard();
    match card.score().zip(card.level()) {
        Some((score, level)) => format!("Score {score} of 100: {}", level.label()),
        None => "No score: too little could be measured".to_owned(),
    }
}

/// How many products were read, the measured weight, and the cap when one bites.
pub fn basis(report: &Report) -> String {
    let card = report.scorecard();
    let total: u64 = applicable(report).map(|check| u64::from(check.weight())).sum();
    let measured = format!("{}Measured weight {} of {total}", products_read(report), card.measured_weight());
    match card.uncapped_score() {
        None => format!("{measured}; a score needs {}.", card.minimum_weight()),
        Some(uncapped) if Some(uncapped) != card.score() => {
            let cause = if card.blockers().len() == 1 { "the blocker's" } else { "the blockers'" };
            format!("{measured}. Without {cause} cap the score would be {uncapped}.")
        }
        Some(_) => format!("{measured}."),
    }
}

/// "5 of about 5,000 products read. ", or nothing when none was.
fn products_read(report: &Report) -> String {
    let Some(products) = report.products() else { return String::new() };
    let read = products.read() as u64;
    match products.total().map(|total| total as u64).filter(|&total| total > read) {
        Some(total) => format!("{} of about {} read. ", count(read), counted(total, "product")),
        None => format!("{} read. ", counted(read, "product")),
    }
}

/// What a reader must know before trusting the headline.
pub fn caution(report: &Report) -> Option<String> {
    let has_read = |role: &str| report.pages().iter().any(|page| page.role() == role);
    if report.pages().is_empty() {
        let refusal =
            report.scorecard().check("access.bot_response").and_then(|check| check.evidence().first());
        let cause = refusal.map(|item| format!(": {}", item.detail().trim_end_matches('.')));
        Some(format!("No page could be read{}.", cause.unwrap_or_default()))
    } else if report.sector() == Sector::Store && !has_read("product") {
        Some(
            "No product page could be read, so this says nothing about prices, stock or the cart.".to_owned(),
        )
    } else {
        None
    }
}

/// Whether the score reaches `least`, and that in a sentence.
pub fn against_minimum(report: &Report, least: u8) -> (bool, String) {
    match report.scorecard().score() {
        Some(score) if score >= least => (true, format!("The score {score} meets the minimum of {least}.")),
        Some(score) => (false, format!("The score {score} is below {least}.")),
        None => (false, format!("There is no score to hold against the minimum of {least}.")),
    }
}

/// "Scored as a store (…)".
pub fn sector(report: &Report) -> String {
    let reason = report.sector_reason().map(|reason| format!(" ({reason})")).unwrap_or_default();
    format!("Scored as a {}{reason}", report.sector())
}

/// The heading of the first fixes.
pub fn fixes_heading(report: &Report) -> String {
    match report.scorecard().potential_score() {
        Some(potential) => format!("Fix first (potential score {potential})"),
        None => "Fix first".to_owned(),
    }
}

/// When it was scanned, and by which model and engine.
pub fn provenance(report: &Report) -> String {
    let time = report.scanned_at().map(|time| format!("Scanned {time}. ")).unwrap_or_default();
    let engine = report.engine_version().map(|version| format!(", engine {version}")).unwrap_or_default();
    format!("{time}Model {}{engine}.", report.model_name())
}

/// The checks of the site's sector.
pub fn applicable(report: &Report) -> impl Iterator<Item = &ScoredCheck> {
    report.scorecard().checks().iter().filter(|check| check.status() != Status::NotApplicable)
}

/// What a check found, in a sentence.
pub fn finding(check: &ScoredCheck) -> String {
    check.message().map_or_else(|| check.reason().as_str().replace('_', " "), str::to_owned)
}

/// "5.25/7", or "-/7" when it was not measured.
pub fn points(check: &ScoredCheck) -> String {
    let earned = check.credit().map(|credit| two_places(credit.to_f64() * f64::from(check.weight())));
    format!("{}/{}", earned.as_deref().unwrap_or("-"), check.weight())
}

fn two_places(value: f64) -> String {
    ((value * 100.0).round() / 100.0).to_string()
}

/// The verdict on a comparison.
pub fn against_baseline(comparison: &Comparison) -> String {
    let [before, after] = [comparison.score_before(), comparison.score_after()];
    let [from, to] = [before, after].map(|score| score.map_or("none".to_owned(), |score| score.to_string()));
    let blockers: Vec<_> = comparison.new_blockers().iter().map(|id| id.as_str()).collect();
    let verdict = match (comparison.is_regression(), blockers.is_empty()) {
        (true, false) => format!("New blockers since the baseline: {}", blockers.join(", ")),
        (true, true) => "Worse than the baseline".to_owned(),
        _ if after < before => "Checks became unverifiable, but nothing measured lowers the score".to_owned(),
        _ => "No worse than the baseline".to_owned(),
    };
    format!("{verdict}. Score: {from} before, {to} now.")
}

/// "worse: passed, now partly passed (0.5)".
pub fn change(change: &Change) -> String {
    let before = standing(change.status_before(), change.credit_before());
    let after = standing(change.status_after(), change.credit_after());
    format!("{}: was {before}, now {after}", change.kind().label())
}

/// "passed", or "partly passed (0.5)".
pub fn standing(status: Status, credit: Option<Credit>) -> String {
    match (status, credit) {
        (Status::PartlyPassed, Some(credit)) => {
            format!("{} ({})", status.label(), two_places(credit.to_f64()))
        }
        _ => status.label().to_owned(),
    }
}
