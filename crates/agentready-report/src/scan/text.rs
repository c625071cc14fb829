//! The report for a terminal: the verdict and the first fixes, then every check.

use std::fmt::{self, Write};

use agentready_score::{Category, CheckId, Comparison, Level, Report, ScoredCheck, Status};
use anstyle::Style;

use super::{ScanView, gates, summary};
#[cfg(feature = "simulate")]
use crate::simulate;
use crate::text::{BAD, BOLD, DIM, FAIR, GOOD, paint, plain, wrap};

const EVIDENCE_SHOWN: usize = 3;
const BAR_CELLS: usize = 20;

pub fn write(text: &mut String, view: &ScanView) -> fmt::Result {
    let report = view.report;
    verdict(text, view)?;
    first_fixes(text, report)?;
    if let Some(comparison) = view.baseline {
        baseline(text, view, comparison)?;
    }
    #[cfg(feature = "simulate")]
    if let Some(run) = view.simulation {
        heading(text, summary::SIMULATION)?;
        simulate::render(run)
            .lines()
            .try_for_each(|line| writeln!(text, "{}", format!("  {line}").trim_end()))?;
    }
    closed_pages(text, report)?;
    categories(text, report)?;
    for &category in Category::ALL {
        let mut checks = summary::applicable(report).filter(|check| check.category() == category).peekable();
        if checks.peek().is_some() {
            heading(text, category.label())?;
        }
        checks.try_for_each(|check| check_row(text, report, check))?;
    }
    let footer = format!("{} `agentready explain ID` describes a check.", summary::provenance(report));
    writeln!(text, "\n{}", paint(DIM, wrap(footer, 0)))
}

pub fn heading(text: &mut String, title: &str) -> fmt::Result {
    writeln!(text, "\n{}", paint(BOLD, title))
}

pub fn verdict(text: &mut String, view: &ScanView) -> fmt::Result {
    let (report, card) = (view.report, view.report.scorecard());
    let style = match card.level() {
        Some(Level::AgentReady) => GOOD,
        Some(Level::HardToRead) => BAD,
        _ => FAIR,
    };
    writeln!(text, "{}  {}", paint(style.bold(), summary::headline(report)), plain(report.url()))?;
    writeln!(text, "{}\n{}.", summary::basis(report), wrap(summary::sector(report), 0))?;
    let cautions = view.cautions();
    cautions.iter().try_for_each(|caution| writeln!(text, "{}", paint(FAIR, wrap(caution, 0))))?;
    if cautions.is_empty() && card.blockers().is_empty() {
        writeln!(text, "No blockers.")?;
    }
    failures(text, report, "Blockers", card.blockers())?;
    failures(text, report, "An agent would drop this seller", card.eliminated_by())
}

fn failures(text: &mut String, report: &Report, title: &str, ids: &[CheckId]) -> fmt::Result {
    if !ids.is_empty() {
        heading(text, title)?;
    }
    for check in ids.iter().filter_map(|id| report.scorecard().check(id)) {
        writeln!(text, "  {}\n{}", paint(BAD, plain(check.id())), wrap(summary::finding(check), 5))?;
    }
    Ok(())
}

pub fn first_fixes(text: &mut String, report: &Report) -> fmt::Result {
    if !report.scorecard().priorities().is_empty() {
        heading(text, &summary::fixes_heading(report))?;
    }
    // Several checks are often mended by the same steps, which are told once.
    let mut told = Vec::new();
    for (check, rank) in report.scorecard().priority_checks().zip(1..=summary::FIRST_FIXES) {
        writeln!(text, "  {rank}. {}  {}", plain(check.id()), paint(DIM, summary::points(check)))?;
        writeln!(text, "{}", wrap(check.fix().unwrap_or(check.title()), 5))?;
        let Some(fix) = check.platform_fix() else { continue };
        let steps: Vec<_> =
            fix.steps().iter().map(String::as_str).filter(|step| !told.contains(step)).collect();
        let new =
            if steps.is_empty() { "the steps above mend this too.".to_owned() } else { steps.join(" ") };
        writeln!(text, "{}", wrap(format!("On {}: {new}", fix.platform()), 5))?;
        told.extend(steps);
    }
    if !told.is_empty() {
        writeln!(text, "{}", paint(DIM, "  --format html, markdown or json has the code."))?;
    }
    Ok(())
}

pub fn baseline(text: &mut String, view: &ScanView, comparison: &Comparison) -> fmt::Result {
    heading(text, "Against the baseline")?;
    let gate = gates::baseline(view, comparison);
    let style = if gate.has_passed { Style::new() } else { BAD };
    writeln!(text, "{}", paint(style, wrap(gate.verdict, 2)))?;
    comparison
        .changes()
        .iter()
        .try_for_each(|c| writeln!(text, "  {:<26} {}", plain(c.id()), summary::change(c)))
}

fn closed_pages(text: &mut String, report: &Report) -> fmt::Result {
    if !report.closed().is_empty() {
        heading(text, "Closed to the scan")?;
    }
    report
        .closed()
        .iter()
        .try_for_each(|page| writeln!(text, "  {:<16} {}", plain(page.reason()), plain(page.url())))
}

fn categories(text: &mut String, report: &Report) -> fmt::Result {
    heading(text, "Categories")?;
    for &category in Category::ALL {
        let figure =
            report.scorecard().category_score(category).map_or(paint(DIM, "not measured"), |score| {
                let filled = usize::from(score) * BAR_CELLS / 100;
                format!("{score:>3}  {}{}", "█".repeat(filled), paint(DIM, "░".repeat(BAR_CELLS - filled)))
            });
        writeln!(text, "  {:<19} {figure}", category.label())?;
    }
    Ok(())
}

fn check_row(text: &mut String, report: &Report, check: &ScoredCheck) -> fmt::Result {
    let (style, shown) = match check.status() {
        Status::Passed => (GOOD, 1),
        Status::PartlyPassed => (FAIR, EVIDENCE_SHOWN),
        Status::Failed => (BAD, EVIDENCE_SHOWN),
        _ => (DIM, 1),
    };
    let status = paint(style, format!("{:<14}", check.status().label()));
    writeln!(text, "  {status} {:<26} {}", plain(check.id()), summary::points(check))?;
    writeln!(text, "{}", wrap(summary::finding(check), 6))?;
    for item in check.evidence().iter().take(shown) {
        let place = without_origin(item.url(), report.url());
        let repeats_finding = Some(item.detail()) == check.message();
        let line = if repeats_finding { place.to_owned() } else { format!("{place}: {}", item.detail()) };
        writeln!(text, "{}", paint(DIM, wrap(line, 8)))?;
    }
    if shown > 1 && check.evidence().len() > shown {
        writeln!(text, "{}", paint(DIM, format!("        and {} more", check.evidence().len() - shown)))?;
    }
    match check.fix().filter(|_| check.points_lost() > 0.0) {
        Some(fix) => writeln!(text, "{}", wrap(format!("Fix: {fix}"), 6)),
        None => Ok(()),
    }
}

fn without_origin<'a>(url: &'a str, site: &str) -> &'a str {
    let origin = url::Url::parse(site).map(|site| site.origin().ascii_serialization()).unwrap_or_default();
    url.strip_prefix(&origin).filter(|path| path.starts_with('/')).unwrap_or(url)
}
