//! The daily series.

use std::collections::BTreeMap;

use agentready_logs::{DayTraffic, Report};
use jiff::civil::Date;

use super::AI_PURPOSES;
use crate::html::{Cell, Chart, Section, Table, Tone};

/// A longer silence, which one wrong clock can cause, gets one empty column in a chart, not one a day.
const MAX_EMPTY_DAYS: usize = 31;

pub fn section(report: &Report) -> Section {
    let section = Section::new("By day").with_lead("Days are in UTC. The first and the last may be partial.");
    let days = report.daily();
    if days.len() < 2 {
        return section;
    }
    let has_any = |total: Option<u64>| total.is_some_and(|total| total > 0);
    let requests = has_any(report.ai_requests()).then(|| {
        let values = series(days, |day| [day.training(), day.ai_search(), day.user_fetch()]);
        Chart::stacked("AI requests a day", AI_PURPOSES, &values)
    });
    let visits = has_any(report.ai_referred_visits()).then(|| {
        let values = series(days, |day| [day.ai_referred_visits()]);
        Chart::stacked("AI-referred visits a day", [("Visits", Tone::Good)], &values)
    });
    let has_chart = requests.is_some() || visits.is_some();
    section
        .with(requests)
        .with(visits)
        .with(table(days).map(|table| if has_chart { table.folded() } else { table }))
}

/// "1 to 30 November 2026".
pub fn period(days: &[DayTraffic]) -> String {
    let Some((first, last)) = ends(days) else { return "No dated requests".to_owned() };
    let whole = "%-d\u{a0}%B\u{a0}%Y";
    let start = match (first.year() == last.year(), first.month() == last.month()) {
        _ if first == last => return last.strftime(whole).to_string(),
        (true, true) => "%-d",
        (true, false) => "%-d\u{a0}%B",
        (false, _) => whole,
    };
    format!("{} to {}", first.strftime(start), last.strftime(whole))
}

fn ends(days: &[DayTraffic]) -> Option<(Date, Date)> {
    Some((days.first()?.date().parse().ok()?, days.last()?.date().parse().ok()?))
}

fn series<const N: usize>(
    days: &[DayTraffic],
    values: impl Fn(&DayTraffic) -> [Option<u64>; N],
) -> Vec<(String, [u64; N])> {
    let empty = days.windows(2).flat_map(days_between).map(|date| (date.to_string(), [0; N]));
    let logged = days.iter().map(|day| (day.date().to_owned(), values(day).map(Option::unwrap_or_default)));
    let mut by_date: BTreeMap<_, _> = empty.collect();
    by_date.extend(logged);
    by_date.into_iter().collect()
}

/// The dates without requests between two days that had some.
fn days_between(pair: &[DayTraffic]) -> Vec<Date> {
    let Some((first, last)) = ends(pair) else { return Vec::new() };
    let onwards = std::iter::successors(first.tomorrow().ok(), |date| date.tomorrow().ok());
    let mut dates: Vec<_> = onwards.take_while(|date| *date < last).take(MAX_EMPTY_DAYS + 1).collect();
    if dates.len() > MAX_EMPTY_DAYS {
        dates.truncate(1);
    }
    dates
}

fn table(days: &[DayTraffic]) -> Option<Table> {
    let rows = days.iter().map(|day| {
        [
            Cell::text(day.date()),
            Cell::count(day.requests()),
            Cell::count(day.training()),
            Cell::count(day.ai_search()),
            Cell::count(day.user_fetch()),
            Cell::count(day.human_page_views()),
            Cell::count(day.ai_referred_visits()),
        ]
    });
    let titles = [
        "Date",
        ">All requests",
        ">Training",
        ">AI search",
        ">User fetch",
        ">Page views",
        ">Referred visits",
    ];
    Table::new("The figures for each day", titles, rows)
}
