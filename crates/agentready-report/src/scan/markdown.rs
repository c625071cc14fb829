//! The report for a pull request comment or a job summary.

use std::fmt::{self, Write};

#[cfg(feature = "simulate")]
use agentready_browser::Run;
use agentready_score::{Category, Report, ScoredCheck};

use super::{ScanView, gates, placement, summary};
#[cfg(feature = "simulate")]
use crate::simulate;
use crate::text::plain;

pub fn write(page: &mut String, view: &ScanView) -> fmt::Result {
    let report = view.report;
    let card = report.scorecard();
    writeln!(page, "# {}\n", summary::headline(report))?;
    writeln!(
        page,
        "{}. {}. {}",
        code(report.url()),
        prose(&summary::sector(report)),
        summary::basis(report)
    )?;
    let minimum = view.min_score.map(|least| gates::minimum(report, least).verdict);
    for sentence in view.cautions().into_iter().chain(minimum) {
        writeln!(page, "\n**{}**", prose(&sentence))?;
    }
    for (title, ids) in
        [("Blockers", card.blockers()), ("An agent would drop this seller", card.eliminated_by())]
    {
        let checks = ids.iter().filter_map(|id| card.check(id));
        list(
            page,
            title,
            checks.map(|c| format!("{}: {}", code(c.id().as_str()), prose(&summary::finding(c)))),
        )?;
    }
    if let Some(comparison) = view.baseline {
        writeln!(
            page,
            "\n## Against the baseline\n\n{}\n",
            prose(&gates::baseline(view, comparison).verdict)
        )?;
        for change in comparison.changes() {
            writeln!(page, "- {} {}", code(change.id().as_str()), summary::change(change))?;
        }
    }
    if !card.priorities().is_empty() {
        writeln!(page, "\n## {}", summary::fixes_heading(report))?;
    }
    for (check, rank) in card.priority_checks().zip(1..=summary::FIRST_FIXES) {
        task(page, check, rank)?;
    }
    #[cfg(feature = "simulate")]
    if let Some(run) = view.simulation {
        simulation(page, run)?;
    }
    let closed = report.closed().iter().map(|p| format!("{}: {}", code(p.url()), prose(p.reason().as_str())));
    list(page, "Closed to the scan", closed)?;
    tables(page, report)?;
    writeln!(page, "\n{}", prose(&summary::provenance(report)))
}

pub fn list(page: &mut String, title: &str, items: impl Iterator<Item = String>) -> fmt::Result {
    let mut items = items.peekable();
    if items.peek().is_some() {
        writeln!(page, "\n## {title}\n")?;
    }
    items.try_for_each(|item| writeln!(page, "- {item}"))
}

fn task(page: &mut String, check: &ScoredCheck, rank: usize) -> fmt::Result {
    writeln!(page, "\n### {rank}. {} ({})\n", code(check.id().as_str()), summary::points(check))?;
    writeln!(page, "{} {}", prose(&summary::finding(check)), prose(check.fix().unwrap_or_default()))?;
    if !check.evidence().is_empty() {
        writeln!(page)?;
    }
    for item in check.evidence() {
        writeln!(page, "- {}: {}", code(item.url()), code(item.detail()))?;
    }
    if let Some(steps) = check.platform_fix() {
        writeln!(page, "\n{}", prose(&steps.to_string()))?;
    }
    if let Some(snippet) = check.snippet() {
        writeln!(page, "\n{}", prose(placement::of(check)))?;
        let fence = "`".repeat(longest_backtick_run(snippet).max(2) + 1);
        let lines: Vec<_> = snippet.lines().map(plain).collect();
        writeln!(page, "\n{fence}\n{}\n{fence}", lines.join("\n"))?;
    }
    Ok(())
}

#[cfg(feature = "simulate")]
fn simulation(page: &mut String, run: &Run) -> fmt::Result {
    let (outcome, cause) = simulate::outcome(run);
    let remarks: String = simulate::remarks(run).map(|remark| format!(" {}", prose(&remark))).collect();
    writeln!(page, "\n## {}\n\n**{outcome}**: {cause}.{remarks}\n", summary::SIMULATION)?;
    for (number, step) in (1..).zip(run.steps()) {
        writeln!(page, "{number}. {} {}", step.action().label(), code(step.target()))?;
    }
    Ok(())
}

fn tables(page: &mut String, report: &Report) -> fmt::Result {
    writeln!(page, "\n## Categories\n\n| Category | Score |\n|---|--:|")?;
    for &category in Category::ALL {
        let score = report.scorecard().category_score(category);
        writeln!(
            page,
            "| {} | {} |",
            category.label(),
            score.map_or("not measured".into(), |s| s.to_string())
        )?;
    }
    writeln!(page, "\n## Checks\n\n| Check | Result | Points | Finding |\n|---|---|--:|---|")?;
    for check in summary::applicable(report) {
        let (id, finding) = (code(check.id().as_str()).replace('|', "\\|"), prose(&summary::finding(check)));
        writeln!(page, "| {id} | {} | {} | {finding} |", check.status().label(), summary::points(check))?;
    }
    Ok(())
}

/// Outside text that can start no link, image, tag, table cell or mention.
pub fn prose(text: &str) -> String {
    let mut escaped = String::new();
    for character in plain(text).chars() {
        match character {
            '@' => escaped.push_str("@&#8203;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '#' | '~' | '&' | '$' => {
                escaped.extend(['\\', character]);
            }
            _ => escaped.push(character),
        }
    }
    escaped.replace("://", ":&#8203;//").replace("www.", "www&#8203;.")
}

pub fn code(text: &str) -> String {
    let (text, run) = (plain(text), longest_backtick_run(text));
    let (fence, gap) = ("`".repeat(run + 1), if run > 0 || text.is_empty() { " " } else { "" });
    format!("{fence}{gap}{text}{gap}{fence}")
}

fn longest_backtick_run(text: &str) -> usize {
    text.split(|character| character != '`').map(str::len).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outside_text_stays_text() {
        assert_eq!(prose("![x](y) <b>|\n@all"), "!\\[x\\](y) \\<b\\>\\| @&#8203;all");
        assert_eq!(code("a``b`"), "``` a``b` ```");
    }
}
