//! The simple way to read one log: a splitter and a counter on one thread.

use crate::{Block, Counter, Error, LogOptions, Splitter, Tally};

/// Reads one log from bytes that arrive in pieces of any size.
///
/// The format, the encoding and gzip or zstd are recognised by content. A saved [`Tally`] reads like a log.
#[derive(Debug)]
pub struct LogReader {
    splitter: Splitter,
    counter: Counter,
}

impl LogReader {
    /// A reader for one input. The report uses `source` to say where a bad line was.
    pub fn new(source: &str, options: &LogOptions) -> Self {
        Self::with_splitter(Splitter::new(source), options)
    }

    pub(crate) fn with_splitter(splitter: Splitter, options: &LogOptions) -> Self {
        Self { splitter, counter: Counter::new(options) }
    }

    /// Takes the next bytes. A bad line is no error: it is counted as skipped.
    pub fn push(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let mut counted = Ok(());
        self.splitter.push(bytes, count_into(&mut self.counter, &mut counted))?;
        counted
    }

    /// Ends the input. It fails as [`Tally::ensure_readable`] does.
    pub fn finish(mut self) -> Result<Tally, Error> {
        let mut counted = Ok(());
        self.splitter.finish(count_into(&mut self.counter, &mut counted))?;
        counted?;
        let tally = self.counter.take();
        tally.ensure_readable()?;
        Ok(tally)
    }
}

fn count_into(counter: &mut Counter, outcome: &mut Result<(), Error>) -> impl FnMut(Block<'_>) {
    move |block| {
        if outcome.is_ok() {
            *outcome = counter.count(block);
        }
    }
}
