//! The report for a spreadsheet: a row for each check.

use agentready_score::Report;

use super::summary;

pub fn render(report: &Report) -> String {
    let rows = summary::applicable(report).map(|check| {
        [
            report.url().to_owned(),
            check.id().to_string(),
            check.category().as_str().to_owned(),
            check.status().as_str().to_owned(),
            check.credit().map(|credit| credit.to_f64().to_string()).unwrap_or_default(),
            check.weight().to_string(),
            check.is_blocker().to_string(),
            check.reason().as_str().to_owned(),
            summary::finding(check),
            summary::fix(check).unwrap_or_default(),
        ]
    });
    let header =
        ["site", "check", "category", "status", "credit", "weight", "blocker", "reason", "finding", "fix"];
    crate::csv::table(header, rows)
}
