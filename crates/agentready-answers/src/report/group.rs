use std::collections::HashMap;

use agentready_score::{Rate, Visibility};
use serde::{Deserialize, Serialize};

use crate::matching::Reading;
use crate::{Answer, Seller};

/// The three rates over some answers. A rate is absent when there is nothing to divide by.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Rates {
    answers: AnswerCounts,
    mention_rate: Option<Rate>,
    /// Also absent when the brand has no domain, and when no answer searched or cites anything.
    citation_rate: Option<Rate>,
    share_of_voice: Option<Rate>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct AnswerCounts {
    total: u64,
    failed: u64,
    /// Successful answers from a model that did not search. The citation rate divides by these too.
    without_search: u64,
}

impl Rates {
    pub(super) fn new<'a>(brand: &Seller, read: impl IntoIterator<Item = (&'a Answer, &'a Reading)>) -> Self {
        let (mut visibility, mut without_search, mut may_cite) = (Visibility::default(), 0, false);
        for (answer, reading) in read {
            if answer.is_ok() {
                let cites_brand = reading.cited.keys().any(|host| brand.owns(host));
                visibility.add_answer(reading.brand.is_some(), cites_brand, reading.competitors.len());
                without_search += u64::from(answer.search == Some(false));
                may_cite |= answer.search != Some(false) || !reading.cited.is_empty();
            } else {
                visibility.add_failure();
            }
        }
        Self {
            answers: AnswerCounts { total: visibility.total(), failed: visibility.failed(), without_search },
            mention_rate: visibility.mention_rate(),
            citation_rate: visibility.citation_rate().filter(|_| may_cite && !brand.domains().is_empty()),
            share_of_voice: visibility.share_of_voice(),
        }
    }

    /// The questions asked.
    pub fn total(&self) -> u64 {
        self.answers.total
    }

    /// The questions that got no answer.
    pub fn failed(&self) -> u64 {
        self.answers.failed
    }

    /// The successful answers from a model that did not search.
    pub fn without_search(&self) -> u64 {
        self.answers.without_search
    }

    /// Answers that name the brand, out of successful answers.
    pub fn mention_rate(&self) -> Option<Rate> {
        self.mention_rate
    }

    /// Answers that cite the brand's domain, out of successful answers. Absent when the brand has no domain,
    /// and when no answer searched or cites anything.
    pub fn citation_rate(&self) -> Option<Rate> {
        self.citation_rate
    }

    /// The brand's mentions, out of its own and its competitors'.
    pub fn share_of_voice(&self) -> Option<Rate> {
        self.share_of_voice
    }
}

/// The rates of one provider, one question or one run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Group {
    /// The provider's name, the question's text or the run's name.
    name: String,
    /// The models that answered, where the answers say.
    models: Vec<String>,
    #[serde(flatten)]
    rates: Rates,
}

impl Group {
    /// One group for each value of `key`, in order of first appearance.
    pub(super) fn split(brand: &Seller, read: &[(&Answer, &Reading)], key: fn(&Answer) -> &str) -> Vec<Self> {
        let (mut names, mut members) = (Vec::new(), HashMap::new());
        for &(answer, reading) in read {
            let first = || {
                names.push(key(answer));
                Vec::new()
            };
            members.entry(key(answer)).or_insert_with(first).push((answer, reading));
        }
        let group = |name: &str| {
            let members = members.remove(name).unwrap_or_default();
            let mut models: Vec<_> = members.iter().filter_map(|(answer, _)| answer.model.clone()).collect();
            models.sort();
            models.dedup();
            Self { name: name.to_owned(), models, rates: Rates::new(brand, members) }
        };
        names.into_iter().map(group).collect()
    }

    /// The provider's name, the question's text or the run's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The models that answered, where the answers say.
    pub fn models(&self) -> &[String] {
        &self.models
    }

    /// Its counts and rates.
    pub fn rates(&self) -> &Rates {
        &self.rates
    }
}
