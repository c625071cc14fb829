//! The visibility report.

mod evidence;
mod group;
mod notes;
mod ranking;

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

pub use self::evidence::{Evidence, Failure};
pub use self::group::{Group, Rates};
pub use self::ranking::{Competitor, Source, SourceKind};
use crate::matching::Matches;
use crate::{Answer, Config};

const SCHEMA_VERSION: u32 = 1;
const UNNAMED_RUN: &str = "unnamed";

/// How often the answers name and cite the brand, and who else they name. It serialises as
/// `agentready visibility report --format json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Report {
    schema_version: u32,
    brand: String,
    #[serde(flatten)]
    rates: Rates,
    /// Answers whose search returned a page of the brand's and that cite none.
    retrieved_only: u64,
    providers: Vec<Group>,
    questions: Vec<Group>,
    /// The trend, oldest first.
    runs: Vec<Group>,
    competitors: Vec<Competitor>,
    sources: Vec<Source>,
    evidence: Vec<Evidence>,
    failures: Vec<Failure>,
    /// What a reader must know to judge the figures.
    notes: Vec<String>,
}

impl Report {
    /// Matches and counts all of `answers`, whatever their run.
    pub fn new(config: &Config, answers: &[Answer]) -> Self {
        let brand = config.brand();
        let matches = Matches::new(config, answers);
        let read: Vec<_> = answers.iter().zip(&matches.readings).collect();
        let rates = Rates::new(brand, read.iter().copied());
        let successful = rates.total() - rates.failed();
        let retrieved_only = matches.readings.iter().filter(|reading| {
            reading.retrieved.iter().any(|host| brand.owns(host))
                && !reading.cited.keys().any(|host| brand.owns(host))
        });
        let mut report = Self {
            schema_version: SCHEMA_VERSION,
            brand: brand.name().to_owned(),
            retrieved_only: retrieved_only.count() as u64,
            providers: Group::split(brand, &read, Answer::provider),
            questions: Group::split(brand, &read, Answer::question),
            runs: Group::split(brand, &read, run_name),
            competitors: Competitor::rank(
                &matches,
                successful,
                rates.share_of_voice().map_or(0, |rate| rate.of()),
            ),
            sources: Source::rank(&matches, successful),
            evidence: read
                .iter()
                .filter_map(|(answer, reading)| Evidence::of(brand, answer, reading))
                .collect(),
            failures: Failure::rank(answers),
            notes: Vec::new(),
            rates,
        };
        report.sort(config, answers);
        report.notes = notes::of(&report, config, &matches);
        report
    }

    /// Answers arrive in any order, which must not show in the report.
    fn sort(&mut self, config: &Config, answers: &[Answer]) {
        self.providers.sort_by(|first, second| first.name().cmp(second.name()));
        let places: HashMap<_, _> = config.questions().into_iter().zip(0..).collect();
        self.questions.sort_by_key(|question| places.get(question.name()).copied().unwrap_or(usize::MAX));
        let mut starts: HashMap<&str, &str> = HashMap::new();
        for (run, time) in
            answers.iter().filter_map(|answer| Some((run_name(answer), answer.answered_at.as_deref()?)))
        {
            starts.entry(run).and_modify(|start| *start = time.min(start)).or_insert(time);
        }
        if starts.len() == self.runs.len() {
            self.runs.sort_by_key(|run| starts.get(run.name()).copied());
        }
    }

    /// The brand's name.
    pub fn brand(&self) -> &str {
        &self.brand
    }

    /// The counts and rates over all answers.
    pub fn rates(&self) -> &Rates {
        &self.rates
    }

    /// How many answers had a page of the brand's among their search results and cite none.
    pub fn retrieved_only(&self) -> u64 {
        self.retrieved_only
    }

    /// The rates of each provider, by name.
    pub fn providers(&self) -> &[Group] {
        &self.providers
    }

    /// The rates of each question, in the configuration's order.
    pub fn questions(&self) -> &[Group] {
        &self.questions
    }

    /// The trend: the rates of each run, oldest first. Runs that give no times keep the answers' order.
    pub fn runs(&self) -> &[Group] {
        &self.runs
    }

    /// Configured and found competitors, the most named first.
    pub fn competitors(&self) -> &[Competitor] {
        &self.competitors
    }

    /// Cited hosts, the most cited first.
    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    /// Each answer that names or cites the brand.
    pub fn evidence(&self) -> &[Evidence] {
        &self.evidence
    }

    /// Why answers failed, the most frequent cause first.
    pub fn failures(&self) -> &[Failure] {
        &self.failures
    }

    /// What a reader must know to judge the figures. Show them with any report.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

fn run_name(answer: &Answer) -> &str {
    answer.run().unwrap_or(UNNAMED_RUN)
}
