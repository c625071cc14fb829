//! Reads the inputs on several threads: small files side by side, a large one in blocks.

use std::io::{ErrorKind as IoErrorKind, Read};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use agentready_logs::{Block, Counter, Error, ErrorKind, LogOptions, LogReader, Splitter, Tally};
use anyhow::{Context, Result, bail};
use indicatif::ProgressBar;

use super::inputs::Input;
use crate::{input, terminal};

/// Small enough to stay in the processor's cache between being read and being counted.
const PIECE_BYTES: usize = 64 << 10;
/// Larger, because each turn at a shared file may have to wake another thread.
const SHARED_PIECE_BYTES: usize = 256 << 10;
const LARGE_FILE_BYTES: u64 = 16 << 20;
/// A thread hands in its counts this often, so that the page table exists once, not once a thread.
const BLOCKS_PER_HANDOVER: usize = 256;
/// A packed piece can unpack to any size. Past this many blocks a thread counts during its turn.
const MAX_HELD_BLOCKS: usize = 32;

/// A file that threads share, until it has ended or failed.
type Source = (Box<dyn Read + Send>, Splitter);

pub fn tally(inputs: &[Input], options: &LogOptions, jobs: usize) -> Result<Tally> {
    let size = inputs.iter().map(|input| input.size).sum::<Option<u64>>();
    let template = match size {
        Some(_) => "{wide_bar} {binary_bytes}/{binary_total_bytes} {binary_bytes_per_sec} {eta}",
        None => "{spinner} {binary_bytes} {binary_bytes_per_sec}",
    };
    let job = Job {
        options,
        progress: terminal::progress(template, size),
        total: Mutex::default(),
        passed_over: Mutex::default(),
    };
    let outcome = job.read_all(inputs, jobs);
    job.progress.finish_and_clear();
    outcome?;

    let total = std::mem::take(&mut *lock(&job.total));
    let mut passed_over = std::mem::take(&mut *lock(&job.passed_over));
    passed_over.sort();
    if total.ensure_readable().is_err() {
        bail!("{}", passed_over.join("\n"));
    }
    passed_over.iter().for_each(|reason| terminal::warn(format!("passed over {reason}")));
    Ok(total)
}

struct Job<'a> {
    options: &'a LogOptions,
    progress: ProgressBar,
    total: Mutex<Tally>,
    /// Files that held no log, each with the cause.
    passed_over: Mutex<Vec<String>>,
}

impl Job<'_> {
    fn read_all(&self, inputs: &[Input], jobs: usize) -> Result<()> {
        let is_large =
            |input: &&Input| inputs.len() < jobs || input.size.is_none_or(|size| size >= LARGE_FILE_BYTES);
        let (large, small): (Vec<_>, Vec<_>) = inputs.iter().partition(|input| jobs > 1 && is_large(input));
        let threads = jobs.min(small.len());
        let queue = Mutex::new(small.into_iter());
        let next = || lock(&queue).next();
        let work =
            || std::iter::from_fn(next).try_for_each(|input| self.accept(input, self.read_whole(input)));
        thread::scope(|scope| join((0..threads).map(|_| scope.spawn(work)).collect()))?;
        large.into_iter().try_for_each(|input| self.accept(input, self.read_in_blocks(input, jobs)))
    }

    /// Log rotation leaves empty files, and a folder has error logs too. Neither stops the rest.
    fn accept(&self, input: &Input, outcome: Result<Tally>) -> Result<()> {
        let name = input::name(&input.path);
        let error = match outcome {
            Ok(tally) => {
                lock(&self.total).merge(tally);
                return Ok(());
            }
            Err(error) => error,
        };
        match error.downcast_ref::<Error>().map(Error::kind) {
            Some(ErrorKind::EmptyLog) => {}
            Some(ErrorKind::UnreadableLog) if input.is_from_folder => {}
            Some(ErrorKind::UnreadableLog) => {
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

    fn read_whole(&self, input: &Input) -> Result<Tally> {
        let mut reader = LogReader::new(&input::name(&input.path), self.options);
        let (mut file, mut buffer) = (input::open(&input.path)?, vec![0; PIECE_BYTES]);
        while let piece @ [_, ..] = self.read_piece(input, &mut file, &mut buffer)? {
            reader.push(piece)?;
        }
        Ok(reader.finish()?)
    }

    /// The threads take turns at the file, and each counts what it read while that is still in its cache.
    /// A thread that only reads, and hands blocks to others, is slower than one thread alone.
    fn read_in_blocks(&self, input: &Input, jobs: usize) -> Result<Tally> {
        let splitter = Splitter::new(&input::name(&input.path));
        let source = Mutex::new(Some((input::open(&input.path)?, splitter)));
        let total = Mutex::default();
        let work = || self.count_turns(input, &source, &total).inspect_err(|_| *lock(&source) = None);
        thread::scope(|scope| join((0..jobs).map(|_| scope.spawn(work)).collect()))?;
        let tally: Tally = std::mem::take(&mut lock(&total));
        tally.ensure_readable()?;
        Ok(tally)
    }

    fn count_turns(&self, input: &Input, source: &Mutex<Option<Source>>, total: &Mutex<Tally>) -> Result<()> {
        let mut counter = Counter::new(self.options);
        let (mut buffer, mut held) = (vec![0; SHARED_PIECE_BYTES], Vec::new());
        let mut since_handover = 0;
        loop {
            let mut turn = lock(source);
            let Some((mut file, mut splitter)) = turn.take() else { break };
            let piece = self.read_piece(input, &mut file, &mut buffer)?;
            let mut counted = Ok(());
            let hold = |block: Block<'_>| {
                since_handover += 1;
                if held.len() < MAX_HELD_BLOCKS {
                    held.push(block.into_owned());
                } else if counted.is_ok() {
                    counted = counter.count(block);
                }
            };
            if piece.is_empty() {
                splitter.finish(hold)?;
            } else {
                splitter.push(piece, hold)?;
                *turn = Some((file, splitter));
            }
            drop(turn);
            counted?;
            held.drain(..).try_for_each(|block| counter.count(block))?;
            if since_handover >= BLOCKS_PER_HANDOVER {
                let part = counter.take();
                lock(total).merge(part);
                since_handover = 0;
            }
        }
        lock(total).merge(counter.take());
        Ok(())
    }

    /// The next bytes of the file; none at its end.
    fn read_piece<'b>(&self, input: &Input, file: &mut dyn Read, buffer: &'b mut [u8]) -> Result<&'b [u8]> {
        loop {
            match file.read(buffer) {
                Ok(length) => {
                    self.progress.inc(length as u64);
                    return Ok(&buffer[..length]);
                }
                Err(error) if error.kind() == IoErrorKind::Interrupted => {}
                Err(error) => return Err(error).context(format!("cannot read {}", input::name(&input.path))),
            }
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn join(workers: Vec<thread::ScopedJoinHandle<'_, Result<()>>>) -> Result<()> {
    workers
        .into_iter()
        .try_for_each(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
}
