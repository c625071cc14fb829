use agentglass_ax::{EntryHash, FeedEntry, FeedFault, check_feed};
use serde::{Deserialize, Serialize};

use crate::SCHEMA_VERSION;

/// A whole audit feed and what is wrong with it, as `agentready ax feed --format json` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct FeedReport {
    schema_version: u32,
    intact: bool,
    /// The hash of the last entry. Keep it for the next check.
    head: Option<EntryHash>,
    faults: Vec<FeedFault>,
    entries: Vec<FeedEntry>,
}

impl FeedReport {
    /// Checks the chain of an exported feed. `known` is a hash that you saw earlier, which must still be in it.
    pub fn new(entries: Vec<FeedEntry>, known: Option<&EntryHash>) -> Self {
        let (faults, head) = (check_feed(&entries, known), entries.last().map(FeedEntry::hash));
        Self { schema_version: SCHEMA_VERSION, intact: faults.is_empty(), head, faults, entries }
    }

    pub(crate) fn with_faults(mut self, faults: Vec<FeedFault>) -> Self {
        self.faults.extend(faults);
        self.intact = self.faults.is_empty();
        self
    }

    /// Whether there is no fault.
    pub fn is_intact(&self) -> bool {
        self.intact
    }

    /// The hash of the last entry. Keep it for the next check.
    pub fn head(&self) -> Option<EntryHash> {
        self.head
    }

    /// What is wrong.
    pub fn faults(&self) -> &[FeedFault] {
        &self.faults
    }

    /// The entries, oldest first.
    pub fn entries(&self) -> &[FeedEntry] {
        &self.entries
    }
}

/// Part of an audit feed, as the server's `/feed` returns it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct FeedPage {
    schema_version: u32,
    entries: Vec<FeedEntry>,
    /// The `after` of the next page. The last page has none.
    next_after: Option<u64>,
}

impl FeedPage {
    pub(crate) fn new(entries: Vec<FeedEntry>, has_more: bool) -> Self {
        let next_after = entries.last().filter(|_| has_more).map(FeedEntry::sequence);
        Self { schema_version: SCHEMA_VERSION, entries, next_after }
    }

    /// The entries, oldest first.
    pub fn entries(&self) -> &[FeedEntry] {
        &self.entries
    }

    /// Where the next page starts. The last page has none.
    pub fn next_after(&self) -> Option<u64> {
        self.next_after
    }
}
