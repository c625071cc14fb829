//! The audit for a client: the verdict, a chart of the findings, and every product in a table that filters.

mod products;

use agentready_catalog::{Finding, ProductChange, ProductStatus, SiteReport};
use agentready_score::Status;

use super::{AuditView, against_baseline, coverage, score};
use crate::html::{Bar, Callout, Cell, Figure, Figures, Link, Page, Section, Table, Tone, site_name};
use crate::scan::{self, summary};
use crate::wording::{count, counted};

/// The products' table shows all. These are written out in full.
const MAX_ROWS: usize = 200;

/// The largest site is shown in full. The others have a row each, and their products in the one table.
pub fn document(view: &AuditView) -> Page {
    let sites = view.report.sites();
    let main = sites.first();
    let mut sections = Vec::new();
    if let Some(site) = main {
        sections
            .extend([scan::html::overview(&view.scan_view(site)).with([figures(site)]), changes(view, site)]);
        sections.push(findings(site));
    }
    sections.extend([products::section(sites), other_sites(sites), gaps(view)]);
    sections.extend(view.feed.into_iter().flat_map(crate::feed::html::sections));
    sections.extend(main.map(|site| scan::html::checks::tasks(site.report())));
    sections.extend(main.map(|site| scan::html::checks::all(site.report())));
    Page {
        kind: "Catalogue audit",
        title: main.map_or("No page was found".to_owned(), |site| site_name(site.origin())),
        subtitle: main.map(coverage).unwrap_or_default(),
        sections,
        footer: main.map(|site| summary::provenance(site.report())).unwrap_or_default(),
    }
}

fn figures(site: &SiteReport) -> Figures {
    let figure = |label, status, tone, note: &str| {
        let number = site.products().iter().filter(|product| product.status() == status).count() as u64;
        let bar = Bar::new([(number, tone)], site.products().len() as u64);
        Figure { label, value: Some(count(number)), bar: Some(bar), note: note.to_owned() }
    };
    let figures = vec![
        figure("Blocked", ProductStatus::Blocked, Tone::Bad, "products fail a critical check"),
        figure("Faulty", ProductStatus::Faulty, Tone::Fair, "have lesser findings"),
        figure("Ready", ProductStatus::Ready, Tone::Good, "have none"),
        figure("Unread", ProductStatus::Unread, Tone::Neutral, "gave no page"),
    ];
    Figures { figures }
}

fn tone(finding: &Finding) -> Tone {
    match finding.status() {
        _ if finding.is_blocker() => Tone::Bad,
        Status::Failed => Tone::Fair,
        _ => Tone::Neutral,
    }
}

fn findings(site: &SiteReport) -> Section {
    let whole =
        site.findings().iter().map(Finding::count).chain([site.pages().products()]).max().unwrap_or(0);
    let rows = site.findings().iter().map(|finding| {
        let pages = finding.count() as u64;
        let example = Link::within(finding.urls().next().unwrap_or_default(), site.origin());
        [
            Cell::text(finding.message()).with_note(format!("{} · {}", finding.check(), finding.reason())),
            Cell::count(pages).with_bar(Bar::new([(pages, tone(finding))], whole as u64)),
            Cell::link(example).with_note(finding.detail().unwrap_or_default()),
        ]
    });
    let legend = [("critical", Tone::Bad), ("failed", Tone::Fair), ("partly passed", Tone::Neutral)];
    let table = Table::new("Pages with each finding", ["Finding", "~Pages", "Example"], rows);
    Section::new("Findings")
        .with_lead("The worst comes first.")
        .with(table.map(|table| table.with_legend(&legend)))
}

fn changes(view: &AuditView, site: &SiteReport) -> Section {
    let section = Section::new("Against the baseline");
    let Some(changes) = view.changes(site) else { return section };
    let gate = scan::gates::baseline(&view.scan_view(site), changes.checks());
    let (tone, title) =
        if gate.has_passed { (Tone::Neutral, "No measured regression") } else { (Tone::Bad, "Regression") };
    let table = |caption, changes: &[ProductChange]| {
        let rows = changes.iter().take(MAX_ROWS).map(|change| {
            let finding = Cell::code(format!("{} · {}", change.check(), change.reason()));
            [Cell::link(Link::within(change.url(), site.origin())), finding]
        });
        Table::new(caption, ["Product", "Finding"], rows).map(|table| with_rest(table, changes.len()))
    };
    section
        .with(Callout::new(tone, title, [gate.verdict, against_baseline(changes)]))
        .with(table("Broke", changes.broke()))
        .with(table("Mended", changes.mended()))
}

fn other_sites(sites: &[SiteReport]) -> Section {
    let rows = sites.iter().skip(1).take(MAX_ROWS).map(|site| {
        let worst = site.findings().first().map_or("", Finding::message);
        let products = Cell::count(site.pages().products() as u64);
        [Cell::link(Link::new(site.origin())), Cell::text(score(site)), products, Cell::text(worst)]
    });
    let table = Table::new("Sites", ["Site", ">Score", ">Products", "Worst finding"], rows);
    Section::new("Other sites").with(table.map(|table| with_rest(table, sites.len() - 1)))
}

fn gaps(view: &AuditView) -> Section {
    let notes = view.report.sites().iter().take(1).flat_map(|site| site.notes().iter().cloned());
    let damaged = view.report.damaged();
    let title = counted(damaged.len() as u64, "damaged record");
    Section::new("Not read").with(Callout::new(Tone::Neutral, "Pages", notes)).with(Callout::new(
        Tone::Fair,
        &title,
        damaged.iter().take(MAX_ROWS).map(ToString::to_string),
    ))
}

fn with_rest(table: Table, rows: usize) -> Table {
    match rows.saturating_sub(MAX_ROWS) {
        0 => table,
        rest => table.with_note(format!("And {} more, which the JSON report lists.", count(rest as u64))),
    }
}
