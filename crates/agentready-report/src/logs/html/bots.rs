//! What each bot got, and whether it was who it said.

use agentready_logs::Report;

use crate::html::{Bar, Callout, Cell, Section, Table, Tone};
use crate::logs::identity::{self, Counts, LISTS_CHANGE};
use crate::logs::{has_identities, size, verified};
use crate::wording::count;

const STATUSES: [(&str, Tone); 5] = [
    ("2xx served", Tone::Primary),
    ("3xx redirected or unchanged", Tone::Secondary),
    ("4xx refused or missing", Tone::Fair),
    ("5xx server error", Tone::Bad),
    ("Other", Tone::Neutral),
];

pub fn section(report: &Report) -> Section {
    let automation =
        report.automation().iter().map(|row| [Cell::text(row.name()), Cell::count(row.requests())]);
    let section = Section::new("Bots").with(responses(report));
    let section = if !has_identities(report) {
        section.with_lead("These names are what the bots claim. They were not checked against address lists.")
    } else {
        let verdicts = counts(&identity::verdicts(report)).map(|table| table.with_note(LISTS_CHANGE));
        section.with(verdicts).with(address_lists(report))
    };
    section
        .with(counts(&identity::signatures(report)))
        .with(Table::new("Other automation", ["Name", ">Requests"], automation).map(Table::folded))
}

pub fn refusals(report: &Report) -> Option<Callout> {
    let sentences = report.bots().iter().filter(|bot| bot.refused_verified() > 0).map(|bot| {
        let (refused, verified) = (count(bot.refused_verified()), count(verified(bot)));
        format!("The site refused {refused} of {verified} verified {} requests.", bot.name())
    });
    Callout::new(Tone::Bad, "Turned away", sentences)
}

fn responses(report: &Report) -> Option<Table> {
    let most = report.bots().iter().map(|bot| bot.requests()).max().unwrap_or(0);
    let rows = report.bots().iter().map(|bot| {
        let of = bot.statuses();
        let classes = [of.success(), of.redirect(), of.client_error(), of.server_error(), of.other()];
        [
            Cell::text(bot.name()).with_note(format!("{}, {}", bot.company(), bot.purpose().label())),
            Cell::count(bot.requests())
                .with_bar(Bar::new(classes.into_iter().zip(STATUSES.map(|(_, tone)| tone)), most)),
            Cell::count(of.success()),
            Cell::count(of.redirect()),
            Cell::count(of.client_error()),
            Cell::count(of.server_error()),
            Cell::count(bot.refused()),
            Cell::text(size(bot.bytes())),
        ]
    });
    let titles = ["Bot", "~Requests", ">2xx", ">3xx", ">4xx", ">5xx", ">Refused", ">Sent"];
    Table::new("Requests and responses", titles, rows).map(|table| table.with_legend(&STATUSES))
}

fn counts<const N: usize>(table: &Counts<'_, N>) -> Option<Table> {
    Table::new(table.title, table.headers, table.cells(|name| Cell::text(name), Cell::count))
}

fn address_lists(report: &Report) -> Option<Table> {
    let rows = report.address_lists().iter().map(|list| {
        let date = list.created().map_or("undated".to_owned(), |date| date.chars().take(10).collect());
        [Cell::text(list.name()), Cell::text(date), Cell::count(list.prefixes())]
    });
    Table::new("Address lists", ["List", "Date", ">Ranges"], rows).map(Table::folded)
}
