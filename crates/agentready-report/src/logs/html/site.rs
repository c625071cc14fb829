//! The log beside the site: what its robots.txt forbade, and which of its products bots read.

use agentready_logs::{ProductTraffic, Report};

use super::page;
use crate::html::{Callout, Cell, Link, Section, Table, Tone};
use crate::logs::site::{
    IGNORES_ROBOTS, MEND_FIRST, NO_VIOLATIONS, ROBOTS_LEAD, forbidden_path, more, products_lead,
};

pub fn robots(report: &Report) -> Section {
    let section = Section::new("Against robots.txt").with_lead(ROBOTS_LEAD);
    let Some(violations) = report.robots_violations() else { return section };
    let bots = violations.iter().map(|row| {
        [
            Cell::text(row.bot()).with_note(if row.ignores_robots() { IGNORES_ROBOTS } else { "" }),
            Cell::count(row.requests()),
            Cell::count(row.verified()),
            Cell::count(row.claimed()),
        ]
    });
    let paths = violations.iter().flat_map(|row| {
        row.paths().iter().map(|path| {
            [
                page(None, &forbidden_path(path)),
                Cell::text(row.bot()),
                Cell::count(path.requests()),
                Cell::count(path.verified()),
            ]
        })
    });
    section
        .with(Callout::new(Tone::Good, "None", violations.is_empty().then(|| NO_VIOLATIONS.to_owned())))
        .with(Table::new("Forbidden requests", ["Bot", ">Requests", ">Verified", ">Only claimed"], bots))
        .with(
            Table::new("Forbidden paths", ["Path", "Bot", ">Requests", ">Verified"], paths)
                .map(Table::folded),
        )
}

pub fn products(report: &Report, rows: usize) -> Section {
    let section = Section::new("Products");
    let Some(products) = report.products() else { return section };
    let with_more = |table: Option<Table>, total: usize| {
        table.map(|table| more(total, rows).into_iter().fold(table, Table::with_note))
    };
    let traffic = |caption: &str, all: &[ProductTraffic]| {
        let cells = all.iter().take(rows).map(|row| {
            [product(row), Cell::count(row.reads()), Cell::count(row.refused()), Cell::count(row.visits())]
        });
        with_more(Table::new(caption, ["Product", ">Reads", ">Refused", ">Visits"], cells), all.len())
    };
    let faulty = products
        .mend_first()
        .iter()
        .take(rows)
        .map(|row| [product(row), Cell::count(row.reads()), Cell::code(row.faults().join(", "))]);
    let unread = products.unread().iter().take(rows).map(|url| [Cell::link(Link::new(url))]);
    section
        .with(Callout::new(Tone::Neutral, "Read by AI", [products_lead(products)]))
        .with(with_more(
            Table::new(MEND_FIRST, ["Product", ">Reads", "Faults"], faulty),
            products.mend_first().len(),
        ))
        .with(traffic("Refused to AI bots", products.refused()))
        .with(traffic("Most read", products.read()))
        .with(traffic("Brought visits", products.visited()))
        .with(with_more(Table::new("Never read", ["Product"], unread), products.unread().len()))
}

fn product(row: &ProductTraffic) -> Cell {
    Cell::link(Link::new(row.url())).with_note(row.name().unwrap_or_default())
}
