//! Reads the inputs into one tally: saved tallies first, then small logs side by side, then large ones in turn.

use std::io::{ErrorKind as IoErrorKind, Read};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use agentready_logs::{Added, Error, ErrorKind, Ledger, LogOptions, Tally};
use anyhow::{Context, Result, bail};
use indicatif::ProgressBar;

use super::inputs::Input;
use super::shared_file;
use super::spool::Spool;
use crate::{input, terminal};

/// Small enough to stay in the processor's cache between being read and being counted.
pub const PIECE_BYTES: usize = 128 << 10;
const LARGE_FILE_BYTES: u64 = 16 << 20;
/// A log is read again when a part of it is counted already, and once more if it or the total changed meanwhile.
const MAX_READINGS: usize = 8;

pub fn tally(inputs: &[Input], options: &LogOptions, jobs: usize) -> Result<Tally> {
    let size = inputs.iter().map(|input| input.size).sum::<Option<u64>>();
    let template = match size {
        Some(_) => "{wide_bar} {binary_bytes}/{binary_total_bytes} {binary_bytes_per_sec} {eta}",
        None => "{spinner} {binary_bytes} {binary_bytes_per_sec}",
    };
    let (ledger, progress) = (Ledger::new(options), terminal::progress(template, size));
    let job = Job { options, ledger, progress, passed_over: Mutex::default(), repeats: Mutex::default() };
    let outcome = job.read_all(inputs, jobs);
    job.progress.finish_and_clear();
    outcome?;

    let [mut passed_over, mut repeats] =
        [&job.passed_over, &job.repeats].map(|list| std::mem::take(&mut *lock(list)));
    passed_over.sort();
    repeats.sort();
    if passed_over.len() == inputs.len() {
        bail!("{}", passed_over.join("\n"));
    }
    passed_over.iter().for_each(|reason| terminal::warn(format!("passed over {reason}")));
    repeats.iter().for_each(terminal::note);
    Ok(job.ledger.take())
}

pub struct Job<'a> {
    pub options: &'a LogOptions,
    pub ledger: Ledger,
    progress: ProgressBar,
    /// Files that held no log, each with the cause.
    passed_over: Mutex<Vec<String>>,
    /// A sentence on each input that was counted before, in whole or in part.
    repeats: Mutex<Vec<String>>,
}

