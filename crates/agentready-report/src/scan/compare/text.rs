//! Scans side by side, for a terminal.

use agentready_score::{Category, Lineup, Status};

use super::{Entry, Row, cautions, column_groups, entries, headline, level, obstacles, rows};
use crate::scan::summary;
use crate::text::{BOLD, FAIR, paint, table, wide_table, wrap};

const POINTS_PER_CELL: usize = 5;

pub fn render(lineup: &Lineup) -> String {
    let mut text = paint(BOLD, wrap(headline(lineup), 0)) + "\n";
    text.extend(cautions(lineup).iter().map(|caution| paint(FAIR, wrap(caution, 0)) + "\n"));
    let scores = entries(lineup).into_iter().map(|(label, report)| {
        let card = report.scorecard();
        [
            label.to_owned(),
            figure(card.score()),
            "█".repeat(usize::from(card.score().unwrap_or(0)).div_ceil(POINTS_PER_CELL)),
            level(report).to_owned(),
            card.measured_weight().to_string(),
            obstacles(report).iter().map(|check| check.id().as_str()).collect::<Vec<_>>().join(", "),
        ]
    });
    let first = if lineup.is_over_time() { "Scan" } else { "Site" };
    text += &table("Scores", [first, ">Score", "", "Level", ">Measured", "In the way"], scores);
    text.extend(column_groups(lineup).iter().map(|columns| details(lineup, columns)));
    text
}

fn details(lineup: &Lineup, columns: &[Entry]) -> String {
    let headers =
        |first| [first].into_iter().chain(columns.iter().map(|(label, _)| *label)).collect::<Vec<_>>();
    let categories = Category::ALL.iter().map(|&category| {
        let scores = columns.iter().map(|(_, report)| figure(report.scorecard().category_score(category)));
        [category.label().to_owned()].into_iter().chain(scores).collect()
    });
    let (different, alike) = rows(lineup, columns);
    wide_table("Categories", &headers("Category"), categories)
        + &wide_table("Checks that differ", &headers("Check"), different.iter().map(cells))
        + &wide_table("Checks that are alike", &headers("Check"), alike.iter().map(cells))
}

fn cells((check, results): &Row) -> Vec<String> {
    let results = results.iter().map(|result| match result.status() {
        Status::PartlyPassed => format!("partly {}", summary::points(result)),
        status => status.label().to_owned(),
    });
    [check.id().to_string()].into_iter().chain(results).collect()
}

fn figure(score: Option<u8>) -> String {
    score.map_or("-".to_owned(), |score| score.to_string())
}
