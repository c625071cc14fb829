//! Adds one tally to another so that no log counts twice.

use super::{Source, Tally};
use crate::{Added, Error, ErrorKind};

impl Tally {
    pub(crate) fn add_once(&mut self, mut other: Self) -> Result<Added, Error> {
        if self.sources.has_unknown_logs() && self.sources.0.contains(&Source::of_counts(other.counts_crc()))
        {
            return Ok(Added::Nothing);
        }
        let compared = std::mem::take(&mut other.compared);
        let (mut continued, mut covered, mut has_clash) = (Vec::new(), 0, false);
        for log in &other.sources.0 {
            let mut is_covered = false;
            for copy in self.sources.copies_of(log) {
                match compared.iter().find(|(known, _)| known == copy) {
                    Some((_, false)) => {}
                    _ if copy.filter == log.filter && log.is_start_of(copy) => is_covered = true,
                    Some((_, true)) => continued.push(copy.clone()),
                    None => has_clash = true,
                }
            }
            covered += usize::from(is_covered);
        }
        let has_passed_over = compared.iter().any(|(_, is_same)| *is_same);
        if covered > 0 && covered == other.sources.0.len() && other.totals.parsed <= self.totals.parsed {
            Ok(Added::Nothing)
        } else if !has_passed_over && self.is_part_of(&other, covered > 0 || has_clash) {
            *self = other;
            Ok(Added::Rest)
        } else if covered > 0 || has_clash {
            let message =
                "part of it is counted already, from another input, and cannot be taken out of a saved tally";
            Err(Error::new(ErrorKind::Overlap, message))
        } else {
            for copy in &continued {
                self.sources.0.remove(copy);
            }
            self.merge(other);
            Ok(if has_passed_over { Added::Rest } else { Added::Everything })
        }
    }

    /// Whether `other` holds every log of this tally. `shares_logs` says that it holds any.
    fn is_part_of(&self, other: &Self, shares_logs: bool) -> bool {
        let is_held =
            |log| other.sources.copies_of(log).any(|copy| copy.filter == log.filter && log.is_start_of(copy));
        (shares_logs && self.totals.parsed <= other.totals.parsed && self.sources.0.iter().all(is_held))
            || (other.sources.has_unknown_logs()
                && other.sources.0.contains(&Source::of_counts(self.counts_crc())))
    }

    /// A checksum of the counts that every release makes alike. It stands in for the logs of a version 1 tally.
    pub(super) fn counts_crc(&self) -> u32 {
        let days = self.days.iter().flat_map(|(day, counts)| {
            [day.unwrap_or(-1).cast_unsigned(), counts.requests, counts.human_page_views]
        });
        let bots = self.bots.iter().flat_map(|((name, ..), counts)| {
            [crc32fast::hash(name.as_bytes()).into(), counts.requests, counts.bytes]
        });
        let pages = (self.pages.iter())
            .map(|(page, counts)| u64::from(crc32fast::hash(page)).wrapping_mul(counts.ai_requests()))
            .fold(0, u64::wrapping_add);
        let numbers = days.chain(bots).chain([pages, self.totals.parsed]);
        crc32fast::hash(&numbers.flat_map(u64::to_le_bytes).collect::<Vec<_>>())
    }
}
