//! The answers behind the rates.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::matching::Reading;
use crate::{Answer, Seller};

/// An answer that names or cites the brand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Evidence {
    provider: String,
    question: String,
    run: Option<String>,
    /// The words that name the brand, as the answer writes them.
    words: Option<String>,
    excerpt: Option<String>,
    /// A cited page of the brand's.
    citation: Option<String>,
}

impl Evidence {
    pub(super) fn of(brand: &Seller, answer: &Answer, reading: &Reading) -> Option<Self> {
        let (words, excerpt) = reading.brand.clone().unzip();
        let citation = reading.cited.iter().find(|(host, _)| brand.owns(host)).map(|(_, url)| url.clone());
        (words.is_some() || citation.is_some()).then(|| Self {
            provider: answer.provider().to_owned(),
            question: answer.question().to_owned(),
            run: answer.run().map(str::to_owned),
            words,
            excerpt,
            citation,
        })
    }

    /// Who answered.
    pub fn provider(&self) -> &str {
        &self.provider
    }

    /// What was asked.
    pub fn question(&self) -> &str {
        &self.question
    }

    /// The answer's run.
    pub fn run(&self) -> Option<&str> {
        self.run.as_deref()
    }

    /// The words that name the brand, as the answer writes them.
    pub fn words(&self) -> Option<&str> {
        self.words.as_deref()
    }

    /// Those words with what stands around them.
    pub fn excerpt(&self) -> Option<&str> {
        self.excerpt.as_deref()
    }

    /// A cited page of the brand's, as the answer gives it.
    pub fn citation(&self) -> Option<&str> {
        self.citation.as_deref()
    }
}

/// One provider's failed answers that have the same cause.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Failure {
    provider: String,
    error: Option<String>,
    count: u64,
}

impl Failure {
    pub(super) fn rank(answers: &[Answer]) -> Vec<Self> {
        let mut counts: BTreeMap<_, u64> = BTreeMap::new();
        for answer in answers.iter().filter(|answer| !answer.is_ok()) {
            *counts.entry((answer.provider(), answer.error())).or_default() += 1;
        }
        let mut ranked: Vec<_> = counts
            .into_iter()
            .map(|((provider, error), count)| Self {
                provider: provider.into(),
                error: error.map(Into::into),
                count,
            })
            .collect();
        ranked.sort_by_key(|failure| Reverse(failure.count));
        ranked
    }

    /// Who was asked.
    pub fn provider(&self) -> &str {
        &self.provider
    }

    /// The cause, where the answers give one.
    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    /// How many answers failed so.
    pub fn count(&self) -> u64 {
        self.count
    }
}
