//! The sentences that every format of a scan report shares.

use agentready_score::{Change, Credit, Reason, Report, ScoredCheck, Sector, Status};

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
    if report.pages().is_empty() {
        let refusal =
            report.scorecard().check("access.bot_response").and_then(|check| check.evidence().first());
        let cause = refusal.map(|item| format!(": {}", item.detail().trim_end_matches('.')));
        Some(format!("No page could be read{}.", cause.unwrap_or_default()))
    } else if lacks_offers(report) && report.sector() != Sector::Store {
        let kind = if report.sector() == Sector::Hotel { "room" } else { "service" };
        Some(format!("No {kind} page could be read, so this says nothing about what is on offer."))
    } else if lacks_offers(report) {
        Some(
            "No product page could be read, so this says nothing about prices, stock or the cart.".to_owned(),
        )
    } else {
        None
    }
}

/// Whether pages were read, but none of the products, rooms or services that the site is there to sell.
pub fn lacks_offers(report: &Report) -> bool {
    let has_product = report.pages().iter().any(|page| page.role() == "product");
    let card = report.scorecard();
    let mut eliminating = card.eliminated_by().iter().filter_map(|id| card.check(id));
    eliminating.any(|check| *check.reason() == Reason::NO_READABLE_OFFER)
        || (report.sector() == Sector::Store && !report.pages().is_empty() && !has_product)
}

pub fn unread_page(page: &str, cause: &str) -> String {
    format!("The page {page} was asked for and could not be read: {}.", cause.trim_end_matches('.'))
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

/// What to change, with the steps on the site's platform.
pub fn fix(check: &ScoredCheck) -> Option<String> {
    let fix = check.fix()?;
    Some(check.platform_fix().map_or_else(|| fix.to_owned(), |steps| format!("{fix} {steps}")))
}

/// "5.25/7", or "-/7" when it was not measured.
pub fn points(check: &ScoredCheck) -> String {
    let earned = check.credit().map(|credit| two_places(credit.to_f64() * f64::from(check.weight())));
    format!("{}/{}", earned.as_deref().unwrap_or("-"), check.weight())
}

fn two_places(value: f64) -> String {
    ((value * 100.0).round() / 100.0).to_string()
}

/// "worse: passed, now partly passed (0.5)".
pub fn change(change: &Change) -> String {
    let before = standing(change.status_before(), change.credit_before());
    let after = standing(change.status_after(), change.credit_after());
    if before == after {
        return format!("slightly {}: still {after}", change.kind().label());
    }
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
