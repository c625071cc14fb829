use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{EntryHash, FeedEntry};

/// Finds every edited, removed and reordered entry of a whole feed. A sound feed has no faults.
///
/// A chain that was cut short, or hashed anew from some entry to its end, is sound in itself. To catch that,
/// pass as `known` the hash of the last entry that you saw earlier.
pub fn check_feed(entries: &[FeedEntry], known: Option<&EntryHash>) -> Vec<FeedFault> {
    let mut faults = Vec::new();
    let mut fault =
        |kind, sequence, message| faults.push(FeedFault::new(kind, message).with_sequence(sequence));
    for (before, entry) in entries.iter().zip(entries.iter().skip(1)) {
        let (before, own) = (before.sequence(), entry.sequence());
        if own <= before {
            fault(FeedFaultKind::Reordered, own, format!("entry {own} stands after entry {before}"));
        }
    }

    // In order of sequence, so that a moved entry is not also reported as removed.
    let mut sorted: Vec<_> = entries.iter().collect();
    sorted.sort_by_key(|entry| entry.sequence());
    let mut last: Option<&FeedEntry> = None;
    for entry in sorted {
        let (expected, own) = (last.map_or(1, |last| last.sequence() + 1), entry.sequence());
        if entry.hash() != entry.computed_hash() {
            fault(FeedFaultKind::Edited, own, format!("entry {own} does not have the hash that it states"));
        }
        if own > expected {
            fault(FeedFaultKind::Removed, expected, missing(expected, own - 1));
        } else if own == 0 || (own == expected && entry.previous() != last.map(FeedEntry::hash)) {
            let message =
                format!("entry {own} does not follow from the entry before: one of them was replaced");
            fault(FeedFaultKind::Edited, own, message);
        }
        last = Some(entry);
    }

    if let Some(known) = known.filter(|known| entries.iter().all(|entry| entry.hash() != **known)) {
        let message = format!("no entry has the hash {known}: the feed was cut short or written anew");
        faults.push(FeedFault::new(FeedFaultKind::Removed, message));
    }
    faults
}

fn missing(first: u64, last: u64) -> String {
    if first == last {
        format!("entry {first} is missing")
    } else {
        format!("entries {first} to {last} are missing")
    }
}

/// Something wrong with an audit feed. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct FeedFault {
    kind: FeedFaultKind,
    sequence: Option<u64>,
    message: String,
}

/// What is wrong with an audit feed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FeedFaultKind {
    /// An entry was changed or replaced.
    Edited,
    /// An entry is gone.
    Removed,
    /// An entry is out of order or repeated.
    Reordered,
    /// A scan is gone, or is not what its entry says.
    ScanDisagrees,
}

impl FeedFault {
    /// A fault that only the keeper of a feed can see, such as a scan that is gone from its store.
    pub fn new(kind: FeedFaultKind, message: impl Into<String>) -> Self {
        Self { kind, sequence: None, message: message.into() }
    }

    /// Names the entry concerned.
    #[must_use]
    pub fn with_sequence(mut self, sequence: u64) -> Self {
        self.sequence = Some(sequence);
        self
    }

    /// What is wrong.
    pub fn kind(&self) -> FeedFaultKind {
        self.kind
    }

    /// The entry at which it shows, if there is one.
    pub fn sequence(&self) -> Option<u64> {
        self.sequence
    }
}

impl fmt::Display for FeedFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
