//! A scan: its score, then each finding with its patches.

use std::fmt::{self, Write};

use agentglass_ax::{Finding, Patch, Severity};
use agentglass_scan::{Rule, ScanReport};

use crate::ToText;
use crate::text::{BAD, BOLD, DIM, FAIR, GOOD, paint, plain, written};

const SHOWN_ELEMENTS: usize = 3;
/// An element takes three lines of a diff.
const SHOWN_DIFF_LINES: usize = 3 * SHOWN_ELEMENTS;

impl ToText for ScanReport {
    fn to_ansi(&self) -> String {
        written(|text| write(text, self))
    }
}

fn write(text: &mut String, report: &ScanReport) -> fmt::Result {
    writeln!(text, "{}", plain(report.url()))?;
    match report.score() {
        Some(score) => text.push_str(&score.to_ansi()),
        None => writeln!(
            text,
            "{}: {}",
            paint(BAD.bold(), "No score"),
            plain(report.reason().unwrap_or_default())
        )?,
    }
    for note in report.notes() {
        writeln!(text, "  Note           {}", plain(note))?;
    }
    let mut findings: Vec<_> = report.findings().iter().collect();
    findings.sort_by_key(|finding| (!finding.is_kept(), finding.severity()));
    for finding in findings {
        write_finding(text, finding)?;
        for patch in report.patches().iter().filter(|patch| patch.fixes().any(|id| id == finding.id())) {
            write_patch(text, patch)?;
        }
    }
    if let Some(record) = report.record() {
        writeln!(text, "\nAddress {}", record.address())?;
    }
    if report.is_cached() {
        let (hits, cents) = (report.counters().cache_hits_count(), report.cents_saved());
        writeln!(
            text,
            "From the store: repeat {hits} of this scan, {cents} cents saved. --fresh scans again."
        )?;
    }
    Ok(())
}

fn write_finding(text: &mut String, finding: &Finding) -> fmt::Result {
    let (rule, summary) = (paint(BOLD, plain(finding.rule())), plain(finding.summary()));
    if !finding.is_kept() {
        return writeln!(
            text,
            "\n{} {rule}: {summary}\n  {}",
            paint(DIM, "vetoed"),
            plain(finding.verifier_note())
        );
    }
    let style = if finding.severity() <= Severity::High { BAD } else { FAIR };
    writeln!(
        text,
        "\n{} {rule} (-{}): {summary}",
        paint(style, finding.severity()),
        finding.severity().weight()
    )?;
    for element in finding.elements().iter().take(SHOWN_ELEMENTS) {
        writeln!(text, "  {}", plain(format!("{}  {}", element.selector(), element.note()).trim_end()))?;
        writeln!(text, "    {}", paint(DIM, plain(element.html())))?;
    }
    if finding.elements().len() > SHOWN_ELEMENTS {
        writeln!(text, "  and {} more in --format json", finding.elements().len() - SHOWN_ELEMENTS)?;
    }
    Rule::get(finding.rule()).map_or(Ok(()), |rule| writeln!(text, "  Fix: {}", rule.fix()))
}

fn write_patch(text: &mut String, patch: &Patch) -> fmt::Result {
    write!(text, "  Patch by {}, ", plain(patch.origin()))?;
    match (patch.is_verified(), patch.recipe()) {
        (true, "") => writeln!(text, "{}", paint(GOOD, "verified"))?,
        (true, recipe) => writeln!(text, "{} (recipe {})", paint(GOOD, "verified"), plain(recipe))?,
        (false, _) => writeln!(text, "{}. {}", paint(FAIR, "not verified"), plain(patch.note()))?,
    }
    for line in patch.diff().lines().take(SHOWN_DIFF_LINES) {
        let style = match line.chars().next() {
            Some('+') => GOOD,
            Some('-') => BAD,
            _ => DIM,
        };
        writeln!(text, "    {}", paint(style, plain(line)))?;
    }
    if patch.diff().lines().count() > SHOWN_DIFF_LINES {
        writeln!(text, "    …")?;
    }
    Ok(())
}
