//! A chart over time. Positions are percentages, so it fits any width while its text keeps its size.

use agentready_score::Rate;
use askama::Template;
use askama::filters::HtmlSafe;

use super::{Legend, Tone, extent};
use crate::wording::count;

/// The share of its slot that a column fills.
const COLUMN_WIDTH: f64 = 0.72;
const MAX_COLUMN_WIDTH: f64 = 7.0;
/// The most labels under a chart. A phone shows only the first and the last.
const MAX_LABELS: usize = 6;
const MAX_LABEL_LENGTH: usize = 16;

#[derive(Template)]
#[template(path = "html/chart.html")]
pub struct Chart {
    title: &'static str,
    /// What a reader who cannot see it is told.
    description: String,
    legend: Option<Legend>,
    ticks: Vec<(f64, String)>,
    labels: Vec<(f64, String)>,
    columns: Vec<Column>,
    points: Vec<Point>,
}

struct Column {
    x: f64,
    y: f64,
    width: f64,
    height: f64,
    tone: Tone,
    tooltip: String,
}

/// A value from 0 to 100, with the ends of its interval.
type Estimate = (u8, (u8, u8));

struct Point {
    x: f64,
    y: u8,
    interval: (u8, u8),
    previous: Option<(f64, u8)>,
    reading: Option<String>,
}

impl HtmlSafe for Chart {}

impl Chart {
    /// One column a day, stacked from the values of `series`.
    pub fn stacked<const N: usize>(
        title: &'static str,
        series: [(&'static str, Tone); N],
        days: &[(String, [u64; N])],
    ) -> Self {
        let total = |values: &[u64; N]| values.iter().copied().fold(0, u64::saturating_add);
        let peak = days.iter().map(|(day, values)| (total(values), day.as_str())).max().unwrap_or_default();
        let step = round_step(peak.0);
        let steps = peak.0.div_ceil(step).max(1);
        let top = step.saturating_mul(steps);
        let width = (COLUMN_WIDTH * 100.0 / days.len() as f64).min(MAX_COLUMN_WIDTH);
        let mut columns = Vec::new();
        for (index, (day, values)) in days.iter().enumerate() {
            let (x, mut y) = (centre(index, days.len()) - width / 2.0, 100.0);
            for (&value, (name, tone)) in values.iter().zip(series).filter(|(value, _)| **value > 0) {
                let (height, tooltip) = (extent(value, top), format!("{day}, {name}: {}", count(value)));
                y -= height;
                columns.push(Column { x, y, width, height, tone, tooltip });
            }
        }
        let values = (0..=steps).map(|tick| step.saturating_mul(tick));
        Self {
            title,
            description: format!("{title}. The most was {}, on {}.", count(peak.0), peak.1),
            legend: (N > 1).then(|| Legend::new(&series)),
            ticks: values.map(|value| (100.0 - extent(value, top), count(value))).collect(),
            labels: labels(days),
            columns,
            points: Vec::new(),
        }
    }

    /// A line through rates with their intervals. It breaks where a rate is not measurable.
    pub fn trend(title: &'static str, runs: &[(String, Option<Rate>)]) -> Self {
        let estimate = |rate: Rate| (rate.percent(), rate.interval());
        let values: Vec<_> = runs.iter().map(|(name, rate)| (name.clone(), rate.map(estimate))).collect();
        Self::line(title, "%", &values)
    }

    /// A line through scores from 0 to 100. It breaks where there is none.
    pub fn scores(title: &'static str, scans: &[(String, Option<u8>)]) -> Self {
        let exact = |score: u8| (score, (score, score));
        let values: Vec<_> = scans.iter().map(|(name, score)| (name.clone(), score.map(exact))).collect();
        Self::line(title, "", &values)
    }

    fn line(title: &'static str, unit: &str, runs: &[(String, Option<Estimate>)]) -> Self {
        let (mut points, mut previous, mut figures) = (Vec::new(), None, Vec::new());
        for (index, (name, estimate)) in runs.iter().enumerate() {
            let place = estimate.map(|(value, _)| (centre(index, runs.len()), 100 - value.min(100)));
            if let Some(((value, (low, high)), (x, y))) = estimate.zip(place) {
                let interval = (100 - low.min(100), 100 - high.min(100));
                let reading = (runs.len() <= MAX_LABELS).then(|| format!("{value}{unit}"));
                points.push(Point { x, y, interval, previous, reading });
                figures.push(format!("{name}: {value}{unit}"));
            }
            previous = place;
        }
        Self {
            title,
            description: format!("{title}. {}.", figures.join("; ")),
            legend: None,
            ticks: [0u8, 25, 50, 75, 100].map(|tick| (f64::from(100 - tick), format!("{tick}{unit}"))).into(),
            labels: labels(runs),
            columns: Vec::new(),
            points,
        }
    }
}

fn centre(index: usize, slots: usize) -> f64 {
    100.0 * (index as f64 + 0.5) / slots as f64
}

/// The least of 1, 2, 5, 10, 20… that reaches `peak` in five steps.
fn round_step(peak: u64) -> u64 {
    let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    steps.find(|step| step.saturating_mul(5) >= peak).unwrap_or(peak)
}

fn labels<T>(slots: &[(String, T)]) -> Vec<(f64, String)> {
    let shown = slots.iter().enumerate().step_by(slots.len().div_ceil(MAX_LABELS).max(1));
    shown.map(|(index, (name, _))| (centre(index, slots.len()), ending(name))).collect()
}

/// Runs are often named after files, which differ at the end.
fn ending(name: &str) -> String {
    match name.chars().count().saturating_sub(MAX_LABEL_LENGTH) {
        0 => name.to_owned(),
        excess => std::iter::once('…').chain(name.chars().skip(excess + 1)).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_axis_has_round_steps_for_any_peak() {
        assert_eq!([0, 5, 6, 26, 1_204].map(round_step), [1, 1, 2, 10, 500]);
        assert!(u64::MAX.div_ceil(round_step(u64::MAX)) <= 5);
    }

    #[test]
    fn columns_stack_from_the_baseline() {
        let series = [("a", Tone::Primary), ("b", Tone::Secondary)];
        let chart = Chart::stacked("t", series, &[("x".into(), [10, 30]), ("y".into(), [0, 20])]);
        let spans: Vec<_> = chart.columns.iter().map(|column| (column.y, column.height)).collect();
        assert_eq!(spans, [(75.0, 25.0), (0.0, 75.0), (50.0, 50.0)]);
    }

    #[test]
    fn a_trend_does_not_bridge_a_rate_that_was_not_measurable() {
        let runs = [4, 4, 0, 4].map(|of| (String::new(), Rate::new(of / 4, of).unwrap()));
        let chart = Chart::trend("t", &runs);
        let joined: Vec<_> = chart.points.iter().map(|point| point.previous.is_some()).collect();
        assert_eq!(joined, [false, true, false]);
    }
}
