//! Tells from their fingerprints whether two logs hold the same requests, or merely a few equal lines.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use foldhash::HashMap;

use super::fingerprint::{Fingerprint, Mark, Sampler};

/// The evidence that an overlap needs, where a line counts 1 and a telling line 16. A line that stands twice in
/// either log counts nothing.
const ENOUGH_EVIDENCE: u32 = 32;
const TELLING_EVIDENCE: u32 = 16;
/// Where a log repeats lines, as under a flood of requests, its next file may start as it ends by chance.
const EVIDENCE_IN_BURST: u32 = 4 * ENOUGH_EVIDENCE;
/// How many lines on each side of an overlap show such a burst.
const BURST_REACH: i64 = 32;
/// This many telling lines in a row, all of them in the other log too, are no coincidence.
const SCATTERED_LINES: u32 = 32;
/// A line that comes back later than this part of a log is no burst, and does not show where an excerpt lies.
const BURSTS_IN_LOG: i64 = 16;

pub type LineRange = RangeInclusive<i64>;

pub enum Overlap {
    /// These lines of the new log are those of the known one. The run reaches an end of a log on both sides.
    Run { new: LineRange, known: LineRange },
    /// They share requests in another way, as when one was sorted, searched or edited.
    Scattered,
}

/// A fingerprint that is prepared for comparing.
pub struct Log<'a> {
    print: &'a Fingerprint,
    sampler: Sampler,
    /// Further marks, outside the sample, in the order of their lines.
    sighted: &'a [Mark],
    /// The first and the last line with each hash.
    lines: HashMap<u64, (i64, i64)>,
}

/// What speaks for one way of laying two logs side by side.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Support {
    evidence: u32,
    /// The lines that fall together, those that are repeated in a burst among them.
    lines: u32,
}

impl<'a> Log<'a> {
    pub fn new(print: &'a Fingerprint, sighted: &'a [Mark]) -> Self {
        let mut lines = HashMap::default();
        for mark in print.marks.iter().chain(sighted) {
            let (first, last) = lines.entry(mark.hash()).or_insert((mark.line, mark.line));
            (*first, *last) = (mark.line.min(*first), mark.line.max(*last));
        }
        Self { print, sampler: print.sampler(), sighted, lines }
    }

    /// `is_watched` says that every line of this log was held against the marks of `known`.
    pub fn overlap(&self, known: &Log<'_>, is_watched: bool) -> Option<Overlap> {
        let longest_burst = self.sampler.span().max(known.sampler.span()) / BURSTS_IN_LOG;
        let mut shifts = BTreeMap::<i64, Support>::new();
        for mark in &known.print.marks {
            let places = self.lines.get(&mark.hash()).zip(known.lines.get(&mark.hash()));
            let Some((here, there)) = places.filter(|(_, there)| there.0 == mark.line) else { continue };
            let spread = (here.1 - here.0).max(there.1 - there.0);
            if spread <= longest_burst {
                let support = shifts.entry(here.0 - there.0).or_default();
                let weight = if mark.is_telling() { TELLING_EVIDENCE } else { 1 };
                support.evidence += if spread == 0 { weight } else { 0 };
                support.lines += 1;
            }
        }
        let likeliest = shifts.iter().max_by_key(|(_, support)| **support).map(|(shift, _)| *shift);
        let (starts, ends) =
            (self.sampler.first - known.sampler.first, self.sampler.last - known.sampler.last);
        let run = |shift| self.run(known, shift, shifts.get(&shift).copied().unwrap_or_default(), is_watched);
        [Some(starts), likeliest, Some(ends)].into_iter().flatten().find_map(run).or_else(|| {
            (known.is_scattered_in(self, is_watched) || self.is_scattered_in(known, false))
                .then_some(Overlap::Scattered)
        })
    }

