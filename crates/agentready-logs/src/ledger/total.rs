//! Adds tallies so that no line counts twice.

use std::collections::{BTreeMap, BTreeSet};

use hashbrown::HashTable;

use super::fingerprint::{Fingerprint, Mark, sample_size};
use super::overlap::{LineRange, Log, Overlap, cover, joined};
use super::reading::Reading;
use super::sources::Checksum;
use crate::tally::{BotCounts, Day};
use crate::{Added, Error, ErrorKind, Tally, time};

#[derive(Debug, Default)]
pub struct Total {
    /// The counts. Its fingerprints are held apart, in `logs`.
    pub tally: Tally,
    /// By the order in which they came.
    logs: BTreeMap<usize, Fingerprint>,
    pub logs_given: usize,
    /// The hash of each mark, with its log. That log may be gone.
    index: HashTable<(u64, usize)>,
    /// The lines to pass over when the input of this name is read again.
    pub repeats: BTreeMap<String, Vec<LineRange>>,
}

/// What one new log shares with the total.
#[derive(Default)]
struct Shared {
    /// Its own lines that are counted already.
    repeats: Vec<LineRange>,
    /// The same lines in the known logs.
    known: Vec<(usize, LineRange)>,
    /// Why the shared lines cannot be left out.
    obstacle: Option<String>,
}

impl Total {
    pub fn add(&mut self, other: Tally) -> Result<Added, Error> {
        if holds_counts_of(&self.tally, &other) {
            return Ok(Added::Nothing);
        }
        match other.sources.sole_reading() {
            Some(reading) => self.add_log(other, &reading),
            None => self.add_saved(other),
        }
    }

    pub fn into_tally(mut self) -> Tally {
        self.tally.sources.logs = self.logs.into_values().collect();
        self.tally
    }

    /// Those of these marks that some log has too.
    pub fn known_among(&self, marks: &[Mark]) -> Vec<Mark> {
        marks.iter().filter(|mark| self.logs_with(mark.hash()).next().is_some()).copied().collect()
    }

    fn add_log(&mut self, other: Tally, reading: &Reading) -> Result<Added, Error> {
        let Some(log) = reading.fingerprint() else {
            self.merge(other, Vec::new());
            return Ok(Added::Everything);
        };
        let (sighted, watched) = reading.sightings();
        let mut shared = self.shared_with(&log, &sighted, watched);
        for (start, lines) in
            reading.found().starts.iter().filter(|(start, _)| start.filter.overlaps(&log.filter))
        {
            if start.filter == log.filter {
                shared.repeats.push(1..=*lines);
            } else {
                shared.obstacle = Some(under_another_filter(SAVED_TALLY));
            }
        }
        let repeats = joined(shared.repeats);
        if cover(&repeats, &log) {
            return Ok(Added::Nothing);
        } else if let Some(obstacle) = shared.obstacle {
            return Err(Error::new(ErrorKind::Overlap, obstacle));
        } else if repeats != reading.repeats {
            self.repeats.insert(reading.name.clone(), repeats);
            let message = "part of it is counted already, and it must be read again to leave that part out";
            return Err(Error::new(ErrorKind::ReadAgain, message));
        }
        ensure_no_day_within(&other, &self.tally)?;
        for (id, lines) in shared.known {
            if self.logs.get(&id).is_some_and(|known| cover(&[lines], known)) {
                self.logs.remove(&id);
            }
        }
        self.merge(other, vec![log]);
        Ok(if repeats.is_empty() { Added::Everything } else { Added::Rest })
    }

    /// Counts cannot be taken apart, so a tally must be all new, all known, or hold the whole total.
    fn add_saved(&mut self, other: Tally) -> Result<Added, Error> {
        let logs = other.sources.fingerprints();
        let (own_sums, other_sums) = (&self.tally.sources.checksums, &other.sources.checksums);
        let (mut is_known, mut obstacle) = (are_within(other_sums, own_sums), None);
        let mut known_lines = BTreeMap::<usize, Vec<LineRange>>::new();
        for log in &logs {
            let shared = self.shared_with(log, &[], 0);
            is_known &= cover(&shared.repeats, log);
            shared.known.into_iter().for_each(|(id, lines)| known_lines.entry(id).or_default().push(lines));
            obstacle = obstacle.or(shared.obstacle);
        }
        let clashes = |own: &Checksum, new: &Checksum| {
            (own.is_start_of(new) || new.is_start_of(own)) && own.filter.overlaps(&new.filter)
        };
        let is_shared = !known_lines.is_empty()
            || own_sums.iter().any(|own| other_sums.iter().any(|new| clashes(own, new)));
        let is_held = |(id, log)| known_lines.get(id).is_some_and(|lines| cover(lines, log));
        let (own_lines, other_lines) = (self.tally.totals.parsed, other.totals.parsed);
        let holds_total = holds_counts_of(&other, &self.tally)
            || (is_shared && self.logs.iter().all(is_held) && are_within(own_sums, other_sums));

        if (is_shared && is_known && other_lines <= own_lines) || (holds_total && other_lines == own_lines) {
            Ok(Added::Nothing)
        } else if holds_total && own_lines < other_lines {
            *self = Self { logs_given: self.logs_given, ..Self::default() };
            self.merge(other, logs);
            Ok(Added::Rest)
        } else if is_shared || obstacle.is_some() {
            let name = known_lines.keys().find_map(|id| self.logs.get(id)).map_or(SAVED_TALLY, name_of);
            let partly = || {
                format!(
                    "part of it is counted already, from {name}, and cannot be taken out of a saved tally: \
                     give its logs in its place"
                )
            };
            Err(Error::new(ErrorKind::Overlap, obstacle.unwrap_or_else(partly)))
        } else {
            ensure_no_day_within(&other, &self.tally)?;
            ensure_no_day_within(&self.tally, &other)?;
            self.merge(other, logs);
            Ok(Added::Everything)
        }
    }

