//! The traffic report for a client.

mod bots;
mod days;
mod site;

use agentready_logs::{Purpose, Report};

use super::{crawl_to_refer, text};
use crate::html::{Bar, Callout, Cell, Figure, Figures, Page, Section, Table, Tone};
use crate::wording::{capitalised, count, counted};

const AI_PURPOSES: [(&str, Tone); 3] =
    [("Training", Tone::Primary), ("AI search", Tone::Secondary), ("User fetch", Tone::Tertiary)];

pub fn document(report: &Report, rows: usize) -> Page {
    let caveats = Callout::new(Tone::Neutral, "What limits these figures", text::caveats(report));
    Page {
        kind: "AI traffic",
        title: days::period(report.daily()),
        subtitle: format!("From {} in the access logs.", counted(report.requests(), "request")),
        sections: vec![
            overview(report),
            days::section(report),
            companies(report),
            bots::section(report),
            site::robots(report),
            site::products(report, rows),
            pages(report, rows),
            referrals(report),
            Section::new("Notes").with(caveats),
        ],
        footer: format!(
            "{} of {} read.",
            count(report.lines().parsed()),
            counted(report.lines().total(), "line")
        ),
    }
}

fn overview(report: &Report) -> Section {
    let figures = [
        ("AI requests", report.ai_requests(), "By training, AI search and user-fetch bots"),
        ("AI-referred visits", report.ai_referred_visits(), "People sent by an assistant; a lower bound"),
        ("Human page views", report.human_page_views(), "Pages that browsers asked for"),
        ("Other automation", report.automation_requests(), "Requests by other crawlers and scripts"),
    ];
    let figures = figures.map(|(label, value, note)| Figure {
        label,
        value: value.map(count),
        bar: None,
        note: note.into(),
    });
    let most = report.purposes().iter().map(|total| total.requests()).max().unwrap_or(0);
    let purposes = report.purposes().iter().map(|total| {
        let (tone, meaning) = describe(total.purpose());
        [
            Cell::text(capitalised(total.purpose().label())).with_note(meaning),
            Cell::count(total.requests()).with_bar(Bar::new([(total.requests(), tone)], most)),
        ]
    });
    Section::new("Summary")
        .with(Callout::new(Tone::Fair, "This log does not show who came", text::causes(report)))
        .with([Figures { figures: figures.into() }])
        .with(bots::refusals(report))
        .with(Table::new("Why bots came", ["Purpose", "~Requests"], purposes))
}

fn describe(purpose: Purpose) -> (Tone, &'static str) {
    match purpose {
        Purpose::Training => (Tone::Primary, "Collects pages to train models"),
        Purpose::AiSearch => (Tone::Secondary, "Indexes pages for AI answers"),
        Purpose::UserFetch => (Tone::Tertiary, "Opens a page because a person asked"),
        _ => (Tone::Neutral, "Not counted as AI requests"),
    }
}

fn companies(report: &Report) -> Section {
    let most = report.companies().iter().map(|company| company.ai_requests()).max().unwrap_or(0);
    let rows = report.companies().iter().map(|company| {
        [
            Cell::text(company.name()),
            Cell::count(company.ai_requests())
                .with_bar(Bar::new([(company.ai_requests(), Tone::Primary)], most)),
            Cell::count(company.referred_visits()),
            Cell::measured(crawl_to_refer(company)),
        ]
    });
    Section::new("Crawl-to-refer")
        .with_lead(
            "How many requests each company’s AI bots made for one visit that its assistants sent back.",
        )
        .with(Table::new(
            "By company",
            ["Company", "~AI requests", ">Referred visits", ">Requests a visit"],
            rows,
        ))
}

fn page(host: Option<&str>, path: &str) -> Cell {
    Cell::code(format!("{}{path}", host.unwrap_or_default()))
}

fn pages(report: &Report, rows: usize) -> Section {
    let most = report.top_pages().iter().map(|row| row.ai_requests()).max().unwrap_or(0);
    let top = report.top_pages().iter().map(|row| {
        let parts = [row.training(), row.ai_search(), row.user_fetch()];
        let bar = Bar::new(parts.into_iter().zip(AI_PURPOSES.map(|(_, tone)| tone)), most);
        let [training, search, fetch] = parts.map(Cell::count);
        [page(row.host(), row.path()), Cell::count(row.ai_requests()).with_bar(bar), training, search, fetch]
    });
    let top = Table::new(
        "Most requested by AI bots",
        ["Page", "~Requests", ">Training", ">AI search", ">User fetch"],
        top,
    );
    let only = report.training_only();
    let unused =
        only.pages().iter().take(rows).map(|row| [page(row.host(), row.path()), Cell::count(row.requests())]);
    let note = format!(
        "{} in all: read for training, never asked for by AI search or for a user, and with no referred visit.",
        counted(only.count().unwrap_or_default(), "page")
    );
    Section::new("Pages").with(top.map(|table| table.with_legend(&AI_PURPOSES))).with(
        Table::new("Training-only pages", ["Page", ">Requests"], unused).map(|table| table.with_note(note)),
    )
}

fn referrals(report: &Report) -> Section {
    let most = report.assistants().iter().map(|row| row.visits()).max().unwrap_or(0);
    let visits = |visits| Cell::count(visits).with_bar(Bar::new([(visits, Tone::Good)], most));
    let assistants = report
        .assistants()
        .iter()
        .map(|row| [Cell::text(row.name()).with_note(row.company()), visits(row.visits())]);
    let landings =
        report.landing_pages().iter().map(|row| [page(row.host(), row.path()), Cell::count(row.visits())]);
    Section::new("Referred visits")
        .with_lead("A lower bound: a visit that does not say where it came from cannot be counted.")
        .with(Table::new("By assistant", ["Assistant", "~Visits"], assistants))
        .with(Table::new("Landing pages", ["Page", ">Visits"], landings))
}
