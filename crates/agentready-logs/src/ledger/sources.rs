//! What a tally knows of the logs that it was counted from.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::fingerprint::{Fingerprint, Mark, SAMPLE_SIZE, sample_size};
use super::reading::Reading;
use crate::options::Filter;

#[derive(Clone, Debug, Default)]
pub struct Sources {
    pub logs: Vec<Fingerprint>,
    /// Logs whose blocks other threads may still be counting.
    pub readings: Vec<Arc<Reading>>,
    /// The sum of the hashes of the requests that came singly, and from no log.
    pub recorded: u64,
    pub checksums: BTreeSet<Checksum>,
}

impl Sources {
    pub fn merge(&mut self, other: Self) {
        let known = self.logs.len();
        self.logs.extend(other.logs);
        self.readings.extend(other.readings);
        if self.readings.len() > 1 {
            // A reading that nothing else holds has no block left to count.
            let finished = self.readings.extract_if(.., |reading| Arc::strong_count(reading) == 1);
            self.logs.extend(finished.filter_map(|reading| reading.fingerprint()));
        }
        let size = sample_size(self.logs.len());
        let first = if size < sample_size(known) { 0 } else { known };
        self.logs[first..].iter_mut().for_each(|log| log.thin(size));
        self.recorded = self.recorded.wrapping_add(other.recorded);
        self.checksums.extend(other.checksums);
    }

    /// The fingerprints of everything, sorted and no larger than so many may be.
    pub fn fingerprints(&self) -> Vec<Fingerprint> {
        let recorded = (self.recorded != 0).then(|| Fingerprint {
            marks: vec![Mark::new(1, &self.recorded.to_le_bytes(), false)],
            size: SAMPLE_SIZE,
            is_open: false,
            filter: Filter::default(),
            name: None,
        });
        let read = self.readings.iter().filter_map(|reading| reading.fingerprint());
        let mut logs: Vec<_> = self.logs.iter().cloned().chain(read).chain(recorded).collect();
        let size = sample_size(logs.len());
        logs.iter_mut().for_each(|log| log.thin(size));
        logs.sort();
        logs
    }

    /// The one pass over a log that all the counts come from, if they do.
    pub fn sole_reading(&self) -> Option<Arc<Reading>> {
        let has_others = !self.logs.is_empty() || self.recorded != 0 || !self.checksums.is_empty();
        self.readings.first().filter(|_| self.readings.len() == 1 && !has_others).cloned()
    }
}

/// What an older tally has in place of a fingerprint: the CRC-32 of a whole log (version 2), or of its own counts.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Checksum {
    /// The length of the log's text, or zero for counts.
    pub bytes: u64,
    pub crc: u32,
    /// The checksums of ever longer starts of the text.
    marks: String,
    pub filter: Filter,
}

impl Checksum {
    pub fn of_counts(crc: u32) -> Self {
        Self { crc, ..Self::default() }
    }

    /// Whether `other` is the same log, or has grown from it.
    pub fn is_start_of(&self, other: &Self) -> bool {
        (self.bytes, self.crc) == (other.bytes, other.crc)
            || ((1..other.bytes).contains(&self.bytes) && other.marks.starts_with(&self.marks))
    }
}

/// Finds the logs of version 2 tallies that a text starts with.
#[derive(Default)]
pub struct StartFinder {
    /// The longest first.
    wanted: Vec<Checksum>,
    hasher: crc32fast::Hasher,
    bytes: u64,
    line_feeds: usize,
    /// Each with its number of lines.
    pub found: Vec<(Checksum, i64)>,
}

impl StartFinder {
    pub fn new(known: &BTreeSet<Checksum>) -> Self {
        Self { wanted: known.iter().rev().filter(|log| log.bytes > 0).cloned().collect(), ..Self::default() }
    }

    pub fn push(&mut self, mut text: &[u8]) {
        while let Some(next) = self.wanted.last().filter(|_| !text.is_empty()) {
            let part;
            (part, text) = text.split_at((next.bytes - self.bytes).min(text.len() as u64) as usize);
            self.hasher.update(part);
            self.bytes += part.len() as u64;
            self.line_feeds += memchr::memchr_iter(b'\n', part).count();
            while let Some(log) = self.wanted.pop_if(|log| log.bytes == self.bytes) {
                if log.crc == self.hasher.clone().finalize() {
                    self.found.push((log, self.line_feeds as i64 + i64::from(!part.ends_with(b"\n"))));
                }
            }
        }
    }
}
