//! The traffic report for a terminal.

use agentready_logs::{BotTraffic, Report};

use super::identity::{self, Counts, LISTS_CHANGE};
use super::{crawl_to_refer, has_identities, is_about_agents, site, size, verified};
use crate::text::{BAD, BOLD, DIM, FAIR, paint, plain, table, wrap};
use crate::wording::count;

/// The latest days that are shown. JSON and CSV have them all.
const MAX_DAYS: usize = 31;
const BAR_WIDTH: u128 = 24;

pub fn render(report: &Report, rows: usize) -> String {
    let caveats: String =
        caveats(report).iter().map(|text| format!("  {}\n", paint(FAIR, plain(text)))).collect();
    [
        causes(report).iter().map(|cause| paint(FAIR, wrap(cause, 0)) + "\n\n").collect(),
        summary(report),
        refusals(report),
        companies(report),
        bots(report),
        identities(report),
        counts(&identity::signatures(report)),
        site::robots(report),
        site::products(report, rows),
        days(report),
        pages(report),
        referrals(report),
        training_only(report, rows),
        table(
            "Other automation",
            [">Requests", "Name"],
            report.automation().iter().map(|row| [count(row.requests()), row.name().into()]),
        ),
        if caveats.is_empty() { caveats } else { format!("\n{}\n{caveats}", paint(BOLD, "Notes")) },
    ]
    .concat()
}

/// Why a log shows no agents, and what to switch on.
pub fn causes(report: &Report) -> Vec<String> {
    let notes = report.notes().iter().filter(|note| report.ai_requests().is_none() && is_about_agents(note));
    notes.map(|note| note.message().to_owned()).collect()
}

/// The skipped lines, and the notes that are not among the causes.
pub fn caveats(report: &Report) -> Vec<String> {
    let lines = report.lines();
    let total = (lines.skipped() > 0)
        .then(|| format!("Skipped {} of {} lines.", count(lines.skipped()), count(lines.total())));
    let skipped = lines
        .first_skipped()
        .iter()
        .map(|line| format!("{}, line {}: {}", line.source(), line.line(), line.cause()));
    total
        .into_iter()
        .chain(skipped)
        .chain(
            report
                .notes()
                .iter()
                .map(|note| note.message().to_owned())
                .filter(|note| !causes(report).contains(note)),
        )
        .collect()
}

pub fn measured(number: Option<u64>) -> String {
    number.map_or_else(|| "not measurable".to_owned(), count)
}

fn page(host: Option<&str>, path: &str) -> String {
    format!("{}{path}", host.unwrap_or_default())
}

fn summary(report: &Report) -> String {
    let period = match report.daily() {
        [] => String::new(),
        [only] => format!(" on {}", only.date()),
        [first, .., last] => format!(" from {} to {}", first.date(), last.date()),
    };
    let noun = if report.requests() == 1 { "request" } else { "requests" };
    let row = |label: &str, value: String| format!("  {label:<22}{value:>14}\n");
    let purposes = |is_ai: bool, indent: &str| -> String {
        let chosen = report.purposes().iter().filter(|total| total.purpose().is_ai() == is_ai);
        chosen
            .map(|total| row(&format!("{indent}{}", total.purpose().label()), count(total.requests())))
            .collect()
    };
    [
        format!("{} in {} {noun}{period}\n\n", paint(BOLD, "AI traffic"), count(report.requests())),
        row("AI requests", measured(report.ai_requests())),
        purposes(true, "  "),
        row("AI-referred visits", measured(report.ai_referred_visits())),
        row("human page views", measured(report.human_page_views())),
        purposes(false, ""),
        row("other automation", measured(report.automation_requests())),
    ]
    .concat()
}

fn refusals(report: &Report) -> String {
    let sentence = |bot: &BotTraffic| {
        let (refused, name) = (count(bot.refused_verified()), plain(bot.name()));
        format!("  The site refused {refused} of {} verified {name} requests.\n", count(verified(bot)))
    };
    let sentences: String =
        report.bots().iter().filter(|bot| bot.refused_verified() > 0).map(sentence).collect();
    if sentences.is_empty() {
        sentences
    } else {
        format!("\n{}\n{sentences}", paint(BAD.bold(), "Turned away"))
    }
}

