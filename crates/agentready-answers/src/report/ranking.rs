//! Who is named instead, and which sites are cited.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use agentready_score::Rate;
use serde::{Deserialize, Serialize};

use crate::matching::Matches;

fn rate(count: u64, of: u64) -> Option<Rate> {
    Rate::new(count, of).ok().flatten()
}

/// A competing seller and how often the answers name it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Competitor {
    name: String,
    /// It was found in the answers, not configured.
    found: bool,
    domains: Vec<String>,
    mentions: u64,
    mention_rate: Option<Rate>,
    share_of_voice: Option<Rate>,
    /// The spellings that were matched.
    words: Vec<String>,
}

impl Competitor {
    pub(super) fn rank(matches: &Matches, successful: u64, all_mentions: u64) -> Vec<Self> {
        let mut named = vec![(0, BTreeSet::new()); matches.rivals.len()];
        for (&index, words) in matches.readings.iter().flat_map(|reading| &reading.competitors) {
            named[index].0 += 1;
            named[index].1.insert(words);
        }
        let mut ranked: Vec<_> = (matches.rivals.iter().zip(named))
            .map(|(rival, (mentions, words))| Self {
                name: rival.name.clone(),
                found: rival.is_found,
                domains: rival.domains.clone(),
                mentions,
                mention_rate: rate(mentions, successful),
                share_of_voice: rate(mentions, all_mentions),
                words: words.into_iter().cloned().collect(),
            })
            .collect();
        ranked.sort_by_key(|competitor| Reverse(competitor.mentions));
        ranked
    }

    /// The configured name, or the spelling that the answers use most.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it was found in the answers, not configured.
    pub fn is_found(&self) -> bool {
        self.found
    }

    /// Its configured domains, or the linked ones that it was found by.
    pub fn domains(&self) -> &[String] {
        &self.domains
    }

    /// How many answers name it.
    pub fn mentions(&self) -> u64 {
        self.mentions
    }

    /// Answers that name it, out of successful answers.
    pub fn mention_rate(&self) -> Option<Rate> {
        self.mention_rate
    }

    /// Its mentions, out of the brand's and all competitors'.
    pub fn share_of_voice(&self) -> Option<Rate> {
        self.share_of_voice
    }

    /// The spellings that were matched.
    pub fn words(&self) -> &[String] {
        &self.words
    }
}

/// Whose site a [`Source`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SourceKind {
    /// The brand's.
    Own,
    /// A configured or found competitor's.
    Competitor,
    /// A review site, forum, news outlet, encyclopedia or institution.
    NonSeller,
    /// None of these.
    Other,
}

impl SourceKind {
    /// The kind in words, for a report.
    pub fn label(self) -> &'static str {
        match self {
            Self::Own => "yours",
            Self::Competitor => "competitor",
            Self::NonSeller => "not a seller",
            Self::Other => "other",
        }
    }
}

/// A host that answers cite.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Source {
    host: String,
    kind: SourceKind,
    /// Answers that cite it.
    cited: u64,
    citation_rate: Option<Rate>,
    /// Answers whose search returned it and that do not cite it.
    retrieved_only: u64,
}

impl Source {
    pub(super) fn rank(matches: &Matches, successful: u64) -> Vec<Self> {
        let mut counts: BTreeMap<&String, (u64, u64)> = BTreeMap::new();
        for reading in &matches.readings {
            reading.cited.keys().for_each(|host| counts.entry(host).or_default().0 += 1);
            reading.retrieved.iter().for_each(|host| counts.entry(host).or_default().1 += 1);
        }
        let source = |(host, (cited, retrieved_only)): (&String, (u64, u64))| {
            let kind = *matches.kinds.get(host)?;
            Some(Self {
                host: host.clone(),
                kind,
                cited,
                citation_rate: rate(cited, successful),
                retrieved_only,
            })
        };
        let mut ranked: Vec<_> = counts.into_iter().filter_map(source).collect();
        ranked.sort_by_key(|source| Reverse(source.cited));
        ranked
    }

    /// The host, without `www.`.
    pub fn host(&self) -> &str {
        &self.host
    }

    /// Whose it is.
    pub fn kind(&self) -> SourceKind {
        self.kind
    }

    /// How many answers cite it.
    pub fn cited(&self) -> u64 {
        self.cited
    }

    /// Answers that cite it, out of successful answers.
    pub fn citation_rate(&self) -> Option<Rate> {
        self.citation_rate
    }

    /// How many answers had it among their search results and do not cite it.
    pub fn retrieved_only(&self) -> u64 {
        self.retrieved_only
    }
}
