//! The total of several inputs, in which no log counts twice.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::{Error, LogOptions, LogReader, Splitter, Tally};

/// Sums logs and saved tallies, and recognises a log that it has counted before: under another name, packed,
/// inside a tally, or when it was shorter. Of a log that has grown, only the new lines count.
///
/// Add saved tallies before logs. Clones share one total, so threads can read side by side.
///
/// ```
/// use agentready_logs::{Added, Ledger, LogOptions};
///
/// let line = |path| format!("192.0.2.1 - - [01/May/2026:10:00:00 +0000] \"GET {path} HTTP/1.1\" 200 5 \"-\" \"GPTBot\"\n");
/// let (at_noon, at_night) = (line("/tea"), line("/tea") + &line("/cups"));
///
/// let ledger = Ledger::new(&LogOptions::default());
/// for (log, expected) in [(&at_noon, Added::Everything), (&at_night, Added::Rest), (&at_night, Added::Nothing)] {
///     let mut reader = ledger.reader("access.log");
///     reader.push(log.as_bytes())?;
///     assert_eq!(ledger.add(reader.finish()?)?, expected);
/// }
/// assert_eq!(ledger.take().report().ai_requests(), Some(2));
/// # Ok::<(), agentready_logs::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Ledger {
    pub(crate) options: LogOptions,
    total: Arc<Mutex<Tally>>,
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

    /// A reader that passes over the start of its log if that is in the total already.
    pub fn reader(&self, source: &str) -> LogReader {
        LogReader::with_splitter(self.splitter(source), &self.options)
    }

    /// The same as a [`Splitter`], to count one log on several threads. [`Tally::merge`] joins their parts.
    pub fn splitter(&self, source: &str) -> Splitter {
        Splitter::after(self, source)
    }

    /// Adds the tally of one whole input.
    ///
    /// It fails with [`ErrorKind::Overlap`](crate::ErrorKind::Overlap), and adds nothing, when some of the
    /// input is counted already and cannot be told from the rest. If the input is a log, a copy of it was added
    /// while it was being read, and reading it again succeeds.
    pub fn add(&self, tally: Tally) -> Result<Added, Error> {
        self.total().add_once(tally)
    }

    /// Hands over the total, and starts again from zero.
    pub fn take(&self) -> Tally {
        std::mem::take(&mut self.total())
    }

    pub(crate) fn total(&self) -> MutexGuard<'_, Tally> {
        self.total.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
