//! The feed report for a client.

use agentready_catalog::feed::{FeedReport, Finding, NotCompared, Severity};

use super::{
    Group, examples, groups, is_validation_only, kind_of_feed, label, name, outcome, place, three_values,
};
use crate::html::{Callout, Cell, Figure, Figures, Link, Page, Section, Table, Tone};
use crate::wording::{capitalised, count, counted};

/// How many rows of one kind are shown. CSV and JSON have more.
const ROWS: usize = 200;
/// A longer table starts folded.
const OPEN_ROWS: usize = 25;

pub fn document(report: &FeedReport) -> Page {
    let day = report.checked_at().split('T').next().unwrap_or_default();
    Page {
        kind: "Product feed check",
        title: report.source().to_owned(),
        subtitle: format!("{}. Checked on {day}.", kind_of_feed(report)),
        sections: sections(report),
        footer: "An item is compared only with its own variant, and only where the page can be read surely."
            .to_owned(),
    }
}

pub fn sections(report: &FeedReport) -> Vec<Section> {
    let (mismatches, faults): (Vec<_>, Vec<_>) =
        groups(report, ROWS).partition(|group| group.kind.code.is_mismatch());
    vec![
        summary(report),
        Section::new("Feed against page")
            .with_lead("Markup is the page's structured data. Visible is what a person sees of that variant.")
            .with(mismatches.iter().filter_map(mismatch_table)),
        Section::new("Faults of the feed").with(faults.iter().filter_map(fault_table)),
        not_compared(report),
    ]
}

fn tone(severity: Severity) -> Tone {
    if severity == Severity::Error { Tone::Bad } else { Tone::Fair }
}

fn summary(report: &FeedReport) -> Section {
    let items = report.items();
    let figure = |label, value, note: &str| Figure {
        label,
        value: Some(count(value)),
        bar: None,
        note: note.to_owned(),
    };
    let mut figures = vec![figure("Items", items.total, "products and variants in the feed")];
    if !is_validation_only(report) {
        figures.extend([
            figure("As on the page", items.compared.saturating_sub(items.differing), "with no difference"),
            figure("Different", items.differing, "in price, currency, stock or GTIN"),
            figure("Not compared", items.not_compared, "each with its reason below"),
        ]);
    }
    let kinds = groups(report, 0).map(|group| {
        let severity = Cell::badge(capitalised(&group.kind.severity.to_string()), tone(group.kind.severity));
        [Cell::text(group.title()), severity, Cell::count(group.kind.count)]
    });
    let all_clear = (report.total_findings() == 0).then(|| outcome(report));
    let clear_tone = if items.not_compared == 0 { Tone::Good } else { Tone::Neutral };
    Section::new("Feed summary")
        .with([Figures { figures }])
        .with(Callout::new(clear_tone, "No findings", all_clear))
        .with(Table::new(
            &counted(report.total_findings(), "finding"),
            ["Finding", "Severity", ">Count"],
            kinds,
        ))
        .with(Callout::new(Tone::Neutral, "Notes", report.notes().iter().cloned()))
}

fn item_cell(finding: &Finding) -> Cell {
    Cell::code(name(finding))
        .with_note(finding.title().filter(|_| finding.item().is_some()).unwrap_or_default())
}

fn page_cell(url: Option<&str>) -> Cell {
    url.map_or_else(|| Cell::text("–"), |url| Cell::link(Link::within(url, url)))
}

fn finished(table: Table, group: &Group<'_>, advice: Vec<String>) -> Table {
    let table = table.with_note(advice.into_iter().chain(group.rest()).collect::<Vec<_>>().join(" "));
    if group.findings.len() > OPEN_ROWS { table.folded() } else { table }
}

fn fixes(group: &Group<'_>) -> Vec<String> {
    group.distinct(Finding::fix).into_iter().map(|fix| format!("Fix: {fix}")).collect()
}

fn mismatch_table(group: &Group<'_>) -> Option<Table> {
    let rows = group.findings.iter().map(|finding| {
        let [feed, markup, visible] = three_values(finding);
        let side = |text: String, value: Option<&str>| match value == finding.page_value() {
            true => Cell::badge(text, tone(finding.severity())),
            false => Cell::text(text),
        };
        [
            item_cell(finding),
            Cell::text(place(finding)),
            Cell::text(feed),
            side(markup, finding.markup_value()),
            side(visible, finding.visible_value()),
            page_cell(finding.url()).with_note(finding.message()),
        ]
    });
    let table = Table::new(&group.caption(), ["Item", ">Line", "Feed", "Markup", "Visible", "Page"], rows)?;
    Some(finished(table, group, fixes(group)))
}

fn fault_table(group: &Group<'_>) -> Option<Table> {
    let has_values = group.findings.iter().any(|finding| finding.feed_value().is_some());
    let rows = group.findings.iter().map(|finding| {
        let subject = finding.feed_value().map_or_else(|| page_cell(finding.url()), Cell::code);
        [item_cell(finding), Cell::text(place(finding)), subject, Cell::text(finding.message())]
    });
    let titles = ["Item", ">Line", if has_values { "Value" } else { "Page" }, "Problem"];
    Some(finished(Table::new(&group.caption(), titles, rows)?, group, fixes(group)))
}

fn not_compared(report: &FeedReport) -> Section {
    let tables = report.not_compared_counts().iter().filter_map(|kind| {
        let row = |item: &NotCompared| {
            let page = page_cell(item.url.as_deref()).with_note(item.detail.clone().unwrap_or_default());
            [Cell::code(label(item)), Cell::text(item.line.to_string()), page]
        };
        let caption = format!("{} ({})", capitalised(kind.reason.as_str()), counted(kind.count, "item"));
        let table =
            Table::new(&caption, ["Item", ">Line", "Page"], examples(report, kind.reason, ROWS).map(row))?;
        let table = table.with_note(kind.reason.message());
        Some(if kind.count > OPEN_ROWS as u64 { table.folded() } else { table })
    });
    Section::new("Not compared").with_lead("Nothing is claimed of these items' pages.").with(tables)
}