    /// The run that the logs share if line `n` of `known` is line `n + shift` of this one.
    fn run(&self, known: &Log<'_>, shift: i64, support: Support, is_watched: bool) -> Option<Overlap> {
        let own = (self.sampler.first, self.sampler.last);
        let other = (known.sampler.first + shift, known.sampler.last + shift);
        let (start, end) = (own.0.max(other.0), own.1.min(other.1));
        let (here, there) = (start..=end, start - shift..=end - shift);
        let mut differences = (self.differences(&here, known, -shift, false))
            .chain(known.differences(&there, self, shift, is_watched).map(|line| line + shift))
            .peekable();

        let may_be_cut = (self.print.is_open && end == own.1) || (known.print.is_open && end == other.1);
        let is_proven = if differences.peek().is_some() {
            may_be_cut && support.evidence >= 2 * ENOUGH_EVIDENCE && differences.all(|line| line == end)
        } else {
            let is_whole_log = [own, other].contains(&(start, end));
            let is_in_both = |line| self.hash_at(line).is_some() && known.hash_at(line - shift).is_some();
            let has_both_ends = support.lines > 0 && is_in_both(start) && is_in_both(end);
            let is_in_burst = self.repeats_near(&here) || known.repeats_near(&there);
            support.evidence >= if is_in_burst { EVIDENCE_IN_BURST } else { ENOUGH_EVIDENCE }
                || (is_whole_log && (own.0 == other.0 || own.1 == other.1 || has_both_ends))
        };
        is_proven.then(|| Overlap::Run { new: start..=end, known: start - shift..=end - shift })
    }

    /// The marked lines in a range that `other` is known not to have, `shift` lines later.
    fn differences(
        &self,
        range: &LineRange,
        other: &Log<'_>,
        shift: i64,
        is_watched: bool,
    ) -> impl Iterator<Item = i64> {
        let marks = &self.print.marks[self.print.marks.partition_point(|mark| mark.line < *range.start())..];
        let differs = move |mark: &&Mark| match other.hash_at(mark.line + shift) {
            Some(hash) => hash != mark.hash(),
            None => is_watched || other.sampler.keeps(mark.line + shift, mark.hash()),
        };
        marks.iter().take_while(|mark| mark.line <= *range.end()).filter(differs).map(|mark| mark.line)
    }

    /// Whether all of this log, or a long stretch of it, is somewhere in `other`.
    fn is_scattered_in(&self, other: &Log<'_>, is_watched: bool) -> bool {
        let (mut in_a_row, mut has_own_lines) = (0, false);
        for mark in
            self.print.marks.iter().filter(|mark| is_watched || other.sampler.keeps_anywhere(mark.hash()))
        {
            let is_evidence = mark.is_telling() && self.has_once(mark) && other.has_once(mark);
            match other.lines.get(&mark.hash()) {
                Some(_) => in_a_row += u32::from(is_evidence),
                None if mark.is_telling() => (in_a_row, has_own_lines) = (0, true),
                None => has_own_lines = true,
            }
            if in_a_row >= SCATTERED_LINES {
                return true;
            }
        }
        !has_own_lines && in_a_row * TELLING_EVIDENCE >= ENOUGH_EVIDENCE
    }

    fn repeats_near(&self, range: &LineRange) -> bool {
        let near = range.start() - BURST_REACH..=range.end() + BURST_REACH;
        self.print
            .marks
            .iter()
            .any(|mark| near.contains(&mark.line) && mark.is_telling() && !self.has_once(mark))
    }

    fn has_once(&self, mark: &Mark) -> bool {
        self.lines.get(&mark.hash()).is_some_and(|(first, last)| first == last)
    }

    fn hash_at(&self, line: i64) -> Option<u64> {
        let find =
            |marks: &[Mark]| Some(marks[marks.binary_search_by_key(&line, |mark| mark.line).ok()?].hash());
        find(&self.print.marks).or_else(|| find(self.sighted))
    }
}

/// The ranges in order, with those that touch joined.
pub fn joined(mut ranges: Vec<LineRange>) -> Vec<LineRange> {
    ranges.sort_by_key(|range| *range.start());
    ranges.dedup_by(|next, range| {
        let touches = *next.start() <= range.end() + 1;
        if touches {
            *range = *range.start()..=*range.end().max(next.end());
        }
        touches
    });
    ranges
}

/// Whether these ranges leave no line of the log out.
pub fn cover(ranges: &[LineRange], log: &Fingerprint) -> bool {
    let Sampler { first, last, .. } = log.sampler();
    joined(ranges.to_vec()).iter().any(|range| range.contains(&first) && range.contains(&last))
}
