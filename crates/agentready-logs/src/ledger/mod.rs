//! The total of several inputs, in which no line counts twice.
//!
//! A [`Reading`] takes a log's [`Fingerprint`] while it is counted. The [`Total`] compares that with the
//! fingerprints that it has, and has a log read again if only a part of it is new.

mod fingerprint;
mod overlap;
mod reading;
mod sources;
mod total;

use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

pub(crate) use self::fingerprint::{Fingerprint, Mark};
pub(crate) use self::reading::Reading;
pub(crate) use self::sources::{Checksum, Sources, StartFinder};
pub(crate) use self::total::Total;
use crate::{Error, LogOptions, LogReader, Splitter, Tally};

/// Sums logs and saved tallies, and recognises the lines that it has counted before: in a copy, a tail, an
/// overlapping export, a joined file, or a log that has grown.
///
/// Add saved tallies before logs, and short logs before long ones. Clones share one total, so threads can read
/// side by side.
///
/// ```
/// use agentready_logs::{Added, Error, ErrorKind, Ledger, LogOptions};
///
/// let ledger = Ledger::new(&LogOptions::default());
/// let add = |log: &str| loop {
///     let mut reader = ledger.reader("access.log");
///     reader.push(log.as_bytes())?;
///     match ledger.add(reader.finish()?) {
///         Err(error) if error.kind() == ErrorKind::ReadAgain => {}
///         outcome => break outcome,
///     }
/// };
/// let line = |path| format!("192.0.2.1 - - [01/May/2026:10:00:00 +0000] \"GET {path} HTTP/1.1\" 200 5 \"-\" \"GPTBot\"\n");
/// assert_eq!(add(&line("/tea"))?, Added::Everything);
/// assert_eq!(add(&(line("/tea") + &line("/cups")))?, Added::Rest);
/// assert_eq!(add(&line("/cups"))?, Added::Nothing);
/// assert_eq!(ledger.take().report().ai_requests(), Some(2));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Ledger {
    options: LogOptions,
    total: Arc<RwLock<Total>>,
}

/// How much of an input was new to a [`Ledger`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Added {
    /// All of it.
    Everything,
    /// What was not counted already.
    Rest,
    /// None of it.
    Nothing,
}

impl Ledger {
    /// A ledger that has counted nothing.
    pub fn new(options: &LogOptions) -> Self {
        Self { options: options.clone(), total: Arc::default() }
    }

    /// A reader whose tally [`add`](Self::add) can hold against the total, line by line.
    pub fn reader(&self, source: &str) -> LogReader {
        LogReader::with_splitter(self.splitter(source), &self.options)
    }

    /// The same as a [`Splitter`], to count one log on several threads. [`Tally::merge`] joins their parts.
    pub fn splitter(&self, source: &str) -> Splitter {
        let mut total = self.total_mut();
        let reading = Reading {
            name: source.into(),
            repeats: total.repeats.remove(source).unwrap_or_default(),
            watch: (total.logs_given > 0).then(|| (self.clone(), total.logs_given)),
            ..Reading::default()
        };
        Splitter::for_reading(reading, StartFinder::new(&total.tally.sources.checksums))
    }

    /// Adds the tally of one whole input. It adds nothing if it fails, which it does in two ways:
    ///
    /// - [`ReadAgain`](crate::ErrorKind::ReadAgain): part of a log is counted already. The next reader of the
    ///   same name passes over that part.
    /// - [`Overlap`](crate::ErrorKind::Overlap): the part that is counted already cannot be told from the rest.
    pub fn add(&self, tally: Tally) -> Result<Added, Error> {
        self.total_mut().add(tally)
    }

    /// Hands over the total, and starts again from zero.
    pub fn take(&self) -> Tally {
        std::mem::take(&mut *self.total_mut()).into_tally()
    }

    fn total(&self) -> RwLockReadGuard<'_, Total> {
        self.total.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn total_mut(&self) -> RwLockWriteGuard<'_, Total> {
        self.total.write().unwrap_or_else(PoisonError::into_inner)
    }
}
