//! Reads one large log on several threads.
//!
//! Each thread reads a piece, waits for that piece's turn at the one splitter, and then counts the piece while it
//! is still in the processor's cache. Only the splitting is done one thread at a time.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::sync::{Condvar, Mutex, PoisonError};

use agentready_logs::{Block, Counter, Splitter, Tally};
use anyhow::Result;

use super::inputs::Input;
use super::read::{Job, PIECE_BYTES, lock, on_threads, page_aligned};
use crate::input;

/// The pages that the threads may hold together before they hand in their counts.
const MAX_HELD_PAGES: usize = 200_000;
/// A packed piece can unpack to any size. Past this many blocks a thread counts during its turn.
const MAX_HELD_BLOCKS: usize = 32;

struct SharedFile<'a> {
    job: &'a Job<'a>,
    input: &'a Input,
    /// The number of the next piece to read, and the stream, which the threads share if it is a pipe.
    next: Mutex<(u64, Box<dyn Read + Send>)>,
    /// The number of the next piece to split, and the splitter, until the file has ended or failed.
    turn: Mutex<(u64, Option<Splitter>)>,
    turn_changed: Condvar,
    total: Mutex<Tally>,
}

pub fn read(job: &Job<'_>, input: &Input, stream: Box<dyn Read + Send>, threads: usize) -> Result<Tally> {
    let file = SharedFile {
        job,
        input,
        next: Mutex::new((0, stream)),
        turn: Mutex::new((0, Some(job.ledger.splitter(&input::name(&input.path))))),
        turn_changed: Condvar::new(),
        total: Mutex::default(),
    };
    on_threads(threads, || {
        file.count_pieces(MAX_HELD_PAGES / threads).inspect_err(|_| {
            lock(&file.turn).1 = None;
            file.turn_changed.notify_all();
        })
    })?;
    let tally = std::mem::take(&mut *lock(&file.total));
    tally.ensure_readable()?;
    Ok(tally)
}

impl SharedFile<'_> {
    fn count_pieces(&self, max_pages: usize) -> Result<()> {
        let mut own_file = self.input.size.map(|_| File::open(&self.input.path)).transpose()?;
        let (mut counter, mut storage) = (Counter::new(self.job.options), Vec::new());
        let buffer = page_aligned(&mut storage, PIECE_BYTES);
        loop {
            let (number, length) = self.read_piece(own_file.as_mut(), buffer)?;
            let Some(blocks) = self.split(number, &buffer[..length], &mut counter)? else { break };
            blocks.into_iter().try_for_each(|block| counter.count(block))?;
            if counter.pages_held() > max_pages {
                let part = counter.take();
                lock(&self.total).merge(part);
            }
        }
        let part = counter.take();
        lock(&self.total).merge(part);
        Ok(())
    }

    /// The piece's number and its length. A piece that is not full is the last.
    fn read_piece(&self, own_file: Option<&mut File>, buffer: &mut [u8]) -> Result<(u64, usize)> {
        let mut next = lock(&self.next);
        let number = next.0;
        next.0 += 1;
        let Some(file) = own_file else {
            let length = self.job.fill(self.input, &mut next.1, buffer)?;
            if length < buffer.len() {
                next.1 = Box::new(std::io::empty());
            }
            return Ok((number, length));
        };
        drop(next);
        file.seek(SeekFrom::Start(number * PIECE_BYTES as u64))?;
        Ok((number, self.job.fill(self.input, file, buffer)?))
    }

    /// The blocks of a piece that are left to count, or nothing if the file has ended before it.
    fn split<'a>(
        &self,
        number: u64,
        piece: &'a [u8],
        counter: &mut Counter,
    ) -> Result<Option<Vec<Block<'a>>>> {
        let waits = |turn: &mut (u64, Option<Splitter>)| turn.0 != number && turn.1.is_some();
        let mut turn =
            self.turn_changed.wait_while(lock(&self.turn), waits).unwrap_or_else(PoisonError::into_inner);
        let Some(splitter) = &mut turn.1 else { return Ok(None) };
        let (mut held, mut counted) = (Vec::new(), Ok(()));
        let mut hold = |block: Block<'_>| {
            if held.len() < MAX_HELD_BLOCKS {
                held.push(block.outliving(piece));
            } else if counted.is_ok() {
                counted = counter.count(block);
            }
        };
        splitter.push(piece, &mut hold)?;
        if let Some(splitter) = turn.1.take_if(|_| piece.len() < PIECE_BYTES) {
            splitter.finish(hold)?;
        }
        turn.0 += 1;
        drop(turn);
        self.turn_changed.notify_all();
        Ok(counted.map(|()| Some(held))?)
    }
}
