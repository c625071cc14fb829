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
        found.marks.extend_from_slice(marks);
        if found.marks.len() > MAX_MARKS {
            found.prune();
        }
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
    /// A line that is not kept now never will be: later blocks only move the ends away from it.
    fn prune(&mut self) {
        let lines = self.marks.iter().map(|mark| mark.line);
        let (first, last) =
            lines.fold((i64::MAX, 0), |(first, last), line| (first.min(line), last.max(line)));
        loop {
            let sampler = Sampler { first, last, size: SAMPLE_SIZE >> self.halvings };
            self.marks.retain(|mark| sampler.keeps(mark.line, mark.hash()));
            if self.marks.len() <= MAX_MARKS / 2 || sampler.size == 0 {
                return;
            }
            self.halvings += 1;
        }
    }
}
