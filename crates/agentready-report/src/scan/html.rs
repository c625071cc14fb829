//! The report for a client: the verdict, then tasks, then every check.

pub mod checks;
mod verdict;

#[cfg(feature = "simulate")]
use agentready_browser::Run;
use agentready_score::{ChangeKind, CheckId, Comparison, Level, Report, Scorecard, Status};

use super::{ScanView, gates, summary};
use crate::html::{Callout, Cell, Link, Page, Section, Table, Tone, site_name};
#[cfg(feature = "simulate")]
use crate::simulate;
use crate::wording::capitalised;

pub fn document(view: &ScanView) -> Page {
    let report = view.report;
    let mut sections = vec![overview(view)];
    sections.extend(view.baseline.map(|comparison| baseline(view, comparison)));
    sections.push(checks::tasks(report));
    #[cfg(feature = "simulate")]
    sections.extend(view.simulation.map(simulate::section));
    // Without a score, the closed pages are the explanation.
    let place = if report.scorecard().score().is_some() { sections.len() } else { 1 };
    sections.insert(place, closed_pages(report));
    sections.extend([checks::all(report), pages_read(report)]);
    let day = report.scanned_at().map(|time| format!("Scanned on {}. ", crate::wording::long_date(time)));
    Page {
        kind: "AI agent readiness",
        title: site_name(report.url()),
        subtitle: format!("{}{}.", day.unwrap_or_default(), summary::sector(report)),
        sections,
        footer: summary::provenance(report),
    }
}

pub fn overview(view: &ScanView) -> Section {
    let (report, card) = (view.report, view.report.scorecard());
    let blockers = if card.blockers().len() == 1 { "Blocker" } else { "Blockers" };
    let section = Section::new("Summary").with([verdict::Verdict::new(report)]).with(Callout::new(
        Tone::Fair,
        "Read this first",
        view.cautions(),
    ));
    #[cfg(feature = "simulate")]
    let section = section.with(view.simulation.and_then(failed_walk));
    section.with(failures(card, blockers, card.blockers())).with(failures(
        card,
        "An agent would drop this seller",
        card.eliminated_by(),
    ))
}

#[cfg(feature = "simulate")]
fn failed_walk(run: &Run) -> Option<Callout> {
    let tone = if run.is_conclusive() { Tone::Bad } else { Tone::Fair };
    let title = format!("In a browser: {}", simulate::outcome(run).0.to_lowercase());
    Callout::new(tone, &title, simulate::remarks(run).filter(|_| !run.reached()))
}

fn failures(card: &Scorecard, title: &str, ids: &[CheckId]) -> Option<Callout> {
    Callout::new(Tone::Bad, title, ids.iter().filter_map(|id| card.check(id)).map(summary::finding))
}

fn baseline(view: &ScanView, comparison: &Comparison) -> Section {
    let (report, gate) = (view.report, gates::baseline(view, comparison));
    let (tone, title) =
        if gate.has_passed { (Tone::Neutral, "No measured regression") } else { (Tone::Bad, "Regression") };
    let rows = comparison.changes().iter().map(|change| {
        let id = change.id().as_str();
        let tone = match change.kind() {
            ChangeKind::Worse => Tone::Bad,
            ChangeKind::Better => Tone::Good,
            _ => Tone::Neutral,
        };
        [
            Cell::text(report.scorecard().check(id).map_or(id, |check| check.title())).with_note(id),
            Cell::badge(capitalised(change.kind().label()), tone),
            Cell::text(summary::standing(change.status_before(), change.credit_before())),
            Cell::text(summary::standing(change.status_after(), change.credit_after())),
        ]
    });
    Section::new("Against the baseline").with(Callout::new(tone, title, [gate.verdict])).with(Table::new(
        "Checks that changed",
        ["Check", "Change", "Before", "Now"],
        rows,
    ))
}

fn closed_pages(report: &Report) -> Section {
    let rows = report.closed().iter().map(|page| {
        let reason = Cell::badge(capitalised(page.reason().as_str()), Tone::Neutral);
        [Cell::link(Link::within(page.url(), report.url())), reason]
    });
    Section::new("Closed to the scan")
        .with_lead("The scan could not read these pages, so it says nothing about what is on them.")
        .with(Table::new("Closed pages", ["Page", "Reason"], rows))
}

fn pages_read(report: &Report) -> Section {
    let rows = report
        .pages()
        .iter()
        .map(|page| [Cell::link(Link::within(page.url(), report.url())), Cell::text(page.role())]);
    Section::new("Sample")
        .with_lead("The findings rest on these pages, read without running their scripts.")
        .with(Table::new("Sampled pages", ["Page", "Read as"], rows))
}

pub fn level_tone(level: Option<Level>) -> Tone {
    match level {
        Some(Level::AgentReady) => Tone::Good,
        Some(Level::HardToRead) => Tone::Bad,
        Some(_) => Tone::Fair,
        None => Tone::Neutral,
    }
}

pub fn status_badge(status: Status) -> Cell {
    let tone = match status {
        Status::Passed => Tone::Good,
        Status::PartlyPassed => Tone::Fair,
        Status::Failed => Tone::Bad,
        _ => Tone::Neutral,
    };
    Cell::badge(capitalised(status.label()), tone)
}
