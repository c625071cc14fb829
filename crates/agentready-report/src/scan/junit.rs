//! The report as JUnit XML: a failed check fails, a partly passed one passes, an unmeasured one is skipped.

use agentready_score::{ScoredCheck, Status};
use askama::Template;

use super::gates::{self, Gate};
use super::{ScanView, summary};
use crate::text::plain;

#[derive(Template)]
#[template(path = "junit.xml")]
pub struct Suite {
    name: String,
    headline: String,
    failures: usize,
    skipped: usize,
    cases: Vec<Case>,
}

struct Case {
    class: String,
    name: String,
    status: Status,
    message: String,
    detail: String,
}

pub fn suite(view: &ScanView) -> Suite {
    let report = view.report;
    let checks = summary::applicable(report).map(check_case);
    let cases: Vec<_> = checks.chain(gates::all(view).into_iter().map(gate_case)).collect();
    let count = |status| cases.iter().filter(|case| case.status == status).count();
    let (failures, skipped) = (count(Status::Failed), count(Status::NotVerifiable));
    Suite { name: plain(report.url()), headline: summary::headline(report), failures, skipped, cases }
}

fn check_case(check: &ScoredCheck) -> Case {
    let message =
        format!("{}, {}: {}", check.status().label(), summary::points(check), summary::finding(check));
    let evidence = check.evidence().iter().map(|item| format!("{}: {}", item.url(), item.detail()));
    let lines = evidence.chain(summary::fix(check).map(|fix| format!("Fix: {fix}")));
    Case::new(check.category().as_str(), check.id().as_str(), check.status(), &message, lines)
}

fn gate_case(gate: Gate) -> Case {
    let status = if gate.has_passed { Status::Passed } else { Status::Failed };
    Case::new("gate", &gate.name, status, &gate.verdict, gate.details.into_iter())
}

impl Case {
    fn new(
        group: &str,
        name: &str,
        status: Status,
        message: &str,
        lines: impl Iterator<Item = String>,
    ) -> Self {
        let message = plain(message);
        let detail = lines.fold(message.clone(), |detail, line| format!("{detail}\n{}", plain(line)));
        Self { class: format!("agentready.{group}"), name: plain(name), status, message, detail }
    }
}