    /// `sighted` holds all the lines of `log` that are marks of the first `watched` logs.
    fn shared_with(&self, log: &Fingerprint, sighted: &[Mark], watched: usize) -> Shared {
        let hashes: foldhash::HashSet<_> = log.marks.iter().chain(sighted).map(|mark| mark.hash()).collect();
        let candidates: BTreeSet<_> = hashes.into_iter().flat_map(|hash| self.logs_with(hash)).collect();
        let (new, mut shared) = (Log::new(log, sighted), Shared::default());
        for id in candidates {
            let Some(known) = self.logs.get(&id).filter(|known| known.filter.overlaps(&log.filter)) else {
                continue;
            };
            match new.overlap(&Log::new(known, &[]), id < watched) {
                None => {}
                Some(_) if known.filter != log.filter => {
                    shared.obstacle = Some(under_another_filter(name_of(known)));
                }
                Some(Overlap::Run { new, known }) => {
                    shared.repeats.push(new);
                    shared.known.push((id, known));
                }
                Some(Overlap::Scattered) => {
                    shared.obstacle = Some(format!(
                        "it shares requests with {}, but not as one unbroken run of lines, so they cannot be \
                         counted once: leave out the one that was sorted, searched or edited",
                        name_of(known)
                    ));
                }
            }
        }
        shared
    }

    fn logs_with(&self, hash: u64) -> impl Iterator<Item = usize> {
        self.index.iter_hash(spread(hash)).filter(move |entry| entry.0 == hash).map(|entry| entry.1)
    }

    fn merge(&mut self, mut other: Tally, logs: Vec<Fingerprint>) {
        let checksums = std::mem::take(&mut other.sources).checksums;
        self.tally.sources.checksums.extend(checksums);
        self.tally.merge(other);

        let (mut first_new, size) = (self.logs_given, sample_size(self.logs.len() + logs.len()));
        if size < sample_size(self.logs.len()) {
            (first_new, self.index) = (0, HashTable::new());
        }
        for log in logs {
            self.logs.insert(self.logs_given, log);
            self.logs_given += 1;
        }
        for (id, log) in self.logs.range_mut(first_new..) {
            log.thin(size);
            for entry in log.marks.iter().map(|mark| (mark.hash(), *id)) {
                self.index
                    .entry(spread(entry.0), |known| *known == entry, |known| spread(known.0))
                    .or_insert(entry);
            }
        }
    }
}

const SAVED_TALLY: &str = "a saved tally";

fn name_of(log: &Fingerprint) -> &str {
    log.name.as_deref().unwrap_or(SAVED_TALLY)
}

fn under_another_filter(name: &str) -> String {
    format!("its requests are in {name} too, counted with another period or host: leave one of the two out")
}

/// The table needs all 64 bits to vary, and a sampled hash is small.
fn spread(hash: u64) -> u64 {
    hash.wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

fn are_within(parts: &BTreeSet<Checksum>, whole: &BTreeSet<Checksum>) -> bool {
    let is_held =
        |part: &Checksum| whole.iter().any(|log| part.filter == log.filter && part.is_start_of(log));
    parts.iter().all(is_held)
}

/// Whether an older tally with exactly the counts of `part` went into `whole`, or is all of it.
fn holds_counts_of(whole: &Tally, part: &Tally) -> bool {
    let checksums = &whole.sources.checksums;
    !checksums.is_empty() && {
        let crc = part.counts_crc();
        checksums.contains(&Checksum::of_counts(crc))
            || (whole.totals.parsed == part.totals.parsed && whole.counts_crc() == crc)
    }
}

/// An older tally has no fingerprints. It is taken to hold `part` if it has room for all of it, and a day with
/// AI requests has exactly the same counts in both.
fn ensure_no_day_within(part: &Tally, whole: &Tally) -> Result<(), Error> {
    if whole.sources.checksums.is_empty() {
        return Ok(());
    }
    let fits = || {
        let has_day =
            |(day, counts): (_, &Day)| whole.days.get(day).is_some_and(|all| counts.requests <= all.requests);
        let has_bot =
            |(bot, counts): (_, &BotCounts)| whole.bots.get(bot).is_some_and(|all| counts.bytes <= all.bytes);
        part.days.iter().all(has_day)
            && part.bots.iter().all(has_bot)
            && part.pages.iter().all(|(page, _)| whole.pages.position(page).is_some())
    };
    let is_same =
        |day: &Option<i64>, counts: &Day| counts.ai_requests() > 0 && whole.days.get(day) == Some(counts);
    match part.days.iter().find_map(|(day, counts)| day.filter(|_| is_same(day, counts))) {
        Some(day) if fits() => {
            let message = format!(
                "a tally of an earlier version and another input have the same counts for {}, so one holds the \
                 other: leave out the smaller one",
                time::date_text(day)
            );
            Err(Error::new(ErrorKind::Overlap, message))
        }
        _ => Ok(()),
    }
}
