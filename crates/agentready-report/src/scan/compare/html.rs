//! Scans side by side, for a client.

use agentready_score::{Category, Lineup, Status};

use super::{Entry, Row, cautions, column_groups, entries, headline, level, obstacles, rows};
use crate::html::{Bar, Callout, Cell, Chart, Page, Section, Table, Tone, site_name};
use crate::scan::html::{level_tone, status_badge};
use crate::scan::summary;
use crate::wording::capitalised;

pub fn document(lineup: &Lineup) -> Page {
    let (all, groups) = (entries(lineup), column_groups(lineup));
    let (site, model) =
        all.first().map(|(_, report)| (site_name(report.url()), report.model_name())).unwrap_or_default();
    let history: Vec<_> =
        all.iter().map(|(label, report)| (label.to_string(), report.scorecard().score())).collect();
    let overview = Section::new("Summary")
        .with(Callout::new(Tone::Fair, "Read this first", cautions(lineup)))
        .with(lineup.is_over_time().then(|| Chart::scores("Score by scan", &history)))
        .with(scores(lineup));
    let mut different = Section::new("Differences")
        .with_lead("A check that is not verifiable counts neither for a site nor against it.");
    let mut alike = Section::new("Alike");
    for columns in &groups {
        let (differing, same) = rows(lineup, columns);
        different = different.with(checks("Checks that differ", columns, &differing));
        alike =
            alike.with(checks("Checks with one result in every report", columns, &same).map(Table::folded));
    }
    let categories = Section::new("Categories").with(groups.iter().filter_map(|columns| categories(columns)));
    Page {
        kind: "AI agent readiness",
        title: if lineup.is_over_time() {
            format!("{site} over time")
        } else {
            format!("{} sites compared", all.len())
        },
        subtitle: headline(lineup),
        sections: vec![overview, categories, different, alike],
        footer: format!("{} reports under model {model}.", all.len()),
    }
}

fn score_cell(score: Option<u8>, tone: Tone) -> Cell {
    let drawn = |score: u8| Cell::text(score.to_string()).with_bar(Bar::new([(score.into(), tone)], 100));
    score.map_or_else(|| Cell::measured(None), drawn)
}

fn scores(lineup: &Lineup) -> Option<Table> {
    let rows = entries(lineup).into_iter().map(|(label, report)| {
        let (card, tone) = (report.scorecard(), level_tone(report.scorecard().level()));
        let date =
            report.scanned_at().and_then(|time| time.split('T').next()).filter(|date| !label.contains(date));
        let findings: Vec<_> = obstacles(report).into_iter().map(summary::finding).collect();
        [
            Cell::text(label).with_note(date.unwrap_or_default()),
            score_cell(card.score(), tone).with_note(format!("measured weight {}", card.measured_weight())),
            Cell::badge(capitalised(level(report)), tone),
            Cell::text(if findings.is_empty() { "–".to_owned() } else { findings.join(" ") }),
        ]
    });
    Table::new(
        "Scores",
        [if lineup.is_over_time() { "Scan" } else { "Site" }, "~Score", "Level", "In the way"],
        rows,
    )
}

fn labels<'a>(columns: &[Entry<'a>]) -> Vec<&'a str> {
    columns.iter().map(|(label, _)| *label).collect()
}

fn categories(columns: &[Entry]) -> Option<Table> {
    let rows = Category::ALL.iter().map(|&category| {
        let scores = columns
            .iter()
            .map(|(_, report)| score_cell(report.scorecard().category_score(category), Tone::Primary));
        [Cell::text(category.label())].into_iter().chain(scores).collect()
    });
    Table::of_peers("Score of each category", "Category", &labels(columns), rows.collect())
}

fn checks(caption: &str, columns: &[Entry], rows: &[Row]) -> Option<Table> {
    let rows = rows.iter().map(|(check, results)| {
        let results = results.iter().map(|result| {
            let points = (result.status() == Status::PartlyPassed)
                .then(|| format!("{} points", summary::points(result)));
            status_badge(result.status()).with_note(points.unwrap_or_default())
        });
        [Cell::text(check.title()).with_note(check.id().as_str())].into_iter().chain(results).collect()
    });
    Table::of_peers(caption, "Check", &labels(columns), rows.collect())
}