fn companies(report: &Report) -> String {
    let rows = report.companies().iter().map(|company| {
        [
            company.name().into(),
            count(company.ai_requests()),
            measured(company.referred_visits()),
            crawl_to_refer(company).unwrap_or_else(|| measured(None)),
        ]
    });
    table("Crawl-to-refer", ["Company", ">AI requests", ">Referred visits", ">Requests a visit"], rows)
}

fn bots(report: &Report) -> String {
    let rows = report.bots().iter().map(|bot| {
        let statuses = bot.statuses();
        [
            bot.name().into(),
            bot.purpose().label().into(),
            count(bot.requests()),
            size(bot.bytes()),
            count(statuses.success()),
            count(statuses.redirect()),
            count(statuses.client_error()),
            count(statuses.server_error()),
            count(bot.refused()),
        ]
    });
    let headers = ["Bot", "Purpose", ">Requests", ">Sent", ">2xx", ">3xx", ">4xx", ">5xx", ">Refused"];
    let mut text = table("Bots", headers, rows);
    if report.bots().iter().any(|bot| bot.refused() > 0) {
        text += &(paint(DIM, "  Refused means status 401, 402, 403, 406, 429, 444 or 451.") + "\n");
    }
    text
}

fn identities(report: &Report) -> String {
    if report.bots().is_empty() {
        return String::new();
    }
    if !has_identities(report) {
        return paint(
            DIM,
            "  These names are claims. To check them by address, run `agentready ranges update` first.",
        ) + "\n";
    }
    let lists = report.address_lists().iter().map(|list| {
        [
            list.name().into(),
            list.created().map_or("undated".into(), |date| date.chars().take(10).collect()),
            count(list.prefixes()),
        ]
    });
    counts(&identity::verdicts(report))
        + &paint(DIM, format!("  {LISTS_CHANGE}"))
        + "\n"
        + &table("Address lists", ["List", "Date", ">Ranges"], lists)
}

fn counts<const N: usize>(counts: &Counts<'_, N>) -> String {
    table(counts.title, counts.headers, counts.cells(str::to_owned, count))
}

fn days(report: &Report) -> String {
    let days = &report.daily()[report.daily().len().saturating_sub(MAX_DAYS)..];
    let most = days.iter().filter_map(|day| day.ai_requests()).max().unwrap_or(0).max(1);
    let rows = days.iter().map(|day| {
        let bar = (u128::from(day.ai_requests().unwrap_or(0)) * BAR_WIDTH).div_ceil(most.into());
        let [views, visits, ai] =
            [day.human_page_views(), day.ai_referred_visits(), day.ai_requests()].map(measured);
        [day.date().into(), count(day.requests()), views, visits, ai, "▇".repeat(bar as usize)]
    });
    let title = if days.len() < report.daily().len() {
        format!("The last {MAX_DAYS} days (UTC)")
    } else {
        "By day (UTC)".into()
    };
    table(&title, ["Date", ">Requests", ">Page views", ">AI visits", ">AI requests", ""], rows)
}

fn pages(report: &Report) -> String {
    let rows = report.top_pages().iter().map(|row| {
        let [all, training, search, fetch] =
            [row.ai_requests(), row.training(), row.ai_search(), row.user_fetch()].map(count);
        [all, training, search, fetch, page(row.host(), row.path())]
    });
    table("Top pages for AI bots", [">Requests", ">Training", ">AI search", ">User fetch", "Page"], rows)
}

fn referrals(report: &Report) -> String {
    let assistants = report.assistants().iter().map(|row| {
        let first = row.landing_pages().first().map(|landing| page(landing.host(), landing.path()));
        [count(row.visits()), row.name().into(), first.unwrap_or_default()]
    });
    let landings =
        report.landing_pages().iter().map(|row| [count(row.visits()), page(row.host(), row.path())]);
    table("AI-referred visits (a lower bound)", [">Visits", "Assistant", "Most often to"], assistants)
        + &table("Landing pages", [">Visits", "Page"], landings)
}

fn training_only(report: &Report, rows: usize) -> String {
    let pages = report.training_only().pages().iter().take(rows);
    let title = format!("Training-only pages: {}", measured(report.training_only().count()));
    table(
        &title,
        [">Requests", "Page"],
        pages.map(|row| [count(row.requests()), page(row.host(), row.path())]),
    )
}
