//! The conditions under which a scan fails a build. A gate passes only on what was measured.

use agentready_score::{CheckId, Comparison, Report};

use super::{ScanView, summary};
use crate::wording::counted;

pub struct Gate {
    pub name: String,
    pub has_passed: bool,
    pub verdict: String,
    pub details: Vec<String>,
}

/// What an audit knows of single products, which the score may not show.
#[derive(Clone, Copy, Debug)]
pub enum ProductLoss {
    Broke(u64),
    MostlyUnread,
}

/// The gates that were asked for. A page that the user named is one only beside another.
pub fn all(view: &ScanView) -> Vec<Gate> {
    let minimum = view.min_score.map(|least| minimum(view.report, least));
    let mut gates: Vec<_> =
        minimum.into_iter().chain(view.baseline.map(|comparison| baseline(view, comparison))).collect();
    if !gates.is_empty() {
        gates.extend(view.unread_pages.iter().map(|(page, cause)| Gate {
            name: format!("page {page}"),
            has_passed: false,
            verdict: summary::unread_page(page, cause),
            details: Vec::new(),
        }));
    }
    gates
}

pub fn minimum(report: &Report, least: u8) -> Gate {
    let (has_passed, verdict) = match report.scorecard().score() {
        None => (false, format!("There is no score to hold against the minimum of {least}.")),
        Some(score) if score < least => (false, format!("The score {score} is below {least}.")),
        Some(score) if summary::lacks_offers(report) => (
            false,
            format!(
                "The score {score} does not count against the minimum of {least}: nothing on offer could be read."
            ),
        ),
        Some(score) => (true, format!("The score {score} meets the minimum of {least}.")),
    };
    Gate { name: "min-score".into(), has_passed, verdict, details: Vec::from_iter(summary::caution(report)) }
}

pub fn baseline(view: &ScanView, comparison: &Comparison) -> Gate {
    let [before, after] = [comparison.score_before(), comparison.score_after()];
    let [from, to] = [before, after].map(|score| score.map_or("none".to_owned(), |score| score.to_string()));
    let list = |ids: &[CheckId]| ids.iter().map(CheckId::as_str).collect::<Vec<_>>().join(", ");
    let finding = match (comparison.new_blockers(), comparison.lost_critical_checks()) {
        (blockers @ [_, ..], _) => format!("New blockers since the baseline: {}", list(blockers)),
        _ if after.is_none() => "Too little could be measured to compare with the baseline".to_owned(),
        (_, lost @ [_, ..]) => format!("Critical checks can no longer be measured: {}", list(lost)),
        _ if comparison.lost_most_offers() => {
            "Most of what the baseline read on offer no longer opens".to_owned()
        }
        _ if comparison.is_regression() && after >= before => {
            "Worse than the baseline, which checks that became unverifiable hide in the score".to_owned()
        }
        _ if comparison.is_regression() || view.product_loss.is_some() => {
            "Worse than the baseline".to_owned()
        }
        _ if after < before => "Checks became unverifiable, but nothing measured lowers the score".to_owned(),
        _ => "No worse than the baseline".to_owned(),
    };
    let loss = match view.product_loss {
        Some(ProductLoss::Broke(products)) => format!(" {} broke.", counted(products, "product")),
        Some(ProductLoss::MostlyUnread) => " Most of its products were not read.".to_owned(),
        None => String::new(),
    };
    let changes =
        comparison.changes().iter().map(|change| format!("{} {}", change.id(), summary::change(change)));
    Gate {
        name: "baseline".into(),
        has_passed: !comparison.is_regression() && after.is_some() && view.product_loss.is_none(),
        verdict: format!("{finding}.{loss} Score: {from} before, {to} now."),
        details: changes.collect(),
    }
}
