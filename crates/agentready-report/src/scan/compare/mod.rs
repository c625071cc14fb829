//! Several scans side by side. This module chooses and words what both formats show.

mod html;
mod text;

use agentready_score::{Lineup, Report, ScoredCheck};

use super::summary;
use crate::{Branding, ToHtml, ToText};

/// The most reports that a table of checks has room for.
const MAX_COLUMNS: usize = 6;
/// A report on no more products than this is a scan's sample, or a very small shop.
const SAMPLE: usize = 10;

impl ToText for Lineup {
    fn to_ansi(&self) -> String {
        text::render(self)
    }
}

impl ToHtml for Lineup {
    fn to_html_with(&self, branding: &Branding) -> String {
        html::document(self).render(branding)
    }
}

/// A report under its label.
type Entry<'a> = (&'a str, &'a Report);

/// A check, with its result in each column.
type Row<'a> = (&'a ScoredCheck, Vec<&'a ScoredCheck>);

fn entries(lineup: &Lineup) -> Vec<Entry<'_>> {
    lineup.labels().iter().map(String::as_str).zip(lineup.reports()).collect()
}

/// The columns of each table of checks: all rivals in turn, or a site's first scan and its latest ones.
fn column_groups(lineup: &Lineup) -> Vec<Vec<Entry<'_>>> {
    let mut all = entries(lineup);
    if lineup.is_over_time() {
        all.drain(1..=all.len().saturating_sub(MAX_COLUMNS));
    }
    let size = all.len().div_ceil(all.len().div_ceil(MAX_COLUMNS));
    all.chunks(size).map(<[_]>::to_vec).collect()
}

/// The checks that came out differently in some of the reports, and then those that came out alike in all.
fn rows<'a>(lineup: &'a Lineup, columns: &[Entry<'a>]) -> (Vec<Row<'a>>, Vec<Row<'a>>) {
    let results =
        |check: &ScoredCheck, reports: &mut dyn Iterator<Item = &'a Report>| -> Vec<&'a ScoredCheck> {
            reports.filter_map(|report| report.scorecard().check(check.id())).collect()
        };
    let all =
        lineup.checks().map(|check| (check, results(check, &mut columns.iter().map(|(_, report)| *report))));
    all.partition(|(check, _)| {
        results(check, &mut lineup.reports().iter()).iter().any(|result| result.outcome() != check.outcome())
    })
}

fn headline(lineup: &Lineup) -> String {
    let scored: Vec<_> = entries(lineup)
        .into_iter()
        .filter_map(|(label, report)| Some((label, report.scorecard().score()?)))
        .collect();
    let best = scored.iter().map(|(_, score)| *score).max().unwrap_or_default();
    let leaders: Vec<_> =
        scored.iter().filter(|(_, score)| *score == best).map(|(label, _)| *label).collect();
    match (&scored[..], &leaders[..]) {
        ([] | [_], _) => "Fewer than two of the reports have a score.".to_owned(),
        ([(since, from), .., (until, to)], _) if lineup.is_over_time() => match to.cmp(from) {
            std::cmp::Ordering::Greater => {
                format!("The score rose from {from} on {since} to {to} on {until}.")
            }
            std::cmp::Ordering::Less => format!("The score fell from {from} on {since} to {to} on {until}."),
            std::cmp::Ordering::Equal => format!("The score is {to} on {until}, as it was on {since}."),
        },
        (_, [leader]) => format!("{leader} leads with a score of {best}."),
        _ => format!("{} sites share the best score, {best}.", leaders.len()),
    }
}

/// What makes the scores less comparable than they look.
fn cautions(lineup: &Lineup) -> Vec<String> {
    let all = entries(lineup);
    let differ =
        |fact: fn(&Report) -> Option<&str>| all.windows(2).any(|pair| fact(pair[0].1) != fact(pair[1].1));
    let read = || all.iter().filter_map(|(_, report)| Some(report.products()?.read()));
    let is_uneven =
        read().max().zip(read().min()).is_some_and(|(most, least)| most > SAMPLE && least <= SAMPLE);
    let general = [
        (
            is_uneven,
            "Some scores rest on a few products and others on a whole catalogue, which shows more faults.",
        ),
        (
            differ(|report| Some(report.sector().as_str())),
            "The reports are of different sectors, so half of each score rests on other checks.",
        ),
        (
            differ(Report::engine_version),
            "Different releases made the reports, and may judge one page differently.",
        ),
    ];
    let own =
        all.iter().filter_map(|(label, report)| Some(format!("{label}: {}", summary::caution(report)?)));
    general.into_iter().filter(|(holds, _)| *holds).map(|(_, text)| text.to_owned()).chain(own).collect()
}

fn level(report: &Report) -> &'static str {
    report.scorecard().level().map_or("no score", |level| level.label())
}

/// The blockers, and the checks for which an agent would drop the seller.
fn obstacles(report: &Report) -> Vec<&ScoredCheck> {
    let card = report.scorecard();
    let is_listed = |check: &&ScoredCheck| check.is_blocker() || card.eliminated_by().contains(check.id());
    card.checks().iter().filter(is_listed).collect()
}
