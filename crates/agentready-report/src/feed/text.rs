//! The feed report for a terminal.

use agentready_catalog::feed::{FeedReport, Finding, Severity};

use super::{
    Group, examples, groups, is_validation_only, kind_of_feed, label, name, outcome, place, three_values,
};
use crate::text::{BAD, BOLD, DIM, FAIR, GOOD, paint, plain, table, wrap};
use crate::wording::{capitalised, count, counted};

/// How many findings of one kind are shown.
const ROWS: usize = 10;

pub fn render(report: &FeedReport) -> String {
    let verdict = match report.total_findings() {
        0 => paint(GOOD, "No findings."),
        total => paint(BOLD, format!("{}.", counted(total, "finding"))),
    };
    let notes: String = report.notes().iter().map(|note| wrap(note, 2) + "\n").collect();
    [
        format!("{}  {}\n", paint(BOLD, plain(report.source())), paint(DIM, kind_of_feed(report))),
        format!("{} {verdict}\n", outcome(report)),
        groups(report, ROWS).map(|group| findings(&group)).collect(),
        not_compared(report),
        if notes.is_empty() { notes } else { format!("\n{}\n{notes}", paint(BOLD, "Notes")) },
    ]
    .concat()
}

fn findings(group: &Group<'_>) -> String {
    let is_error = group.kind.severity == Severity::Error;
    let title = paint(if is_error { BAD } else { FAIR }, group.caption());
    let url = |finding: &Finding| finding.url().unwrap_or_default().to_owned();
    let (messages, rows) = (group.distinct(Finding::message), group.findings.iter());
    let is_mismatch = group.kind.code.is_mismatch();
    let has_message_column = !is_mismatch && messages.len() > 1;
    let has_values = group.findings.iter().any(|finding| finding.feed_value().is_some());
    let detail = |finding: &Finding| finding.feed_value().map_or_else(|| url(finding), str::to_owned);
    let last = if has_values { "Value" } else { "Page" };
    let listed = if is_mismatch {
        let row = |finding: &&Finding| {
            let [feed, markup, visible] = three_values(finding);
            [name(finding), place(finding), feed, markup, visible, url(finding)]
        };
        table(&title, ["Item", ">Line", "Feed", "Markup", "Visible", "Page"], rows.map(row))
    } else if has_message_column {
        let row = |finding: &&Finding| {
            [name(finding), place(finding), detail(finding), finding.message().to_owned()]
        };
        table(&title, ["Item", ">Line", last, "Problem"], rows.map(row))
    } else {
        table(
            &title,
            ["Item", ">Line", last],
            rows.map(|finding| [name(finding), place(finding), detail(finding)]),
        )
    };
    let rest = group.rest().map(|rest| paint(DIM, wrap(rest, 2)));
    let messages = messages.into_iter().filter(|_| !has_message_column).map(|message| wrap(message, 2));
    let fixes = group.distinct(Finding::fix).into_iter().map(|fix| wrap(format!("Fix: {fix}"), 2));
    listed + &rest.into_iter().chain(messages).chain(fixes).map(|line| line + "\n").collect::<String>()
}

fn not_compared(report: &FeedReport) -> String {
    if report.not_compared_counts().is_empty() || is_validation_only(report) {
        return String::new();
    }
    let lines = report.not_compared_counts().iter().map(|kind| {
        let mut names: Vec<_> = examples(report, kind.reason, 5).map(label).collect();
        names.extend((kind.count > names.len() as u64).then(|| "…".to_owned()));
        let detail = examples(report, kind.reason, 1).find_map(|item| item.detail.as_ref());
        let detail = detail.map(|detail| format!(" For the first, {detail}.")).unwrap_or_default();
        let heading =
            format!("{} ({}): {}", capitalised(kind.reason.as_str()), count(kind.count), names.join(", "));
        format!(
            "{}\n{}\n",
            wrap(heading, 2),
            paint(DIM, wrap(format!("{}{detail}", kind.reason.message()), 4))
        )
    });
    format!("\n{}\n{}", paint(BOLD, "Not compared"), lines.collect::<String>())
}
