//! One pass over one log. Its blocks, on whichever thread, leave their marks here.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Ledger;
use super::fingerprint::{Fingerprint, Mark, SAMPLE_SIZE, Sampler};
use super::overlap::LineRange;
use super::sources::Checksum;
use crate::options::Filter;

/// A log that repeats its lines could have any number of sightings and of marks.
const MAX_SIGHTED: usize = 1 << 19;
const MAX_MARKS: usize = 4 * SAMPLE_SIZE as usize;
/// Few enough marks to be sifted while they are in the processor's cache.
const MAX_NEW_MARKS: usize = 2048;

#[derive(Debug, Default)]
pub struct Reading {
    pub name: String,
    /// The lines that an earlier pass found to be counted already, in order.
    pub repeats: Vec<LineRange>,
    /// The ledger, and how many logs it had been given when this pass began. Their marks are watched for.
    pub watch: Option<(Ledger, usize)>,
    pub found: Mutex<Found>,
}

#[derive(Debug, Default)]
pub struct Found {
    marks: Vec<Mark>,
    /// How many of the marks have been through the sampler.
    sifted: usize,
    /// The first and the last request line so far.
    ends: Option<(i64, i64)>,
    /// How often the sample had to be halved.
    halvings: u32,
    /// The lines that are marks of the ledger's logs.
    sighted: Vec<Mark>,
    pub filter: Filter,
    /// The number of a last line that had no line feed.
    pub open_line: Option<u64>,
    /// The logs of version 2 tallies that this one starts with, each with its number of lines.
    pub starts: Vec<(Checksum, i64)>,
}

impl Reading {
    pub fn found(&self) -> MutexGuard<'_, Found> {
        self.found.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes the marks of one block's requests.
    pub fn note(&self, marks: &[Mark]) {
        let sighted = self.watch.as_ref().map(|(ledger, _)| ledger.total().known_among(marks));
        let mut found = self.found();
        if found.sighted.len() < MAX_SIGHTED {
            found.sighted.extend(sighted.unwrap_or_default());
        }
        found.add(marks);
    }

    /// Whether this line is counted already, and the line at which that changes.
    pub fn stretch_at(&self, line: u64) -> (bool, u64) {
        let line = line.cast_signed();
        match self.repeats.get(self.repeats.partition_point(|range| *range.end() < line)) {
            Some(range) if range.contains(&line) => (true, range.end().unsigned_abs() + 1),
            Some(range) => (false, range.start().unsigned_abs()),
            None => (false, u64::MAX),
        }
    }

    /// Nothing if the log has no request.
    pub fn fingerprint(&self) -> Option<Fingerprint> {
        let mut found = self.found();
        found.prune();
        found.marks.sort_unstable();
        found.marks.dedup_by_key(|mark| mark.line);
        found.sifted = 0;
        Some(Fingerprint {
            is_open: found.open_line == Some(found.marks.last()?.line.unsigned_abs()),
            marks: found.marks.clone(),
            size: SAMPLE_SIZE >> found.halvings,
            filter: found.filter.clone(),
            name: Some(self.name.clone()),
        })
    }

    /// The lines that are marks of the ledger's logs, and how many of those logs they are complete for.
    pub fn sightings(&self) -> (Vec<Mark>, usize) {
        let mut sighted = std::mem::take(&mut self.found().sighted);
        sighted.sort_unstable();
        let watched =
            self.watch.as_ref().filter(|_| sighted.len() < MAX_SIGHTED).map_or(0, |(_, logs)| *logs);
        (sighted, watched)
    }
}

impl Found {
    fn add(&mut self, marks: &[Mark]) {
        let Some((start, end)) = marks.first().zip(marks.last()) else { return };
        let (first, last) = self.ends.unwrap_or((start.line, end.line));
        self.ends = Some((first.min(start.line), last.max(end.line)));
        self.marks.extend_from_slice(marks);
        if self.marks.len() > MAX_MARKS {
            self.prune();
        } else if self.marks.len() > self.sifted + MAX_NEW_MARKS {
            self.sift(self.sifted);
        }
    }

    fn prune(&mut self) {
        self.sift(0);
        while self.marks.len() > MAX_MARKS / 2 && SAMPLE_SIZE >> self.halvings > 0 {
            self.halvings += 1;
            self.sift(0);
        }
    }

    /// A line that is not kept now never will be: later blocks only move the ends away from it.
    fn sift(&mut self, from: usize) {
        let Some((first, last)) = self.ends else { return };
        let sampler = Sampler { first, last, size: SAMPLE_SIZE >> self.halvings };
        self.marks.extract_if(from.., |mark| !sampler.keeps(mark.line, mark.hash())).for_each(drop);
        self.sifted = self.marks.len();
    }
}
