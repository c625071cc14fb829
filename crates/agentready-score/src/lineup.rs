//! Several reports side by side: rivals, or one site over time.

use serde::{Deserialize, Serialize};

use crate::{Error, ErrorKind, Report, ScoredCheck, Status};

const SCHEMA_VERSION: u32 = 1;

/// Reports to show side by side. It serialises as `agentready compare --format json`.
///
/// ```
/// use agentready_score::{Assessment, Lineup, Model, Report, Sector};
///
/// let scan = |time| {
///     let assessment = Assessment::new("https://shop.example/").with_scanned_at(time);
///     Report::new(&Model::v1(Sector::Store), assessment)
/// };
/// let lineup = Lineup::new([scan("2026-06-01T09:00:00Z")?, scan("2026-05-01T09:00:00Z")?])?;
/// assert!(lineup.is_over_time());
/// assert_eq!(lineup.labels(), ["2026-05-01", "2026-06-01"]);
/// # Ok::<(), agentready_score::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(try_from = "SavedLineup")]
pub struct Lineup {
    schema_version: u32,
    /// The reports are of one site, and stand in the order of their times. Otherwise they stand as given.
    over_time: bool,
    /// A short name for each report.
    labels: Vec<String>,
    reports: Vec<Report>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct SavedLineup {
    schema_version: u32,
    reports: Vec<Report>,
}

impl TryFrom<SavedLineup> for Lineup {
    type Error = Error;

    fn try_from(saved: SavedLineup) -> Result<Self, Error> {
        if saved.schema_version != SCHEMA_VERSION {
            let message = format!(
                "schema_version is {}, but this release reads {SCHEMA_VERSION}",
                saved.schema_version
            );
            return Err(Error::new(ErrorKind::InvalidReport, message));
        }
        Self::new(saved.reports)
    }
}

impl Lineup {
    /// Fails on fewer than two reports, on a report given twice, and on reports under different models.
    pub fn new(reports: impl IntoIterator<Item = Report>) -> Result<Self, Error> {
        let mut reports: Vec<_> = reports.into_iter().collect();
        let [first, _, ..] = &reports[..] else {
            return Err(Error::new(ErrorKind::NotComparable, "a comparison needs at least two reports"));
        };
        reports.iter().try_for_each(|report| first.ensure_same_model(report))?;
        let over_time = reports.iter().all(|report| site(report) == site(first));
        let mut in_order: Vec<_> = reports.iter().collect();
        in_order.sort_by_key(|report| (report.url(), report.scanned_at()));
        if let Some(pair) = in_order.windows(2).find(|pair| pair[0] == pair[1]) {
            let message = format!("one report of {} is given twice", pair[0].url());
            return Err(Error::new(ErrorKind::NotComparable, message));
        }
        if over_time {
            reports.sort_by_cached_key(Report::time);
        }
        Ok(Self { schema_version: SCHEMA_VERSION, over_time, labels: labels(&reports, over_time), reports })
    }

    /// Whether all reports are of one site.
    pub fn is_over_time(&self) -> bool {
        self.over_time
    }

    /// The reports: oldest first for one site, otherwise as given.
    pub fn reports(&self) -> &[Report] {
        &self.reports
    }

    /// A different name for each report: its site or its date, with as much more as it takes to tell them apart.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// The checks that apply to any of the sites, in the model's order.
    pub fn checks(&self) -> impl Iterator<Item = &ScoredCheck> {
        let applies = |check: &&ScoredCheck| {
            let mut results = self.reports.iter().filter_map(|report| report.scorecard().check(check.id()));
            results.any(|result| result.status() != Status::NotApplicable)
        };
        self.reports.iter().take(1).flat_map(|report| report.scorecard().checks()).filter(applies)
    }
}

/// The address without what two scans of one site may spell differently.
fn site(report: &Report) -> &str {
    let address = report.url().split_once("://").map_or(report.url(), |(_, rest)| rest);
    address.split(['?', '#']).next().unwrap_or(address).trim_start_matches("www.").trim_end_matches('/')
}

fn labels(reports: &[Report], over_time: bool) -> Vec<String> {
    const DATE: usize = "2026-05-01".len();
    const MINUTE: usize = "2026-05-01T09:00".len();
    let label = |report: &Report, precision: usize| {
        let time =
            report.scanned_at().and_then(|time| time.get(..precision)).unwrap_or("undated").replace('T', " ");
        if over_time { time } else { format!("{} {time}", site(report)) }
    };
    let all = |precision| reports.iter().map(|report| label(report, precision)).collect::<Vec<_>>();
    let sites = reports.iter().map(|report| site(report).to_owned()).collect();
    let are_distinct =
        |labels: &Vec<String>| std::collections::BTreeSet::from_iter(labels).len() == labels.len();
    let numbered = || (1..).zip(all(DATE)).map(|(number, label)| format!("{label} ({number})")).collect();
    [sites, all(DATE), all(MINUTE)].into_iter().find(are_distinct).unwrap_or_else(numbered)
}
