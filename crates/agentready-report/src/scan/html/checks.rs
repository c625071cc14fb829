//! Checks as tasks, and as a table for each category.

use agentready_score::{Category, Model, Report, ScoredCheck};
use askama::Template;
use askama::filters::HtmlSafe;

use crate::html::{Cell, Link, Section};
use crate::scan::{placement, summary};

#[derive(Template)]
#[template(path = "html/task.html")]
struct Task {
    rank: usize,
    row: Row,
    why: Option<String>,
    /// The rank of an earlier task whose code does this one too.
    same_code_as: Option<usize>,
}

#[derive(Template)]
#[template(path = "html/checks.html")]
struct Checks {
    category: &'static str,
    rows: Vec<Row>,
}

#[derive(Template)]
#[template(path = "html/evidence.html")]
struct Evidence {
    items: Vec<(Link, String)>,
}

struct Row {
    check: ScoredCheck,
    result: Cell,
    points: String,
    finding: String,
    evidence: Option<Evidence>,
}

impl HtmlSafe for Task {}
impl HtmlSafe for Checks {}
impl HtmlSafe for Evidence {}

pub fn tasks(report: &Report) -> Section {
    let published = Model::v1(report.sector());
    let ranked = || report.scorecard().priority_checks().zip(1..);
    let first_with = |code| ranked().find(|(check, _)| check.snippet() == Some(code)).map(|(_, rank)| rank);
    let tasks = ranked().map(|(check, rank)| Task {
        rank,
        same_code_as: check.snippet().and_then(first_with).filter(|&first| first < rank),
        row: Row::new(report, check),
        why: published.check(check.id()).map(|check| check.why().to_owned()),
    });
    Section::new("What to fix")
        .with_lead(
            "In order of effect: blockers first, then the checks that lose the most points. \
                    In the code to paste, replace any words in capitals with your own facts.",
        )
        .with(tasks)
}

pub fn all(report: &Report) -> Section {
    let tables = Category::ALL.iter().map(|&category| {
        let checks = summary::applicable(report).filter(|check| check.category() == category);
        Checks { category: category.label(), rows: checks.map(|check| Row::new(report, check)).collect() }
    });
    Section::new("All checks")
        .with_lead("A check that is not verifiable counts neither for the site nor against it.")
        .with(tables.filter(|table| !table.rows.is_empty()))
}

impl Row {
    fn new(report: &Report, check: &ScoredCheck) -> Self {
        let items = check.evidence().iter().map(|item| {
            let detail = Some(item.detail()).filter(|&detail| Some(detail) != check.message());
            (Link::within(item.url(), report.url()), detail.unwrap_or_default().to_owned())
        });
        let items: Vec<_> = items.collect();
        Self {
            check: check.clone(),
            result: super::status_badge(check.status()),
            points: summary::points(check).replace('-', "–"),
            finding: summary::finding(check),
            evidence: (!items.is_empty()).then_some(Evidence { items }),
        }
    }
}