impl Job<'_> {
    fn read_all(&self, inputs: &[Input], jobs: usize) -> Result<()> {
        // Lines can be left out of a log but not out of a tally, and a short log is found in a long one that comes
        // after it. So tallies go first, the largest first, and then the logs from the smallest, with pipes ahead.
        let (mut tallies, mut logs): (Vec<_>, Vec<_>) = inputs.iter().partition(|input| input.is_tally);
        tallies.sort_by_key(|input| std::cmp::Reverse(input.size));
        logs.sort_by_key(|input| input.size);
        let (pipes, files) = logs.split_at(logs.partition_point(|input| input.size.is_none()));
        let is_small = |input: &&Input| files.len() >= jobs && input.size < Some(LARGE_FILE_BYTES);
        let (small, large) = files.split_at(files.partition_point(is_small));

        tallies.iter().try_for_each(|input| self.add(input, 1, None))?;
        for (earlier, pipe) in (tallies.len()..).zip(pipes) {
            self.add(pipe, jobs, (earlier > 0).then(Spool::new))?;
        }
        for alike in small.chunk_by(|shorter, longer| longer.size.map(|size| size / 8) <= shorter.size) {
            let queue = Mutex::new(alike.iter());
            let next = || lock(&queue).next();
            on_threads(jobs.min(alike.len()), || {
                std::iter::from_fn(next).try_for_each(|input| self.add(input, 1, None))
            })?;
        }
        large.iter().try_for_each(|input| self.add(input, jobs, None))
    }

    fn add(&self, input: &Input, threads: usize, spool: Option<Spool>) -> Result<()> {
        let name = input::name(&input.path);
        let attempt = |is_first| {
            let stream = match &spool {
                Some(spool) if is_first => spool.fill_from(input::open(&input.path)?),
                Some(spool) => spool.replay().with_context(|| name.clone())?,
                None => input::open(&input.path)?,
            };
            let tally = if threads > 1 {
                shared_file::read(self, input, stream, threads)
            } else {
                self.read_whole(input, stream)
            };
            anyhow::Ok(self.ledger.add(tally?)?)
        };
        let kind = |error: &anyhow::Error| error.downcast_ref::<Error>().map(Error::kind);
        let mut outcome = attempt(true);
        for _ in 1..MAX_READINGS {
            if outcome.as_ref().is_err_and(|error| kind(error) == Some(ErrorKind::ReadAgain)) {
                self.progress.inc_length(input.size.unwrap_or(0));
                outcome = attempt(false);
            }
        }
        let error = match outcome {
            Ok(Added::Everything) => return Ok(()),
            Ok(added) => {
                let part = if added == Added::Nothing { "all" } else { "part" };
                lock(&self.repeats)
                    .push(format!("{name}: another input holds {part} of it too, and that counts once"));
                return Ok(());
            }
            Err(error) => error,
        };
        // Log rotation leaves empty files, and a folder has error logs too. Neither stops the rest.
        match kind(&error) {
            Some(ErrorKind::EmptyLog) => {}
            Some(ErrorKind::UnreadableLog) if input.may_be_no_log => {}
            Some(ErrorKind::UnreadableLog | ErrorKind::MostlyUnreadable) => {
                bail!(
                    "{name}: {error}\nFor a format of your own, give its log_format or LogFormat as --log-format."
                )
            }
            Some(_) => return Err(error.context(name)),
            None => return Err(error),
        }
        lock(&self.passed_over).push(format!("{name}: {error}"));
        Ok(())
    }

    fn read_whole(&self, input: &Input, mut file: Box<dyn Read + Send>) -> Result<Tally> {
        let mut reader = self.ledger.reader(&input::name(&input.path));
        let mut storage = Vec::new();
        let buffer = page_aligned(&mut storage, PIECE_BYTES);
        loop {
            let length = self.fill(input, &mut file, buffer)?;
            reader.push(&buffer[..length])?;
            if length < buffer.len() {
                return Ok(reader.finish()?);
            }
        }
    }

    /// Reads until the buffer is full or the file ends, and returns how many bytes that was.
    pub fn fill(&self, input: &Input, file: &mut dyn Read, buffer: &mut [u8]) -> Result<usize> {
        let mut length = 0;
        while length < buffer.len() {
            match file.read(&mut buffer[length..]) {
                Ok(0) => break,
                Ok(more) => length += more,
                Err(error) if error.kind() == IoErrorKind::Interrupted => {}
                Err(error) => return Err(error).context(format!("cannot read {}", input::name(&input.path))),
            }
        }
        self.progress.inc(length as u64);
        Ok(length)
    }
}

/// A buffer that starts on a memory page. A large vector starts 16 bytes into one, and some AMD processors copy
/// a file to such a place five times as slowly.
pub fn page_aligned(storage: &mut Vec<u8>, length: usize) -> &mut [u8] {
    const PAGE_BYTES: usize = 4096;
    *storage = vec![0; length + PAGE_BYTES];
    let start = storage.as_ptr().addr().wrapping_neg() % PAGE_BYTES;
    &mut storage[start..start + length]
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on this many threads, of which the calling one is the first.
pub fn on_threads(count: usize, work: impl Fn() -> Result<()> + Sync) -> Result<()> {
    thread::scope(|scope| {
        let others: Vec<_> = (1..count).map(|_| scope.spawn(&work)).collect();
        let joined = others
            .into_iter()
            .map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        std::iter::once(work()).chain(joined).collect()
    })
}
