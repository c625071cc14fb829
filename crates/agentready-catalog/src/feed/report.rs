//! The result of checking a feed.

use serde::{Deserialize, Serialize};

use super::{Code, Destination, Finding, Format, Obstacle, Severity};

pub(super) const SCHEMA_VERSION: u32 = 1;

/// What a [`FeedCheck`](super::FeedCheck) found. It serialises as `agentready feed --format json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct FeedReport {
    #[serde(deserialize_with = "crate::version::known::<SCHEMA_VERSION, _>")]
    #[cfg_attr(feature = "schemars", schemars(with = "u32"))]
    pub(super) schema_version: u32,
    pub(super) engine_version: String,
    /// An RFC 3339 time.
    pub(super) checked_at: String,
    /// The first file or address that was read.
    pub(super) source: String,
    pub(super) format: Format,
    pub(super) destination: Option<Destination>,
    /// False when part of the feed could not be read, or the limit on items was reached.
    pub(super) is_complete: bool,
    pub(super) items: ItemCounts,
    /// Every finding is counted here, even those past the limit of the list.
    pub(super) finding_counts: Vec<FindingCount>,
    /// The gravest kind first, and in the feed's order within a kind.
    pub(super) findings: Vec<Finding>,
    pub(super) not_compared_counts: Vec<ObstacleCount>,
    pub(super) not_compared: Vec<NotCompared>,
    pub(super) notes: Vec<String>,
}

/// How many items were read, and what became of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ItemCounts {
    /// The sum of `compared` and `not_compared`.
    pub total: u64,
    /// Those that were set against their page.
    pub compared: u64,
    /// Those that were not, including those with a dead link.
    pub not_compared: u64,
    /// Those of the compared that have a mismatch.
    pub differing: u64,
}

/// How often one kind of finding came up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FindingCount {
    /// The findings' code.
    pub code: Code,
    /// Their field.
    pub field: Option<String>,
    /// Their severity.
    pub severity: Severity,
    /// How many there are.
    pub count: u64,
}

/// How many items one obstacle kept from being compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ObstacleCount {
    /// The obstacle.
    pub reason: Obstacle,
    /// How many items it met.
    pub count: u64,
}

/// An item that was not compared with its page.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct NotCompared {
    /// Its id.
    pub item: Option<String>,
    /// The line on which it starts.
    pub line: u64,
    /// Its link.
    pub url: Option<String>,
    /// Why it was not compared.
    pub reason: Obstacle,
    /// What came in the page's place. It may quote the site.
    pub detail: Option<String>,
}

impl FeedReport {
    /// When the check was finished, as an RFC 3339 time.
    pub fn checked_at(&self) -> &str {
        &self.checked_at
    }

    /// The first file or address that was read.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// How the feed is written.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Whose rules were applied. A platform's own list has no destination.
    pub fn destination(&self) -> Option<Destination> {
        self.destination
    }

    /// False when part of the feed could not be read, or the limit on items was reached.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// How many items were read and compared.
    pub fn items(&self) -> ItemCounts {
        self.items
    }

    /// The findings up to the limit of the list, the gravest kind first.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The number of findings of each kind, listed or not.
    pub fn finding_counts(&self) -> &[FindingCount] {
        &self.finding_counts
    }

    /// The number of all findings, for a gate.
    pub fn total_findings(&self) -> u64 {
        self.finding_counts.iter().map(|kind| kind.count).fold(0, u64::saturating_add)
    }

    /// The items that were not compared, up to the limit of the list. Empty when only validation was asked for.
    pub fn not_compared(&self) -> &[NotCompared] {
        &self.not_compared
    }

    /// The number of items that each obstacle met, listed or not.
    pub fn not_compared_counts(&self) -> &[ObstacleCount] {
        &self.not_compared_counts
    }

    /// What a reader should know about the check as a whole.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}
